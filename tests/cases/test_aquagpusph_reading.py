"""AQUAgpusph's XML: includes, the list of tools, variables and expressions."""

import os
import re
import xml.etree.ElementTree as ET

import pytest

from aquagpusph_harness import assign, case, declare, report, tool


def edits(*elements):
    return "".join(f'<Tool type="dummy" {each}/>' for each in elements)


def tool_names(aqua):
    tools = ET.parse(aqua.folder / "AQUAgpusph.save.0.xml").iter("Tool")
    return " ".join(each.get("name") for each in tools).removesuffix(" tick")


@pytest.mark.parametrize(
    ("elements", "expected"),
    [
        (['name="x" action="insert" after="A1"', 'name="y" action="insert" after="A1"'], "A1 y x B A2"),
        (['name="x" action="insert" before="B"', 'name="y" action="insert" before="B"'], "A1 x y B A2"),
        (['name="x" action="insert" before="A?"'], "x A1 B x A2"),
        (['name="x" action="insert" after="A1,B,absent"'], "A1 B x A2"),
        (['name="x" action="insert" before="A2,B"'], "A1 x B A2"),
        (['name="x" action="insert" at="1" after="A2"'], "A1 x B A2"),
        (['name="A*" action="remove"'], "B"),
        (['name="*2" action="replace"'], "A1 B *2"),
        (['name="[AB]" action="try_remove"', 'name="x" action="try_insert" before="C"'], "A1 B A2"),
        (['name="x" ifdef="ON"', 'name="y" ifdef="HAVE_2D"', 'name="z" ifndef="ON"'], "A1 B A2 x"),
    ],
)
def test_actions_edit_the_list_of_tools(aqua, elements, expected):
    tools = edits('name="A1"', 'name="B"', 'name="A2"', *elements)
    aqua.run(case(tools=tools, more='<Definitions><Define name="ON"/></Definitions>'))
    assert tool_names(aqua) == expected


def test_includes_come_first_or_last_and_give_tools_a_prefix(aqua):
    tools = edits(
        'name="a"', 'name="b" action="insert" before_prefix="a"', 'name="c"', 'name="c" action="remove"'
    )
    aqua.write("parts/part.xml", f'<x><Tools>{tools}</Tools><Include file="inner.xml" prefix="i_"/></x>')
    aqua.write("parts/inner.xml", f"""<x><Group><Tools>{edits('name="z"')}</Tools></Group></x>""")
    includes = '<Include file="parts/part.xml" when="end" prefix="R_"/>'
    includes += '<Include file=" parts/part.xml " prefix="L_"/>'
    aqua.run(case(more=includes))
    assert tool_names(aqua) == "i_z L_b L_a tick i_z R_b R_a"


@pytest.mark.parametrize(
    "way", ["flag", "environment", "element", "installed", "source tree", "other machine"]
)
def test_the_users_copy_of_the_resources_is_found(aqua, way):
    root = "my côpy" + ("/share/aquagpusph" if way == "installed" else "")
    presets = "Presets/src" if way == "source tree" else "Presets"
    kernel = tool("kernel", 'path="../Scripts/k.cl"')
    # As those of AQUAgpusph's kernels, this preset is not well formed.
    aqua.write(f"{root}/resources/{presets}/p.xml", f"<x><Tools>{kernel}</Tools><Variables></x>")
    aqua.write(f"{root}/resources/Scripts/seven.h", "#define SEVEN 7")
    code = '#include "resources/Scripts/seven.h"\n__kernel void entry(__global float2* r) { r[0].x = SEVEN; }'
    aqua.write(f"{root}/resources/Scripts/k.cl", code)
    more = f'<Include file="{"/opt/aqua/" if way == "other machine" else ""}resources/Presets/p.xml"/>'
    more += '<Include file="resources/Presets/root_path.xml"/>'
    env = {key: value for key, value in os.environ.items() if key != "AQUAGPUSPH_ROOT"}
    assert "--root" in aqua.run(case(more=more), env=env, status=1)
    more += '<Settings><RootPath path="my côpy"/></Settings>' * (way == "element")
    env |= {"AQUAGPUSPH_ROOT": "my côpy"} if way == "environment" else {}
    flags = [] if way in ("element", "environment") else ["--root", "my côpy"]
    assert "not valid XML" not in aqua.run(case(more=more), *flags, env=env)
    assert aqua.saved()[0, 0] == 7


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        ("float", "-2^2 + 2^3^2 / 1.e2 + .5", "1.62"),
        ("float", "(1 > 0) * 3 + (0.5 ? 10 : 20) + (1 &amp;&amp; 0 || 1)", "14"),
        ("float", "7.9 % 3 + 5 % 0", "1"),
        ("float", "!1 - 1", "1"),
        ("float", "log(_e) + sum(1, 2, 3) + avg(2, 4) + rint(cos(_pi))", "9"),
        ("float", "INFINITY", "inf"),
        ("int", "-7 / 2", "-3"),
        ("unsigned int", "mpi_rank - 1", "4294967295"),
        ("long", "-9007199254740993", "-9007199254740993"),
        ("vec", "max(1, 2), N; 8, 9", "(2,3)"),
        ("ivec3", "1.5, dims, n_cells_w", "(1,2,1)"),
        ("dvec8", "1, 2, 3, 4, 5, 6, 7, n_radix", "(1,2,3,4,5,6,7,4096)"),
        ("svec", "", "(0,0)"),
    ],
)
def test_an_expression_has_muparsers_value(aqua, kind, value, expected):
    aqua.run(case(declare(a=(kind, value)), more=report("a")))
    assert aqua.rows() == [[expected]]


def test_a_value_sees_the_declarations_before_it_and_tools_see_the_last(aqua):
    variables = declare(pi=("int", "3"), early=("float", "pi")) + declare(pi=("vec", "4, 5"), late="float")
    tools = assign("late", "pi_y") + assign("pi", "pi_y, pi_x")
    aqua.run(case(variables, tools, report("early, late; pi")))
    assert (aqua.folder / "report.out").read_text() == "# early late pi \n3 5 (5,4) \n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (case(declare(a="flaot")), 2, "'float'"),
        (case(declare(a=("vec", "1"))), 2, "needs 2 values"),
        (case(declare(a=("float", "0.f"))), 2, "no expression"),
        (case(declare(a=("float", "r"))), 2, "is an array"),
        (case(declare(a_x="float")), 2, "cannot name"),
        (case(declare(t="double")), 2, "of the type float"),
        (case(declare(h=("float", "-1"))), 2, "positive float"),
        (case(tools=tool("kernal")), 3, "'kernel'"),
        (case(tools=tool("copy", 'in="r"')), 3, "'out'"),
        (case(tools=tool("dummy", 'action="insert" before="b"')), 3, "no tool 'b'"),
        (case(tools=tool("dummy", 'action="insert" at="9"')), 3, "from 0 to 0"),
        (case(tools=assign("hh", "1")), 3, "'h'"),
        (case(tools=tool("set", 'in="r" value="VEC_ZER"')), 3, "Nor is it OpenCL C"),
        (case(tools=tool("if", 'condition="1"')), 3, "no 'end'"),
        (case(tools=tool("end")), 3, "no 'if'"),
        (case(tools=tool("installable", 'path="libtool.so"')), 3, "plug-ins"),
        (case(more='<Include file="Input.xml"/>'), 4, "includes itself"),
        (case(more='<Timing><Option name="Output" type="FPS" value="0,5"/></Timing>'), 4, "decimal point"),
        (case(more='<Settings><Device platform="9" device="0"/></Settings>'), 4, "--device"),
    ],
    ids=lambda value: "" if len(str(value)) > 30 else None,
)
def test_a_mistake_is_refused_at_its_line(aqua, text, line, words):
    assert re.search(rf"^Input\.xml:{line}: .*{words}", aqua.run(text, status=1), re.MULTILINE)
    assert not list(aqua.folder.glob("out.*"))


def test_what_the_original_ignores_in_silence_is_warned_of(aqua):
    variables = '<Variable name="a" type="float*" length="N" value="2" symbol="a"/><Varaible name="b"/>'
    printed = aqua.run(case(variables, tool("dummy", 'onse="true"')).replace("</sphInput>", "</other>"))
    warnings = [line for line in printed.splitlines() if line.startswith("Input.xml")]
    for words in (
        "not valid XML",
        "Did you mean 'Variable'?",
        "'value' has no effect on an array",
        "mean 'once'?",
    ):
        assert sum(words in line for line in warnings) == 1
    assert len(warnings) == 4


def test_each_command_sends_the_others_cases_on(aqua, sphlume):
    assert "sphlume aquagpusph" in sphlume.check(case(), status=2)
    assert "sphlume run" in aqua.run('<Case dims="2"/>', status=1)


def test_the_flags_are_the_originals(aqua, sphlume):
    assert aqua.run(case(), "-i", "Input.xml", "-l", "44", "-q", "3") == ""
    assert "[INFO] Finished" in (aqua.folder / "log.proc0.00000.html").read_text()
    assert sphlume.command("aquagpusph", "-v").startswith("VERSION: 5.0.4")
    for wrong in (["-d", "4"], ["-l", "1"], ["-q", "0"]):
        sphlume.command("aquagpusph", *wrong, status=2)
    assert len(list(aqua.folder.glob("out.*"))) == 1
