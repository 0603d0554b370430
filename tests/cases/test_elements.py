"""Cases that are built from Python's objects, and the classes that are generated for those."""

import ast
import inspect
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from sphlume import (
    CaseError,
    RunError,
    Simulation,
    SphlumeWarning,
    _engine,
    converge,
    load_case,
    load_classes,
)
from sphlume import elements as e
from sphlume.loading import load_file

from harness import EXAMPLES, PACKAGES, assert_same_bits, tank_case
from results import ROOT, Results

pytestmark = pytest.mark.extension

EXAMPLE_FILES = sorted(EXAMPLES.glob("*/*.xml"))
MYPY = ROOT / "build/venv/bin/mypy"
DRAG = '''<Component element="Drag" in="Case">
  <Help>Slows it. """; raise SystemExit # \\</Help>
  <Attribute name="from" unit="m" required="true">The plane's x</Attribute>
  <Attribute name="copy" default="1" check="positive">What it adds</Attribute>
  <Variables><Variable name="from"/><Variable name="copy"/></Variables>
  <Tools><Tool name="drag" type="each" where="r.x > from">sum += copy;</Tool></Tools>
</Component>'''


def block(*more, **settings):
    """77 particles with no model, and the field `sum`."""
    return e.Case(
        e.Model(preset="none", h=0.15),
        e.Fluid(e.Box(min=(0, 0), max=(1.1, 0.7)), name="block", density=1),
        e.Variables(e.Field(name="sum"), e.Variable(name="gain", value=1)),
        e.Time(steps=2),
        *more,
        **{"dims": 2, "spacing": 0.1} | settings,
    )


def here():
    """The caller's line, as a message names it."""
    return f"{__file__}:{inspect.stack()[1].lineno}:"


def test_the_classes_are_those_of_the_declarations(sphlume):
    """If this fails, run: build/bin/sphlume classes -o python/sphlume/elements.py"""
    assert sphlume.command("classes") == Path(e.__file__).read_text()


def test_every_element_and_attribute_has_help():
    declared = _engine.element_declarations(None)
    for element in (declared[tag] for tag in e.__all__ if tag in declared):
        assert element.help, element.tag
        assert [each.name for each in element.attributes if not each.help] == [], element.tag
    assert re.search(r"density : in kg/m³, required\s+The reference density", e.Fluid.__doc__)
    assert str(inspect.signature(e.Absorber)).startswith("(*, from_: 'Vector', to: 'Vector', strength: ")


def test_objects_have_the_bits_of_their_xml_and_of_the_file_that_they_save(sphlume, tmp_path):
    expected = sphlume.run(tank_case('<Probes><Force name="load" on="tank"/></Probes>', '<Time steps="9"/>'))
    tank = e.Wall(e.Tank(min=np.zeros(2), max=[1, "2 * 0.3"]), name="tank", slip="no")
    water = e.Fluid(e.Box(min=(0, 0), max=(0.4, 0.3)), name="water", density=np.int32(1000), viscosity=1e-6)
    case = e.Case(water, tank, e.Probes(e.Force(name="load", on=tank)), e.Time(steps=9), dims=2, spacing=0.02)
    driven = Results(Simulation(case, tmp_path / "driven", writes=()).run().folder)
    for results in (driven, sphlume.run(case.save(tmp_path / "saved.xml"))):
        assert_same_bits(results.frame("water"), expected.frame("water"))
        assert_same_bits(results.probes, expected.probes)


def meaning_of(xml, folder):
    """With numbers as numbers, and files by their real paths."""

    def value_of(text):
        if (folder / text[:200]).is_file() or (
            text == xml.attributes.get("file") and xml.tag not in ("Tool", "Include")
        ):
            return (folder / text).resolve()
        words = re.split(r"([,;] )", text)
        return [float(word) if re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", word) else word for word in words]

    attributes = {name: value_of(text) for name, text in xml.attributes.items() if ":" not in name}
    text = xml.text if xml.text.strip() else ""
    return xml.tag, attributes, text, [meaning_of(child, folder) for child in xml.children]


def test_every_example_comes_back_from_its_python_in_another_folder(tmp_path, monkeypatch):
    assert len(EXAMPLE_FILES) > 50
    for path in EXAMPLE_FILES:
        monkeypatch.chdir(path.parent)
        saved = eval(repr(load_file(path)), vars(e).copy()).save(tmp_path / "saved.xml")
        assert meaning_of(_engine.read_xml(saved), tmp_path) == meaning_of(
            _engine.read_xml(path), path.parent
        )


@pytest.mark.skipif(not MYPY.exists(), reason="./bootstrap lint installs mypy")
def test_mypy_takes_every_example_and_finds_each_mistake(sphlume, tmp_path):
    sphlume.command("classes", sphlume.write("drag.xml", DRAG), "-o", "mine.py")
    mistakes = [
        'Fluid(name="water", densty=1000)',
        'Fluid(name="water", density=(1, 2))',
        "Box(min=0, max=(1, 1))",
        'Wall(name="tank", slip="fre")',
        'Probes(Box(min="0, 0", max="1, 1"))',
        "Case().find(Time).ende = 2",
        "Case().find(Time).end = [2]",
        "Drag(from_=(1, 2))",
    ]
    lines = ["from sphlume.elements import *; from mine import Drag", *mistakes, "Case(Drag(from_=1))"]
    sphlume.write("script.py", "\n".join([*lines, *(repr(load_file(path)) for path in EXAMPLE_FILES)]))
    # Other packages take most of its time, and have no bearing on these types.
    options = ["--strict", "--follow-imports=silent", "--no-site-packages", "--ignore-missing-imports"]
    sphlume.write("numpy/__init__.pyi", "class floating(list[object]): ...\nclass integer(floating): ...")
    sphlume.write("numpy/typing.pyi", "NDArray = set")
    env = os.environ | {"MYPYPATH": str(PACKAGES)}
    done = subprocess.run(
        [MYPY, *options, "script.py", "mine.py"], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    faulted = set(re.findall(r"^(\S+:\d+): error", done.stdout, re.MULTILINE))
    assert faulted == {f"script.py:{2 + k}" for k in range(len(mistakes))}, done.stdout + done.stderr


def test_a_loaded_case_is_changed_and_run_from_another_folder(sphlume, tmp_path, monkeypatch):
    sphlume.write("a folder/hook.py", "def main(sim):\n    sim['sum'] += sim['gain']")
    monkeypatch.chdir(tmp_path / "a folder")
    block(e.Tools(e.PythonTool(name="hook", path="hook.py"), e.EachTool("sum *= 0;", name="wipe"))).save(
        "a.xml"
    )
    monkeypatch.chdir(tmp_path)
    sphlume.write("rows.csv", "t, y\n0, 7\n1, 7\n")

    case = load_case("a folder/a.xml")
    original = case.copy()
    case.spacing /= 2
    case["gain"].value = "rows.y(0)"
    case.find(e.Variables).children.insert(0, e.Table(name="rows", file="rows.csv"))
    case.find(e.Time).steps += 1
    case.remove(case["wipe"])
    assert ("wipe" in case, "wipe" in original, case["hook"] in case) == (False, True, True)
    assert (case["hook"].type, case.find(e.Box).max, case["block"].viscosity) == ("python", (1.1, 0.7), None)
    assert Simulation(case).run().frame("block")["sum"].tolist() == [21] * 4 * 77
    assert Simulation(original).run().frame("block")["sum"].tolist() == [0] * 77


def test_values_are_written_as_the_engine_reads_them():
    corners = np.array([[0, 0], [1.5, 0], [0, 0.25]])
    wall = e.Wall(e.Polygon(points=corners, hollow=np.True_, open=["top", "left"]), name="old")
    case = e.Case(
        wall,
        e.Probes(e.Force(name="f", on=[wall], with_=wall)),
        e.Variables(e.Variable(name="S", type="mat", value=np.eye(2)), e.Variable(name="a", value=0.1 + 0.2)),
        e.Tools(e.Tool(name="t", type="cap", in_="dye", strict=True, sets=[wall, "b"], limit=(1, "a"))),
    )
    corners[:] = 9
    wall.name = "sea wall"
    written = {each.get("name", each.tag): each.attrib for each in ElementTree.XML(case.to_xml()).iter()}
    assert written["Polygon"] == {
        "points": "0.0, 0.0; 1.5, 0.0; 0.0, 0.25",
        "hollow": "true",
        "open": "top, left",
    }
    assert written["f"] == {"name": "f", "on": "sea wall,", "with": "sea wall"}
    assert written["S"]["value"] == "mat(vec(1.0, 0.0), vec(0.0, 1.0))"
    assert float(written["a"]["value"]) == 0.1 + 0.2
    assert [*written["t"].values()] == ["t", "cap", "dye", "true", "sea wall, b", "1, a"]


@pytest.mark.parametrize("text", ['a<b & "c" > é', '"/><Time end="1"/>&gt;', "]]><x/>", " a\n\tb\r\n"])
def test_text_stays_text(tmp_path, text):
    path = e.Case(e.Require(text, that=text)).save(tmp_path / "case.xml")
    (loaded,) = load_case(path)
    assert (loaded.text, loaded.that) == (text, text)
    assert "<x" not in e.Case(e.Require(text, that=text))._repr_html_()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('e.Fluid(name="a", densty=1)', "Fluid has no attribute 'densty'. Did you mean 'density'?"),
        ('e.Fluid(name="a")', "Fluid needs 'density'."),
        ('e.Fluid("a", density=1)', "by keyword, as in name="),
        ("e.Case([e.Time()])", "Put * before"),
        ('e.Absorber(**{"from": "0, 0"})', "Did you mean 'from_'?"),
        (
            "e.Box(min={0, 1}, max=(1, 1))",
            "'min' takes a number, a vector, or a formula as text, and not {0, 1}",
        ),
        ('e.Force(name="f", on=e.Time())', "an element that has one"),
        ("block().spaceing = 1", "Did you mean 'spacing'?"),
        ('block()["blok"]', "Did you mean 'block'?"),
        ("block(e.Variables()).find(e.Variables)", "more than one Variables"),
        ('block(e.Box(min="0, 0", max="1, 1")).check()', "<Case> cannot hold <Box>"),
        ('block(e.Probes(e.Volume(name="v", min="0, 0", max="1, gian"))).check()', "Did you mean 'gain'?"),
        ('Simulation(block(e.Tools(e.EachTool("\\n\\nsum += gian;", name="a")))).run()', "mean 'gain'?"),
        ('block(e.Tools(e.KernelTool("kernel void k() {\\noops; }", name="k"))).check()', "text's line 2:"),
        ("case = block()\ncase['block'].density = -1\ncase.check()", "case['block'].density = -1"),
    ],
)
def test_a_mistake_names_the_line_of_python(sphlume, line, words):
    script = sphlume.write("script.py", f"\n\n{line}\n")
    with pytest.raises(CaseError) as caught:
        exec(compile(ast.parse(script.read_text()), script, "exec"), globals().copy())
    assert str(caught.value).startswith(f"{script}:{3 + line.startswith('case')}: ")
    assert words in str(caught.value)


def test_a_failure_and_a_warning_name_it_too():
    tool, place = e.AssertTool(name="guard", condition="0 > t"), here()
    with pytest.raises(RunError, match=re.escape(place[:-1])):
        Simulation(block(e.Tools(tool))).run()
    field, place = e.Field(name="late", value="t"), here()
    with pytest.warns(SphlumeWarning, match=re.escape(place)):
        Simulation(block(e.Variables(field))).run()


def test_a_mistake_in_a_loaded_case_names_the_line_of_xml(sphlume):
    tools = '<Tools><Tool name="a" type="each">\n\nu.x += gian;</Tool></Tools>'
    with pytest.raises(CaseError, match=r"case\.xml:6: .*gian"):
        load_case(sphlume.write("case.xml", tank_case(tools))).check()
    with pytest.raises(CaseError, match=r"case\.xml:4: .*Did you mean 'Output'"):
        load_case(sphlume.write("case.xml", tank_case("<Outptu/>")))


def test_a_component_of_ones_own_is_included_by_itself(sphlume, tmp_path):
    mine = load_classes(sphlume.write("parts/drag.xml", DRAG))
    assert 'Slows it. """; raise SystemExit # \\' in mine.Drag.__doc__
    path = block(mine.Drag(from_=1, copy_=4)).save(tmp_path / "case.xml")
    assert '<Include file="parts/drag.xml"/>' in path.read_text()
    case = load_case(path)
    assert case.to_xml().count("<Include") == 1
    assert Simulation(case).run().frame("block")["sum"].sum() == 2 * 4 * 7


def test_a_plugins_tool_has_a_class(tmp_path):
    library = tmp_path / "libcap.so"
    build = ["c++", "-std=c++20", "-shared", "-fPIC", f"-I{ROOT}/include", EXAMPLES / "plugin/cap.cpp"]
    subprocess.run([*build, "-o", library], check=True)
    cap = load_classes(plugin=library).CapTool
    case = block()
    # A plug-in declares no types, so an attribute takes an element as well as a number or text.
    case.add(e.Tools(cap(name="cap", in_=case["sum"], quantile=0.5, limit="gain")))
    case["sum"].value = "r.x"
    assert Simulation(case).run().frame("block")["sum"].max() == pytest.approx(0.55)


@pytest.mark.filterwarnings("ignore::sphlume.SphlumeWarning")
def test_a_study_of_convergence_takes_objects():
    case = block(e.Tools(e.SetTool("gain = 1 + spacing^2;", name="a", run="always")), e.Column(value="gain"))
    study = converge(case, spacings=[0.05, 0.1, 0.2], end=0.5)
    assert study.table.loc["gain", "mean"]["order"] == pytest.approx(2, abs=0.01)
