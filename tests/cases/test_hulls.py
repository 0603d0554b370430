"""Hollow bodies that stand in water start dry, and vessels that are filled on purpose start full."""

import re

import numpy as np
import pytest

from sphlume import read

from harness import slow
from results import mpirun

SEA = '<Box min="0, 0" max="1, 0.4"/>'
# Each has an inside of 0.2 m by 0.1 m under the sea's surface.
HULLS = {
    "tank": '<Tank min="0.4, 0.3" max="0.6, 0.5" open="top"/>',
    "closed": '<Tank min="0.4, 0.15" max="0.6, 0.25"/>',
    "dug out": '<Box min="0.34, 0.24" max="0.66, 0.5"/>'
    '<Subtract><Box min="0.4, 0.3" max="0.6, 1"/></Subtract>',
    "plates": '<Box min="0.4, 0.299" max="0.6, 0.3"/><Box min="0.399, 0.299" max="0.4, 0.5"/>'
    '<Box min="0.6, 0.299" max="0.601, 0.5"/>',
}
INSIDE = 0.02


def case_of(hull=HULLS["tank"], water=SEA, mass=60, holder="Body", more=""):
    weight = f'mass="{mass}"' if holder == "Body" else ""
    return f"""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000">{water}</Fluid>{more}
      <Wall name="basin"><Tank min="0, 0" max="1, 0.8" open="top"/></Wall>
      <{holder} name="boat" {weight}>{hull}</{holder}>
      <Time steps="0"/></Case>"""


def volume_in(printed, name="water"):
    return float(re.search(rf"Fluid {name}: (\S+) m\^", printed)[1])


def sea_round(sphlume, hull):
    return volume_in(sphlume.check(case_of(hull, '<Fill level="0.4" at="0.1, 0.1"/>')))


@pytest.mark.parametrize("water", [SEA, '<Fill level="0.4"/>'], ids=["box", "fill"])
@pytest.mark.parametrize("kind", HULLS)
def test_a_hull_that_stands_in_water_starts_dry(sphlume, kind, water):
    printed = sphlume.check(case_of(HULLS[kind], water))
    assert volume_in(printed) == pytest.approx(sea_round(sphlume, HULLS[kind]), abs=INSIDE / 20)
    assert "kept out of its hollow" in printed and "starts dry" not in printed


def test_the_pressure_is_that_of_the_sea_under_a_dry_hull_and_of_its_own_depth_in_one(sphlume):
    results = sphlume.run(case_of(water=SEA + '<Box min="0.4, 0.3" max="0.6, 0.36"/>'))
    water = results.frame("water", 0)
    x, y = water["r"].T[:2]
    is_aboard = (abs(x - 0.5) < 0.1) & (y > 0.3)
    assert is_aboard.sum() == 10 * 3
    assert water["p"] == pytest.approx(9810 * (np.where(is_aboard, 0.36, 0.4) - y), abs=50)


@pytest.mark.parametrize(
    ("hull", "water", "more"),
    [
        (HULLS["tank"], SEA + '<Fill level="0.4" at="0.5, 0.35"/>', INSIDE),
        (HULLS["tank"], SEA + '<Box min="0.37, 0.27" max="0.63, 0.4"/>', INSIDE),
        ('<Tank min="0.4, 0.2" max="0.6, 0.3" open="top"/>', SEA, 0),
        ('<Tank min="0.4, 0.3" max="0.6, 0.5" open="bottom"/>', SEA, 0),
    ],
    ids=["by a fill", "by a box", "sunk", "open below"],
)
def test_a_hull_is_full_if_it_has_its_own_water_or_the_sea_can_run_in(sphlume, hull, water, more):
    printed = sphlume.check(case_of(hull, water, mass=45))
    assert volume_in(printed) == pytest.approx(sea_round(sphlume, hull) + more, abs=INSIDE / 20)
    assert "case.xml:4" not in printed


@pytest.mark.parametrize("water", ['<Box min="0.38, 0.28" max="0.62, 0.4"/>', '<Fill level="0.4"/>'])
def test_a_free_vessel_with_no_water_round_it_is_full(sphlume, water):
    case = re.sub("<Wall.*</Wall>", "", case_of(water=water))
    assert volume_in(sphlume.check(case)) == pytest.approx(INSIDE, rel=0.01)


def test_a_hull_that_would_be_in_balance_if_flooded_is_warned_of(sphlume):
    assert re.search("case.xml:4: 'boat' starts dry.* <Fill> with 'at'", sphlume.check(case_of(mass=45)))


def test_a_vessel_of_walls_stays_full_with_a_warning_unless_a_fill_says_which(sphlume):
    printed = sphlume.check(case_of(holder="Wall"))
    assert re.search("case.xml:4: 'boat' stands in 'water'.* starts full.* <Fill>", printed)
    filled = sphlume.check(case_of(water='<Fill level="0.4"/>', holder="Wall"))
    assert "case.xml:4" not in filled
    assert volume_in(printed) == pytest.approx(volume_in(filled), abs=INSIDE / 20)


def test_air_takes_the_place_of_the_water_if_its_shape_reaches_there(sphlume):
    air = '<Fluid name="air" density="1.2"><Box min="0, {}" max="1, 0.8"/></Fluid>'
    above, all_round = (sphlume.check(case_of(more=air.format(bottom))) for bottom in (0.4, 0))
    assert "lighter fluid" in above and "lighter fluid" not in all_round
    assert volume_in(all_round, "air") - volume_in(above, "air") == pytest.approx(INSIDE, rel=0.05)
    assert volume_in(above) - volume_in(all_round) == pytest.approx(INSIDE, rel=0.05)


@pytest.mark.parametrize("ranks", [1, 2])
def test_copies_of_a_round_hull_are_dry_where_y_is_up(sphlume, ranks):
    sphlume.write("places.csv", "x\n0\n0.8\n")
    sphlume.launcher = mpirun(ranks) if ranks > 1 else []
    printed = sphlume.check("""<Case dims="3" spacing="0.05" gravity="0, -9.81, 0">
      <Fluid name="water" density="1000"><Box min="0, 0, 0" max="1.6, 0.5, 0.8"/></Fluid>
      <Body name="bowl" mass="60"><Sphere center="0.4, 0.5, 0.4" radius="0.3"/><Copies file="places.csv"/>
        <Subtract><Sphere center="0.4, 0.5, 0.4" radius="0.22"/>
          <Box min="0, 0.6, 0" max="1, 1, 1"/></Subtract>
      </Body><Time steps="0"/></Case>""")
    assert volume_in(printed) == pytest.approx(0.64 - 4 / 3 * np.pi * 0.3**3, abs=0.002)


def test_a_section_of_a_hull_that_spans_a_period_is_dry(sphlume):
    printed = sphlume.check("""<Case dims="3" spacing="0.02"><Periodic axis="y" min="0" max="0.2"/>
      <Fluid name="water" density="1000"><Box min="0, 0, 0" max="0.6, 0.2, 0.3"/></Fluid>
      <Body name="boat" mass="6"><Box min="0.14, 0, 0.2" max="0.46, 0.2, 0.4"/>
        <Subtract><Box min="0.2, -1, 0.24" max="0.4, 1, 1"/></Subtract>
      </Body><Time steps="0"/></Case>""")
    assert volume_in(printed) == pytest.approx(0.2 * (0.18 - 0.032), rel=0.002)


def barge(sphlume, body='mass="117"', mesh='scale="0.001"', more="", time='<Time steps="1"/>'):
    """A raked barge, 1.2 m long, in a file in millimetres. It floats at a draught of 0.12 m."""
    outline = [(150, -120), (1050, -120), (1200, 120), (0, 120)]
    vertices = "".join(f"v {x} {y} {z}\n" for y in (-240, 240) for x, z in outline)
    sides = "".join(f"f {k + 1} {k + 5} {(k + 1) % 4 + 5} {(k + 1) % 4 + 1}\n" for k in range(4))
    sphlume.write("barge.obj", f"{vertices}f 1 2 3 4\nf 8 7 6 5\n{sides}")
    return f"""<Case dims="2" spacing="0.04">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="-1, -0.6" max="2.2, 0"/></Fluid>
      <Wall name="tank"><Tank min="-1, -0.6" max="2.2, 0.3" open="top"/></Wall>
      <Body name="hull" {body}><Mesh file="barge.obj" {mesh} plane="y=0"/></Body>
      {more}{time}</Case>"""


@pytest.mark.parametrize("more", ["", slow('<Refine spacing="0.02" around="hull" distance="0.1"/>')])
def test_a_hull_in_still_water_does_not_propel_itself_with_the_correction_for_waves(sphlume, more):
    case = barge(sphlume, more=f'<Model correction="1"/>{more}', time='<Time end="8"/>')
    results = sphlume.run(case)
    assert np.abs(results.bodies["hull.x"] - 0.6).max() < 0.004
    speed = np.sqrt(2 * results.totals["kinetic"] / results.totals["mass"])
    assert speed.max() < 0.003 * np.sqrt(9.81 * 0.6)


def test_a_hull_in_millimetres_is_refused_with_its_length(sphlume):
    said = sphlume.check(barge(sphlume, mesh=""), status=2)
    assert all(words in said for words in ("case.xml:4", "1200 m long", 'scale="0.001"'))


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ('inertia="0.3"', "radius of gyration of 0.0506"),
        ('center="600, 10"', "from the middle of its shapes"),
    ],
)
def test_figures_of_a_data_sheet_in_the_wrong_unit_are_warned_of(sphlume, attributes, words):
    assert words not in sphlume.check(barge(sphlume, 'mass="117" center="0.6, 0.01" inertia="10.5"'))
    assert words in sphlume.check(barge(sphlume, f'mass="117" {attributes}'))


def test_the_large_faces_of_a_hull_are_subdivided_for_a_map_of_its_pressure(sphlume):
    loads = '<Loads on="hull" every="0.1" subdivide="true"/>'
    faces = (
        read(sphlume.run(barge(sphlume, more=loads, time='<Time end="0.5"/>')).folder).loads("hull")[-1].faces
    )
    assert faces["area"].max() < 2 * 0.04
    assert faces["area"].sum() == pytest.approx(0.9 + 1.2 + 2 * np.hypot(0.15, 0.24), rel=1e-4)
    depth = np.maximum(-faces["r.y"], 0)
    assert faces["pressure"].to_numpy() == pytest.approx(9810 * depth, abs=0.1 * 9810 * 0.12)
