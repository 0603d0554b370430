"""Hollow bodies that stand in water start dry, and vessels that are filled on purpose start full."""

import re

import numpy as np
import pytest

from sphlume import read

import meshes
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


@pytest.mark.parametrize("kind", ["mesh", "subtracted", "open"])
@pytest.mark.parametrize("seed", range(6))
def test_a_hollow_of_about_a_spacing_is_dry_wherever_it_lies_on_the_lattice(sphlume, kind, seed):
    """A sealed double bottom with a thin skin, or the inside of a shallow boat of plates."""
    rng = np.random.default_rng(seed)
    keel, skin, gap = 0.02 * rng.uniform([14, 0.2, 0.6], [15, 1.5, 1.4])
    if kind == "open":
        keel, skin, gap = 0.4 - gap, 1e-4, 1
    inner = [0.3 + skin, keel + skin], [0.7 - skin, keel + skin + gap]
    hull = f'<Box min="0.3, {keel}" max="0.7, 0.5"/>'
    hull += '<Subtract><Box min="{}, {}" max="{}, {}"/></Subtract>'.format(*np.ravel(inner))
    if kind == "mesh":
        boxes = meshes.box([0.3, keel, -1], [0.7, 0.5, 1]), meshes.box([*inner[0], -0.5], [*inner[1], 0.5])
        sphlume.write("hull.obj", meshes.as_text("obj", np.concatenate(boxes)))
        hull = '<Mesh file="hull.obj" plane="z=0"/>'
    printed = sphlume.check(case_of(hull, mass=400 * (0.4 - keel)))
    assert volume_in(printed) == pytest.approx(0.4 - 0.4 * (0.4 - keel), abs=0.1 * 0.4 * 0.02)
    assert "kept out of its hollow" in printed and "starts" not in printed


def test_a_narrow_channel_through_a_hull_is_no_sealed_void(sphlume):
    hull = '<Box min="0.3, 0.2" max="0.7, 0.5"/><Subtract><Box min="0.4, 0.3" max="0.8, 0.316"/></Subtract>'
    printed = sphlume.check(case_of(hull, mass=75))
    assert volume_in(printed) == pytest.approx(0.32 + 0.3 * 0.016, abs=0.001) and "hollow" not in printed


@pytest.mark.parametrize(
    ("mass", "words"),
    [
        (80, None),
        (40, "0.1 m deeper than that, and will rise"),
        (100, "0.05 m higher than that, and will drop"),
    ],
)
def test_check_says_if_a_hull_does_not_start_at_its_draught(sphlume, mass, words):
    printed = sphlume.check(case_of('<Box min="0.3, 0.2" max="0.7, 0.5"/>', mass=mass))
    assert f"It starts {words}" in printed if words else "It starts" not in printed


def test_an_open_hull_of_thin_plates_with_sharp_corners_floats(sphlume):
    """A wedge in plan, whose plates are thinner than the grid on which `check` floats it."""

    def plan(inset):
        return "; ".join(f"{x}, {y}" for x, y in [(inset, inset - 1), (5 - 5 * inset, 0), (inset, 1 - inset)])

    printed = sphlume.check(f"""<Case dims="3" spacing="0.25">
      <Fluid name="water" density="1000"><Box min="7, 0, 0" max="8, 1, 1"/></Fluid>
      <Body name="boat" mass="3000"><Polygon points="{plan(0)}" along="z" min="0" max="1"/>
        <Subtract><Polygon points="{plan(0.005)}" along="z" min="0.003" max="2"/></Subtract>
      </Body><Time steps="0"/></Case>""")
    assert float(re.search(r"draught (\S+) m", printed)[1]) == pytest.approx(0.6, rel=0.02)


def test_the_thin_floor_that_one_prism_leaves_in_another_holds_water(sphlume):
    results = sphlume.run("""<Case dims="3" spacing="0.05">
      <Fluid name="water" density="1000"><Box min="0, 0, 0" max="0.4, 0.4, 0.2"/></Fluid>
      <Wall name="cup">
        <Polygon points="-0.2, -0.2; 0.6, -0.2; 0.6, 0.6; -0.2, 0.6" along="z" min="-0.002" max="0.4"/>
        <Subtract><Polygon points="0, 0; 0.4, 0; 0.4, 0.4; 0, 0.4" along="z" min="0" max="1"/></Subtract>
      </Wall><Time end="0.3"/></Case>""")
    heights = results.frame("water")["r"][:, 2]
    assert len(heights) == 8 * 8 * 4 and heights.min() > 0
    assert heights.mean() == pytest.approx(0.1, abs=0.005)


@pytest.mark.parametrize("sides", [[0, 1, 2, 3, 4, 5], [0, 1, 3, 4, 5], [0, 1, 3, 4]], ids=str)
def test_half_a_hull_is_mirrored_and_a_capped_deck_bears_its_load(sphlume, sides):
    """It may be open in its centreplane, and at its deck, which is 0.2 m under water."""
    half = meshes.box([0.2, 0, 0.2], [0.6, 0.2, 0.4]).reshape(6, 2, 3, 3)[sides]
    sphlume.write("half.obj", meshes.as_text("obj", half.reshape(-1, 3, 3)))
    case = """<Case dims="3" spacing="0.05">
      <Fluid name="water" density="1000"><Box min="0, -0.4, 0" max="0.8, 0.4, 0.6"/></Fluid>
      <Wall name="tank"><Tank min="0, -0.4, 0" max="0.8, 0.4, 0.7" open="top"/></Wall>
      <Body name="hull" mass="32"><Mesh file="half.obj" mirror="y"/></Body>
      <Loads on="hull" every="1" subdivide="true"/><Time steps="0"/></Case>"""
    (loads,) = read(sphlume.run(case).folder).loads("hull")
    deck = loads.faces[loads.faces["normal.z"] > 0.9]
    assert (loads.faces["area"].sum(), deck["area"].sum()) == pytest.approx((0.64, 0.16), rel=1e-4)
    assert np.average(deck["pressure"], weights=deck["area"]) == pytest.approx(9810 * 0.2, rel=0.03)
    assert loads.nodes["force.z"].sum() == pytest.approx(9810 * 0.032, rel=0.03)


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


def test_a_wall_from_a_mesh_with_a_sealed_cavity_is_warned_of(sphlume):
    outer, inner = (meshes.box([0.3 + e, -1 + e, 0.1 + e], [0.7 - e, 1 - e, 0.38 - e]) for e in (0, 0.08))
    sphlume.write("caisson.obj", meshes.as_text("obj", np.concatenate([outer, inner[:, ::-1]])))
    printed = sphlume.check(case_of('<Mesh file="caisson.obj" plane="y=0"/>', holder="Wall"))
    assert re.search("case.xml:4: 'boat' stands in 'water'.* starts full", printed)


def test_the_faces_that_a_subtracted_mesh_leaves_bear_their_load(sphlume):
    """A recess in the bottom, whose roof is 0.1 m under water."""
    sphlume.write("recess.obj", meshes.as_text("obj", meshes.box([0.4, -1, 0.1], [0.6, 1, 0.3])))
    hull = '<Box min="0.3, 0.2" max="0.7, 0.5"/><Subtract><Mesh file="recess.obj" plane="y=0"/></Subtract>'
    case = case_of(hull, more='<Loads on="boat" every="1" subdivide="true"/>')
    (loads,) = read(sphlume.run(case).folder).loads("boat")
    roof = loads.faces[(loads.faces["normal.y"] < -0.9) & (loads.faces["r.y"] > 0.25)]
    assert roof["area"].sum() == pytest.approx(0.2, abs=0.02)
    assert np.average(roof["pressure"], weights=roof["area"]) == pytest.approx(9810 * 0.1, rel=0.03)
    assert loads.nodes["force.y"].sum() == pytest.approx(9810 * 0.06, rel=0.03)
