"""Mooring lines with a mass, against the catenary and against MoorDyn; and MoorDyn's files."""

from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.optimize import fsolve
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

from harness import EXAMPLES, refusal
from results import read_table

G = 9.81
CHAINS = (EXAMPLES / "moorings/chains.txt").read_text()


def catenary(span, rise, length, weight, stiffness, has_bed):
    """The tension at the upper end of an elastic line."""

    def miss(logs):
        level, top = np.exp(logs)
        hanging = min(top / weight, length) if has_bed else length
        foot = top - weight * hanging
        x = length - hanging + level / weight * (np.arcsinh(top / level) - np.arcsinh(foot / level))
        z = (np.hypot(level, top) - np.hypot(level, foot)) / weight
        return x + level * length / stiffness - span, z + (top**2 - foot**2) / (2 * weight * stiffness) - rise

    logs, _, found, _ = fsolve(miss, np.log([weight * length / 2] * 2), full_output=True)
    assert found == 1
    return np.hypot(*np.exp(logs))


def test_lines_rest_as_catenaries_and_follow_moordyn_in_a_surge(sphlume):
    """The anchors lie outside the tank. The line `soft` is one of chains.txt, seen in its own plane."""
    chain = 'mass="0.0607" diameter="0.003656" length="1.455"'
    case = f"""<Case dims="2" spacing="0.04">
      <Variables>
        <Function name="part">clamp((t - 0.4) / 1.6, 0, 1)</Function>
        <Function name="ramp">part()^3 * (10 - 15 * part() + 6 * part()^2)</Function>
        <Function name="surge">0.06 * ramp() * sin(2 * pi * t / 1.6)</Function>
      </Variables>
      <Fluid name="water" density="1000"><Box min="-0.16, -0.2" max="0.16, 0"/></Fluid>
      <Wall name="tank" slip="free"><Tank min="-0.16, -0.2" max="0.16, 0.1" open="top"/></Wall>
      <Body name="driven" mass="1e5" lock="y, angle">
        <Box min="-0.1, 0.3" max="0.1, 0.5"/>
        <Load force="1e5 * ddt(ddt(hypot(1.285 + surge(), 0.323))), 0"/>
        <Mooring name="soft" at="0, -0.0736" to="-hypot(1.285, 0.323), -0.5" {chain} axial_stiffness="29"/>
        <Mooring name="steel" at="0, -0.0736" to="-1.25, -0.5" {chain} axial_stiffness="1e6"/>
        <Mooring name="dry" at="0, 0.4" to="2, 1" mass="3" diameter="0.02" length="2.5" stiffness="4e4"/>
      </Body>
      <Probes every="0.02"/>
      <Time end="3.2"/>
      <Output every="1"/>
    </Case>"""
    results = sphlume.run(case)
    table = results.bodies
    t = table["t"]
    weight = G * (0.0607 - 1000 * np.pi / 4 * 0.003656**2)
    for column, expected in (
        ("soft.tension", catenary(np.hypot(1.285, 0.323), 0.4264, 1.455, weight, 29, True)),
        ("steel.tension", catenary(1.25, 0.4264, 1.455, weight, 1e6, True)),
        ("dry.far_tension", catenary(2, 0.6, 2.5, 3 * G, 1e5, False)),
    ):
        assert table[column][t < 0.4] == pytest.approx(expected, rel=0.02), column
    moordyn = read_table(EXAMPLES / "validation/forced_surge_moordyn.csv")
    assert table["soft.tension"] == pytest.approx(
        np.interp(t, moordyn["t_s"], moordyn["tension_N"]), rel=0.04
    )

    reader = vtkXMLPolyDataReader()
    reader.SetFileName(str(results.folder / "frames/driven_lines_00000.vtp"))
    reader.Update()
    lines = reader.GetOutput()
    assert (lines.GetNumberOfPoints(), lines.GetNumberOfLines()) == (63, 60)
    assert lines.GetPoint(23)[1] == pytest.approx(-0.5, abs=1e-3)
    assert lines.GetPoint(41) == pytest.approx((0, -0.0736, 0), abs=1e-6)
    assert lines.GetPointData().GetArray("tension").GetValue(41) == pytest.approx(table["steel.tension"][0])


VERSION_1 = """MoorDyn input file
---------- LINE DICTIONARY ----------
1  NTypes  - number of line types
LineType  Diam  MassDenInAir  EA  BA/-zeta  Can  Cat  Cdn  Cdt
(-)  (m)  (kg/m)  (N)  (Pa-s/-)  (-)  (-)  (-)  (-)
Rope\t0.01\t0.2\t5E3\t30\t0.9\t0.1\t1.2\t0.02

---------- NODE PROPERTIES ----------
Node  Type  X  Y  Z  M  V  FX  FY  FZ  CdA  CA
(-)  (-)  (m)  (m)  (m)  (kg)  (m^3)  (kN)  (kN)  (kN)  (m^2)  (-)
1  vessel  0.1  0  -0.1  0  0  0  0  0  0  0
2  FIX  2  1  -1  0  0  0  0  0  0  0
---------- LINE PROPERTIES ----------
Line  LineType  UnstrLen  NumSegs  NodeA  NodeB  Flags/Outputs
(-)  (-)  (m)  (-)  (-)  (-)  (-)
7  rope  3  4  1  2  p
---------- SOLVER OPTIONS ----------
1.2  WtrDpth  - water depth (m)
""".replace("\n", "\r\n")


def check_file(sphlume, text, more="", status=0):
    sphlume.write("lines.txt", text)
    case = f"""<Case dims="3" spacing="0.1">
      <Body name="box" mass="3">
        <Box min="-0.1, -0.1, -0.1" max="0.1, 0.1, 0.1"/><Mooring name="c" file="lines.txt" {more}/>
      </Body>
      <Time steps="1"/>
    </Case>"""
    return sphlume.check(case, "--expanded", status=status)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            CHAINS.replace(" 40 ", "  4 ").replace("0.0607", "0,0607"),
            {"length": 1.455, "mass": 0.0607, "drag": 1.6, "added_mass": 1, "axial_drag": 0.05}
            | {"damping": 0.8 * np.sqrt(29 * 0.0607) / 4, "to": "vec(1, 2, 3) + vec(-1.385, -0.423, -0.5)"},
        ),
        (
            VERSION_1,
            {"length": 3, "axial_stiffness": 5e3, "drag": 1.2, "added_mass": 0.9, "axial_added_mass": 0.1}
            | {"damping": 10, "at": "vec(1, 2, 3) + vec(0.1, 0, -0.1)"}
            | {"seabed": "dot(vec(1, 2, 3), case.vertical) - 1.2"},
        ),
    ],
    ids=["version 2", "version 1"],
)
def test_moordyns_files_are_read(sphlume, text, expected):
    printed = check_file(sphlume, text, 'origin="1, 2, 3"')
    lines = (line for line in printed.splitlines() if '<Variable name="body.box.mooring2.' in line)
    found = {
        each.get("name").split(".")[-1]: each.get("value") for each in map(ElementTree.fromstring, lines)
    }
    for name, value in expected.items():
        assert found[name] == value if isinstance(value, str) else float(found[name]) == pytest.approx(value)


def test_a_stiffness_against_bending_is_told_of_once(sphlume):
    stiff = CHAINS.replace("-0.8      0 ", "-0.8      2 ").replace(" 40 ", "  4 ")
    assert check_file(sphlume, stiff).count("'EI' is passed over") == 1


# A chain, a clump weight, a rope, a float and another rope. The lines are in no order, and face either way.
COMPOSITE = """--- LINE TYPES ---
TypeName Diam Mass/m EA BA/-zeta EI Cd Ca CdAx CaAx
(name) (m) (kg/m) (N) (N-s/-) (N-m^2) (-) (-) (-) (-)
chain 0.01 0.6 1e5 -0.8 0 1.6 1 0.05 0
rope 0.006 0.04 200 -0.8 0 1.2 1 0.01 0
--- POINTS ---
ID Attachment X Y Z Mass Volume CdA Ca
(#) (word) (m) (m) (m) (kg) (m^3) (m^2) (-)
1 Fixed -1.6 0 -1.2 0 0 0 0
2 Free 0 0 0 0.3 5e-5 0.001 0.5
3 Free 0 0 0 0.02 2e-4 0.002 0.5
4 Coupled 0 0 -0.1 0 0 0 0
--- LINES ---
ID LineType AttachA AttachB UnstrLen NumSegs
(#) (name) (#) (#) (m) (-)
1 rope 3 2 0.7 4
2 rope 4 3 0.5 3
3 chain 1 2 0.8 8
--- OPTIONS ---
3 WtrDpth
"""


def test_lines_that_meet_at_free_points_rest_as_a_chain_of_catenaries(sphlume):
    sphlume.write("lines.txt", COMPOSITE)
    results = sphlume.run("""<Case dims="2" spacing="0.04">
      <Fluid name="water" density="1000"><Box min="-0.16, -0.2" max="0.16, 0"/></Fluid>
      <Wall name="tank" slip="free"><Tank min="-0.16, -0.2" max="0.16, 0.1" open="top"/></Wall>
      <Body name="held" mass="10" lock="x, y, angle">
        <Box min="-0.1, 0.3" max="0.1, 0.5"/><Mooring name="line" file="lines.txt"/>
      </Body><Probes every="0.05"/><Time end="0.3"/></Case>""")
    chain, rope = (G * (mass - 1000 * np.pi / 4 * d**2) for mass, d in ((0.6, 0.01), (0.04, 0.006)))
    # From the anchor: the length, the weight of a metre, EA, and the weight of the point at the upper end.
    legs = ((0.8, chain, 1e5, G * (0.3 - 0.05)), (0.7, rope, 200, G * (0.02 - 0.2)), (0.5, rope, 200, 0))

    def reach(level, upward):
        x = z = 0
        for length, weight, stiffness, point in legs:
            top = upward + weight * length
            x += level / weight * (np.arcsinh(top / level) - np.arcsinh(upward / level))
            x += level * length / stiffness
            z += (np.hypot(level, top) - np.hypot(level, upward)) / weight
            z += (top**2 - upward**2) / (2 * weight * stiffness)
            upward = top + point
        return x, z, upward

    level, upward = fsolve(lambda forces: np.subtract(reach(*forces)[:2], [1.6, 1.1]), [5, 0])
    table = results.bodies
    assert table["line_2.far_tension"] == pytest.approx(np.hypot(level, upward), rel=0.01)
    assert table["line_2.tension"] == pytest.approx(np.hypot(level, reach(level, upward)[2]), rel=0.01)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("--- OPTIONS", "4 rope 3 4 0.5 3\n--- OPTIONS", "lines.txt:11: a free point must join two lines"),
        ("0.8 8", "0.8 0", "lines.txt:18: this line needs a whole number of segments"),
        ("0.8 8", "0.8 94", "lines.txt:17: the lines 3, 1, 2 are joined into one of 101 segments"),
        ("0.3 5e-5", "-0.3 5e-5", "lines.txt:10: a free point's mass"),
    ],
)
def test_a_wrong_free_point_or_leg_is_refused(sphlume, old, new, said):
    assert said in check_file(sphlume, COMPOSITE.replace(old, new), status=2)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("5    Coupled", "5    Rod1A", "lines.txt:14: this point is 'Rod1A'"),
        ("5    Coupled", "5    Free", "lines.txt:21: this line must have one Fixed end"),
        ("1    Fixed", "1    Free", "lines.txt:10: a free point must join two lines, and this one has 1"),
        ("5    Coupled", "5    Fixed", "lines.txt:21: this line must have one Fixed end"),
        ("0.0607", "1|2", "lines.txt:6: 'Mass/m' must be one number"),
        ("2    chain", "2    wire", "lines.txt:22: the section LINE TYPES must have one row 'wire'"),
        ("UnstrLen", "Long", "no column 'UnstrLen'"),
        ("0.0607", "-0.0607", "'mass' must be a positive number"),
        (" LINES ", " ROPES ", "lists no lines"),
    ],
)
def test_a_wrong_file_is_refused_with_its_line(sphlume, old, new, said):
    assert said in check_file(sphlume, CHAINS.replace(old, new).replace(" 40 ", "  4 "), status=2)


@pytest.mark.parametrize(
    ("attributes", "said"),
    [
        ('mass="1" diameter="0.01"', "a 'stiffness'"),
        ('mass="1" stiffness="1e3"', "diameter"),
        ('stiffness="1e3" drag="1"', "drag"),
        ('mass="1" diameter="0.01" stiffness="1e3" segments="1"', "from 2 to 100 segments"),
        ('mass="1" diameter="0.01" stiffness="1e3" segments="4" seabed="0.1"', "below its 'seabed'"),
    ],
)
def test_a_wrong_line_is_refused(sphlume, attributes, said):
    line = f'<Mooring to="0.5, 0" {attributes}/>'
    body = f'<Body name="b" mass="1"><Box min="0.6, 0.2" max="0.8, 0.3"/>{line}</Body>'
    assert said in refusal(sphlume, body)
