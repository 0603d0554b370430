"""Past a limit comes a refusal that names it, and never a crash or a wait."""

import os
import re

import pytest

from harness import cloud_case, tank_case


def variables(text):
    return f"<Variables>{text}</Variables>"


def each(statements):
    return f'<Tools><Tool name="a" type="each">{statements}</Tool></Tools>'


def repeat(pattern, count):
    return "".join(pattern.format(k, k + 1) for k in range(count))


BEYOND = {
    "file size": (f"<!-- {'x' * (17 << 20)} -->", "16 MiB"),
    "elements": ("<Periodic/>" * 200_000, "100000 elements"),
    "nesting": ("<Tools>" + "<Tool>" * 9000 + "</Tool>" * 9000 + "</Tools>", "64 deep"),
    "variables": (variables(repeat('<Variable name="a{}"/>', 10_001)), "10000 variables"),
    "tools": (f"""<Tools>{repeat('<Anchor name="a{}"/>', 2001)}</Tools>""", "2000 tools"),
    "probes": (f"""<Probes>{repeat('<Level name="a{}" at="0.1"/>', 10_001)}</Probes>""", "10000 probes"),
    "formula length": (each("p = 1;" * 1_000_000), "100000 bytes"),
    "formula depth": (each(f"p = {'(' * 9000}1{')' * 9000};"), "400 operations deep"),
    "chain of statements": (each("let a = p;" + "a = sin(a);" * 5000 + "p = a;"), "2000 deep"),
    "chain of variables": (
        variables(repeat('<Variable name="a{}" value="a{}"/>', 9000) + '<Variable name="a9000"/>'),
        "over 100 other variables",
    ),
    "chain of functions": (
        variables(
            repeat('<Function name="f{}">f{}()</Function>', 9000) + '<Variable name="a" value="f0()"/>'
        ),
        "100 deep",
    ),
    "doubling functions": (
        variables(
            repeat('<Function name="f{0}">f{1}() + f{1}()</Function>', 60)
            + '<Function name="f60">1</Function><Variable name="a" value="f0()"/>'
        ),
        "1000000 operations",
    ),
    "list": (f'<Output fields="{"u, " * 1_000_000}"/>', "10000 names"),
    "long name": (f'<Output fields="{"u" * 1_000_000}"/>', "unknown variable"),
    "array": (variables('<Variable name="a" type="float*" length="1e12"/>'), "2147483647"),
    "particles": ('<Fluid name="b" density="1"><Box min="0, 0" max="1e9, 1e9"/></Fluid>', "in metres"),
    "mistakes": (repeat('<Periodic axis="x" min="0" max="1" a{}="1"/>', 9000), "more mistakes"),
}


@pytest.mark.parametrize("name", BEYOND)
def test_a_case_beyond_a_limit_is_refused(sphlume, name):
    text, words = BEYOND[name]
    printed = sphlume.check(tank_case(text), status=2)
    assert re.search(r"^case\.xml:\d+:", printed, re.MULTILINE)
    assert words in printed


def test_includes_may_be_deep_but_not_endless(sphlume):
    for k in range(70):
        sphlume.write(f"{k}.xml", f'<Case><Include file="{k + 1}.xml"/></Case>' if k < 69 else "<Case/>")
    sphlume.check(tank_case('<Include file="10.xml"/>'))
    assert "64 deep" in sphlume.check(tank_case('<Include file="0.xml"/>'), status=2)


def test_a_file_that_would_never_end_is_refused(sphlume):
    os.mkfifo(sphlume.folder / "pipe.xml")
    assert "not a plain file" in sphlume.check(tank_case('<Include file="pipe.xml"/>'), status=2)


@pytest.mark.parametrize(
    ("text", "words"),
    [("x,y\n" + "1" * (3 << 20), "longer than 1 MiB"), ("1,2\n" * 2000 + "x,y\n1,2\n", "header")],
    ids=["line", "title"],
)
def test_a_file_that_is_no_table_is_refused_early(sphlume, text, words):
    sphlume.write("cloud.csv", text)
    assert words in sphlume.check(cloud_case("", dims=2), status=2)


def test_a_table_that_is_read_in_several_stretches_loses_no_row(sphlume):
    sphlume.write(
        "cloud.csv", "x,y,w,note\r\n" + "".join(f"{k},0,{k},{'n' * (k % 997)}\r\n" for k in range(20_000))
    )
    assert sphlume.run(cloud_case("", dims=2)).frame("cloud")["w"].tolist() == list(range(20_000))


def test_an_external_entity_is_not_read(sphlume):
    secret = sphlume.write("secret.txt", "swordfish")
    case = f'<!DOCTYPE Case [<!ENTITY e SYSTEM "file://{secret}">]>' + tank_case(each("&e;"))
    printed = sphlume.check(case, status=2)
    assert "DOCTYPE" in printed
    assert "swordfish" not in printed


def test_the_names_of_sets_stay_text_in_file_names_and_in_kernels(sphlume):
    name = "*) #error $(x) `y` %s {0} '\""
    written = name.replace('"', "&quot;")
    case = tank_case(f'<Tools><Tool name="{written}" type="each" on="{written}">p = 1;</Tool></Tools>')
    results = sphlume.run(case.replace('name="water"', f'name="{written}"'))
    sphlume.command("run", "case.xml", "-o", results.folder, "--resume", "--steps", "3")
    assert set(results.frame(name)["p"]) == {1}
    assert "no slash" in sphlume.check(tank_case().replace('name="water"', 'name="../water"'), status=2)
