"""Elements that a user declares, and the interface between them and a scheme."""

import ast
import graphlib
import json
import re
from pathlib import Path

import numpy as np
import pytest
from lxml import etree

from harness import EXAMPLES, assert_same_bits, tank_case
from results import ROOT

MASS_NEAR = """<Component element="MassNear" extends="Probe" place="point">
  <Help>The mass of fluid within a distance of a point.</Help>
  <Attribute name="at" unit="m" required="true">The point</Attribute>
  <Attribute name="radius" unit="m" required="true" check="positive">The distance</Attribute>
  <Variables>
    <Variable name="at" type="vec" kind="fact"/>
    <Variable name="radius"/>
    <Variable name="sum"/>
    <Function name="region_low">at + carried(at) - vec(radius)</Function>
    <Function name="region_high">at + carried(at) + vec(radius)</Function>
  </Variables>
  <Tools>
    <Tool name="sum" type="each" on="fluids" where="radius > length(image(r - at - carried(at)))"
          run="probes">sum += m;</Tool>
  </Tools>
  <Column value="sum" unit="kg" unit_2d="kg/m"/>
</Component>"""

TRACER = """<Component element="Dye" in="Case" fill="volume" table="totals">
  <Help>Fluid whose colour fades.</Help>
  <Attribute name="density" unit="kg/m³" required="true" check="positive">At rest</Attribute>
  <Attribute name="law" choices="exponential, linear">How it fades</Attribute>
  <Attribute name="half_life" unit="s" required="true" when="law.exponential">In which it halves</Attribute>
  <Attribute name="life" unit="s" required="true" when="law.linear">In which it goes</Attribute>
  <Shared file="colour.xml"/>
  <Variables>
    <Variable name="half_life" value="1"/>
    <Variable name="life" value="1"/>
    <Variable name="volume" kind="fact"/>
    <Variable name="amount"/>
  </Variables>
  <Require that="half_life > 0 and life > 0">dye must last a while.</Require>
  <Require that="volume > 20 * spacing^2" warning="resolution">there is only {volume} m² of dye.</Require>
  <Initial on="these">model.colour = 1;</Initial>
  <Tools when="law.exponential">
    <Tool name="fade" type="each" on="these" before="model.advance">
      model.colour *= 0.5^(dt / half_life);</Tool>
  </Tools>
  <Tools when="law.linear">
    <Tool name="fade" type="each" on="these" before="model.advance">model.colour -= dt / life;</Tool>
  </Tools>
  <Tools><Tool name="amount" type="each" on="these" run="probes">
    amount += m / model.rho0 * model.colour;</Tool></Tools>
  <Column name="left" value="amount / volume"/>
</Component>"""

OWN = """<Include file="mass_near.xml"/><Include file="dye.xml"/>"""
DYE = '<Dye name="red" density="1000" half_life="0.02"><Box min="0.4, 0" max="0.6, 0.3"/></Dye>'


@pytest.fixture
def own(sphlume):
    sphlume.write("mass_near.xml", MASS_NEAR)
    sphlume.write("dye.xml", TRACER)
    sphlume.write("colour.xml", '<Preset><Variables><Field name="colour"/></Variables></Preset>')
    return sphlume


def test_a_probe_and_a_set_of_the_users_own_run_and_run_again_from_their_folder(own):
    linear = '<Dye name="blue" density="1000" law="linear" life="0.1"><Box min="0.6, 0" max="1, 0.3"/></Dye>'
    probes = """<Probes><MassNear name="near" at="0.2, 0.15" radius="0.1"/>
      <MassNear name="all" at="0.5, 0.1" radius="2"/></Probes>"""
    results = own.run(tank_case(DYE + linear + probes + OWN, time='<Time end="0.04"/>'))
    t = results.totals["t"]
    assert results.totals["red.left"] == pytest.approx(0.5 ** (t / 0.02), abs=1e-4)
    assert results.totals["blue.left"] == pytest.approx(1 - t / 0.1, abs=1e-4)
    assert results.probes["all"] == pytest.approx(300, rel=1e-5)
    inside = np.linalg.norm(results.frame("water")["r"][:, :2] - [0.2, 0.15], axis=1) < 0.1
    assert results.probes["near"][-1] == pytest.approx(0.4 * inside.sum(), rel=1e-5)

    setup = json.loads((results.folder / "setup.json").read_text())
    assert setup["units"]["near"] == "kg/m"
    assert [(entry["kind"], entry["fill"]) for entry in setup["sets"]][2] == ("Dye", "volume")
    own.command("report", results.folder)
    assert "kg/m" in (results.folder / "report.html").read_text()
    assert_same_bits(own.run(results.folder / "case.xml").totals, results.totals)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("half_life", "halflife", "<Dye> has no attribute 'halflife'. Did you mean 'half_life'?"),
        ("<Dye ", '<Dye law="linear" ', """<Dye law="linear"> has no attribute 'half_life'"""),
        ("<Dye ", '<Dye law="cubic" ', "Choose from: exponential, linear"),
        (' half_life="0.02"', "", "needs the attribute 'half_life'"),
        ('"0.02"', '"-1"', "dye must last a while"),
        ('"1000"', '"0"', "'density' must be a positive number"),
        ("</Dye>", "<Motion/></Dye>", "<Dye> cannot hold <Motion>. It belongs in <Wall>"),
        ("</Dye>", '</Dye><MassNear name="m" at="0, 0" radius="1"/>', "It belongs in <Probes>"),
        ("</Dye>", '</Dye><Probes><MassNear name="m" at="9, 0" radius="1"/></Probes>', "outside the domain"),
    ],
)
def test_a_mistake_in_such_an_element_is_told_at_its_line(own, right, wrong, words):
    message = own.check(tank_case(DYE.replace(right, wrong) + OWN), status=2)
    assert words in message and "case.xml:4" in message


def test_a_requirement_can_warn(own):
    small = DYE.replace("0.6, 0.3", "0.46, 0.1")
    assert "case.xml:4: there is only 0.006 m² of dye" in own.check(tank_case(small + OWN))


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('element="Dye"', 'element="Wall"', "dye.xml:1: in 'element': there is already an element <Wall>"),
        ('element="Dye"', 'element="my dye"', "starts with a capital letter"),
        (' in="Case"', "", "say which element holds this one"),
        (' in="Case"', ' extends="Flud"', "Did you mean 'Fluid'?"),
        ('"volume" table', '"solid" table', "'fill' cannot be 'solid'"),
        ('<Tools when="law.linear"', '<Tools when="law.liner"', "'law' has no choice 'liner'"),
        ('<Tools when="law.linear"', '<Tools when="lfe"', "declares no attribute 'lfe'"),
        ('"life" value="1"', '"life" kind="fact"', "no fact"),
        ('<Tools when="law.linear"', '<Tools when="life > 1"', "only whether that attribute is given"),
        ('Variable name="half_life"', 'Variable name="halflife"', "dye.xml:5: nothing uses the attribute"),
        ('Attribute name="life"', 'Attribute name="law"', "'law' is declared twice"),
        ("</Help>", "</Helpp>", "dye.xml:2"),
        (' table="totals"', ' scope="{nam}"', "a scope has letters"),
        ("<Shared ", '<Needs fields="salt" anchors="mix"/><Shared ', "anchor 'mix'; the field 'salt'"),
    ],
)
def test_a_wrong_component_is_refused(own, right, wrong, words):
    assert right in TRACER
    own.write("dye.xml", TRACER.replace(right, wrong))
    assert words in own.check(tank_case(DYE + OWN), status=2)


def test_an_attribute_that_the_engine_reads_only_of_other_kinds_needs_a_variable(own):
    own.write("dye.xml", TRACER.replace("<Shared ", '<Attribute name="radius">Of a drop</Attribute><Shared '))
    message = own.check(tank_case(DYE.replace("<Dye ", '<Dye radius="1" ') + OWN), status=2)
    assert "nothing uses the attribute 'radius'" in message


def test_the_schema_and_the_reference_page_have_the_users_elements(own):
    case = own.write("case.xml", tank_case(DYE + OWN))
    schema = etree.XMLSchema(etree.fromstring(own.command("schema", case).encode()))
    for valid in (case, own.folder / "dye.xml", *(ROOT / "resources/presets/components").iterdir()):
        schema.assertValid(etree.parse(valid))
    assert not schema.validate(etree.fromstring(case.read_text().replace("half_life", "halflife")))
    page = own.command("elements", case)
    assert "## Dye\n\nFluid whose colour fades. Allowed in `Case`. May contain [shapes]" in page
    assert "| **`radius`** | m | The distance |" in page and "## Wall" not in page


def test_the_reference_page_is_that_of_the_declarations(sphlume):
    assert sphlume.command("elements") == (ROOT / "docs/elements.md").read_text()


@pytest.mark.parametrize(
    "second",
    ['<Motion rotate="t"/>', '<Waves height="0.02" period="1" depth="0.3"/>', "<Shaker/>", "<Sway/>"],
)
def test_a_second_motion_is_refused_whatever_gives_it(sphlume, second):
    sphlume.write(
        "shaker.xml", '<Component element="Shaker" in="Wall"><Motion translate="t, 0"/></Component>'
    )
    sphlume.write("sway.xml", '<Component element="Sway" extends="Motion" scope="sway"/>')
    wall = f"""<Wall name="gate"><Box min="0.4, 0" max="0.5, 0.4"/><Motion translate="0, t"/>
      {second}</Wall><Include file="shaker.xml"/><Include file="sway.xml"/>"""
    message = sphlume.check(tank_case(wall), status=2)
    assert "case.xml:5: this gives 'gate' a second motion, beside that at case.xml:4" in message


def test_a_kind_of_body_has_all_that_a_body_has_and_its_own_part(sphlume):
    sphlume.write(
        "rocket.xml",
        """<Component element="Rocket" extends="Body">
          <Attribute name="thrust" unit="N" required="true">Upward</Attribute>
          <Variables><Variable name="thrust"/></Variables>
          <Tools><Tool name="fire" type="set" run="setup" before="model.move">
            force = thrust * case.vertical;</Tool></Tools>
        </Component>""",
    )
    bodies = sphlume.run("""<Case dims="2" spacing="0.02" gravity="0, 0"><Include file="rocket.xml"/>
      <Rocket name="a" mass="2" thrust="3"><Box min="0, 0" max="0.1, 0.1"/><Load force="1, 0"/></Rocket>
      <Rocket name="b" mass="2" thrust="-1"><Box min="1, 0" max="1.1, 0.1"/></Rocket>
      <Domain min="-1, -1" max="2, 2"/><Time end="0.4"/></Case>""").bodies
    found = [bodies[name][-1] for name in ("a.velocity.x", "a.velocity.y", "b.velocity.y")]
    assert found == pytest.approx([0.2, 0.6, -0.2], rel=1e-4)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        (
            '<Variable name="sum"/>',
            '<Field name="sum"/>',
            "xml:8: a component with rows has no field",
        ),
        ('name="region_low"', 'name="low"', "the functions 'region_low' and 'region_high'"),
        ("at + carried(at) + vec(radius)", "radius", "mass_near.xml:10"),
        ("at + carried(at) + vec(radius)", "r", "'r' has a value for each particle"),
    ],
)
def test_a_wrong_table_is_refused(own, right, wrong, words):
    own.write("mass_near.xml", MASS_NEAR.replace(right, wrong))
    probes = '<Probes><MassNear name="near" at="0.2, 0.15" radius="0.1"/></Probes>'
    assert words in own.check(tank_case(probes + OWN), status=2)


def test_a_zone_has_its_field_integrated_and_a_change_to_it_is_told_on_resuming(sphlume):
    heater = """<Component element="Heater" in="Case" scope="{name}">
      <Attribute name="name" required="true">Its own</Attribute>
      <Attribute name="power" default="3">In K/s</Attribute>
      <Variables><Variable name="power"/><Variable name="most"/><Field name="T" rate="dTdt"/></Variables>
      <Tools><Tool name="heat" type="each" after="rates">dTdt += power;</Tool>
        <Tool name="most" type="each" run="probes">most max= T;</Tool></Tools>
      <Column value="most"/>
    </Component>"""
    sphlume.write("heater.xml", heater)
    results = sphlume.run(tank_case('<Include file="heater.xml"/><Heater name="coil"/>'))
    assert results.probes["coil"][-1] == pytest.approx(3 * results.summary["t"], rel=1e-5)
    sphlume.write("heater.xml", heater.replace("+= power", "-= power"))
    printed = sphlume.command("run", "case.xml", "-o", results.folder, "--resume", "--steps=3")
    assert "has changed" in printed and "dTdt -= power" in printed


def test_a_kind_of_set_can_have_defaults_and_children_of_its_own(sphlume):
    sphlume.write(
        "steel.xml",
        """<Component element="Steel" extends="Body">
          <Attribute name="density" default="7800">That of steel</Attribute><Damper damping="5"/>
        </Component>""",
    )
    steel = '<Include file="steel.xml"/><Steel name="s"><Box min="0.6, 0.2" max="0.7, 0.3"/></Steel>'
    printed = sphlume.check(tank_case(steel), "--pipeline")
    assert "Steel s: 0.01 m^2, 78 kg/m" in printed and "body.s.damper2.damp" in printed


def test_check_prints_what_the_elements_expand_to(own):
    printed = own.check(tank_case(DYE + OWN), "--expanded")
    expanded = etree.fromstring(printed[printed.index("<Expanded") :].encode())
    assert expanded.find("Variables/Variable[@name='dye3.half_life']").get("value") == "0.02"
    tools = [tool.get("name") for tool in expanded.find("Tools")]
    assert tools.index("model.pressure") < tools.index("dye3.fade") == tools.index("model.advance") - 1


def scheme_with_only_the_needs_of(element):
    """Does nothing, and has just the names that the reference page lists for the element."""
    declared, anchors, kind = [], [], ""
    for row in (ROOT / "docs/elements.md").read_text().split("## The model's interface")[1].splitlines():
        cells = [cell.strip(" `") for cell in row.split("|")[1:-1]]
        if cells and not row.startswith("| `"):
            kind = cells[0].split(",")[0] if cells[0] != "---" else kind
        elif cells and element in cells[-1].split(", "):
            name, _, arguments = cells[0].removesuffix(")").partition("(")
            if kind == "Anchor":
                anchors.append(f'<Anchor name="{name}"/>' * (name not in ("advance", "time_step")))
            elif kind == "Function":
                body = "0 > 1" if cells[2].startswith("Whether") else "vec(0)" if cells[1] else "1"
                declared.append(f'<Function name="{name}" of="{arguments}">{body}</Function>')
            else:
                declared.append(
                    f'<{kind} name="{name}" type="{cells[1]}" value="{int(cells[1] == "float")}"/>'
                )
    return f"""<Preset><Choice name="kernel" default="wendland2"/>
      <Variables><Variable name="skin" value="0.1"/>{"".join(declared)}</Variables>
      <Tools><Tool name="time_step" type="set">
        dt = 1e-3;</Tool>{"".join(anchors)}<Tool name="advance" type="advance"/></Tools>
    </Preset>"""


BLOCK = '<Box min="0.6, 0.2" max="0.7, 0.3"/>'
MOUTH = 'min="0, 0" max="0, 0.2" direction="x"'


@pytest.mark.parametrize(
    ("element", "xml"),
    [
        ("Body", f'<Body name="b" density="1">{BLOCK}<Spring to="1, 1" stiffness="1"/></Body>'),
        ("Motion", f'<Wall name="w">{BLOCK}<Motion rotate="t"/></Wall>'),
        ("Wall", f'<Wall name="w" velocity="1, 0">{BLOCK}</Wall>'),
        ("Inlet", f'<Inlet name="i" {MOUTH} discharge="0.1"/>'),
        ("Inlet", f'<Inlet name="i" {MOUTH} level="0.1"/>'),
        ("Absorber", '<Absorber from="0.5, 0" to="1, 0"/>'),
        ("Pressure", '<Probes><Pressure name="p" at="0, 0.1" diameter="0.1"/></Probes>'),
        ("Level", '<Probes><Level name="p" at="0.1"/></Probes>'),
        ("Force", '<Probes><Force name="p" on="tank"/></Probes>'),
        ("Loads", '<Loads on="tank" every="1"/>'),
        ("Average", '<Average min="0, 0" max="1, 1"/>'),
    ],
)
def test_an_element_needs_no_more_of_a_scheme_than_it_declares(sphlume, element, xml):
    case = tank_case(xml + '<Model preset="scheme.xml"/>')
    sphlume.write("scheme.xml", scheme_with_only_the_needs_of(element))
    sphlume.check(case)
    sphlume.write("scheme.xml", scheme_with_only_the_needs_of("nothing"))
    assert f"case.xml:4: <{element}> needs the model's" in sphlume.check(case, status=2)


def test_the_benchmarks_scheme_floats_a_body(sphlume):
    """Its walls keep the fluid off by some half a spacing, so the box displaces more than its own volume."""
    results = sphlume.run(f"""<Case dims="3" spacing="0.025">
      <Fluid name="water" density="1000" sound_speed="20" pressure="9810 * (0.2 - r.z)">
        <Box min="0, 0, 0" max="0.4, 0.4, 0.2"/></Fluid>
      <Wall name="tank"><Tank min="0, 0, 0" max="0.4, 0.4, 0.4"/></Wall>
      <Body name="box" density="500"><Box min="0.1, 0.1, 0.15" max="0.3, 0.3, 0.25"/>
        <Damper damping="20"/></Body>
      <Model preset="{EXAMPLES}/benchmark_dam_break/verlet.xml"/>
      <Probes every="0.005"><Force name="load" on="box"/></Probes><Time end="1.5"/></Case>""")
    late = results.probes["t"] > 1
    assert results.probes["load.z"][late].mean() == pytest.approx(2 * 9.81, rel=0.02)
    level = results.frame("water")["r"][:, 2]
    surface = np.quantile(level, 0.95) + 0.0125
    assert results.bodies["box.z"][late].mean() == pytest.approx(surface, abs=0.025)
    assert np.abs(results.bodies["box.roll"]).max() < 0.05


def test_the_engine_names_no_component():
    names = [
        etree.parse(path).getroot().get("element")
        for path in (ROOT / "resources/presets/components").iterdir()
    ]
    assert len(names) > 15
    named = re.compile(f'["<]({"|".join(names)})[">]')
    sources = [path for path in (ROOT / "src").rglob("*.?pp") if "aquagpusph" not in path.parts]
    assert [path.name for path in sources if named.search(path.read_text())] == []


def test_no_import_of_the_package_runs_in_a_circle():
    def imports_of(path: Path):
        nodes = [node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom)]
        return {node.module or alias.name for node in nodes if node.level == 1 for alias in node.names}

    graph = {path.stem: imports_of(path) for path in (ROOT / "python/sphlume").glob("*.py")}
    assert "_scene" in graph["results"]
    graphlib.TopologicalSorter(graph).prepare()
