"""Where shapes put their particles."""

import os

import numpy as np
import pytest

import meshes
from harness import assert_same_bits


def start(sphlume, sets, dims=2, status=0):
    case = f'<Case dims="{dims}" spacing="0.02"><Model preset="none"/>{sets}<Time steps="0"/></Case>'
    return sphlume.run(case, status=status)


def water(shapes):
    return f'<Fluid name="water" density="1000">{shapes}</Fluid>'


def test_a_box_gets_evenly_spread_layers_and_its_true_mass(sphlume):
    results = start(sphlume, water('<Box min="0.1, 0" max="0.35, 0.105"/>'))
    r = results.frame("water")["r"]
    assert np.unique(r[:, 0]) == pytest.approx(0.1 + (np.arange(13) + 0.5) * 0.25 / 13)
    assert np.unique(r[:, 1]) == pytest.approx((np.arange(5) + 0.5) * 0.021)
    assert results.totals["mass"][0] == pytest.approx(1000 * 0.25 * 0.105)


def test_a_region_less_a_hole_has_its_true_mass(sphlume):
    disc = '<Region min="-0.3, -0.3" max="0.3, 0.3" where="0.3 > length(r)"/>'
    results = start(sphlume, water(disc + '<Subtract><Box min="0, 0" max="0.11, 0.13"/></Subtract>'))
    assert results.totals["mass"][0] == pytest.approx(1000 * (np.pi * 0.09 - 0.11 * 0.13), rel=2e-3)


def test_a_solid_displaces_fluid_in_either_order(sphlume):
    sets = [
        water('<Box min="0, 0" max="1, 0.4"/>'),
        '<Wall name="w"><Box min="0.4, 0" max="0.6, 0.2"/></Wall>',
    ]
    for order in (sets, sets[::-1]):
        totals = start(sphlume, "".join(order)).totals
        assert (totals["particles"][0], totals["mass"][0]) == pytest.approx((900, 360))


def test_a_tank_stands_outside_its_inner_faces_and_may_be_open(sphlume):
    r = start(sphlume, '<Wall name="w"><Tank min="0, 0" max="1, 0.4" open="top"/></Wall>').frame("w")["r"]
    assert len(r) == 58 * 24 - 50 * 20
    assert (*r.min(axis=0)[:2], *r.max(axis=0)[:2]) == pytest.approx((-0.07, -0.07, 1.07, 0.39))


def assert_holds(results, volume, centre):
    totals = results.totals
    assert totals["mass"][0] == pytest.approx(1000 * volume, rel=3e-3)
    assert [totals[f"com.{axis}"][0] for axis in "xyz"[: len(centre)]] == pytest.approx(centre, abs=1e-3)


@pytest.mark.parametrize(
    ("shape", "volume", "centre"),
    [
        ('<Sphere center="1, 2" radius="0.21"/>', np.pi * 0.21**2, (1, 2)),
        ('<Polygon points="0, 0; 0.6, 0; 0, 0.3"/>', 0.09, (0.2, 0.1)),
        ('<Box min="0, 0" max="0.4, 0.2" rotate="90 * deg" translate="1, 0"/>', 0.08, (0.9, 0.2)),
        ('<Sphere center="0, 1, 2" radius="0.15"/>', 4 / 3 * np.pi * 0.15**3, (0, 1, 2)),
        ('<Cylinder from="0, 0, 0" to="0.1, 0.2, 0.2" radius="0.1"/>', np.pi * 0.003, (0.05, 0.1, 0.1)),
        ('<Polygon points="0, 0; 0.6, 0; 0, 0.3" min="1" max="1.2"/>', 0.018, (0.2, 1.1, 0.1)),
        (
            '<Box min="0, 0, 0" max="0.4, 0.2, 0.1" rotate="pi / 2" axis="y" about="0.4, 0, 0"/>',
            0.008,
            (0.45, 0.1, 0.2),
        ),
    ],
)
def test_each_shape_has_its_true_volume_and_centre(sphlume, shape, volume, centre):
    assert_holds(start(sphlume, water(shape), len(centre)), volume, centre)


@pytest.mark.parametrize("name", ["binary.stl", "text.STL", "text.obj", "text.ply"])
def test_a_mesh_in_any_format_is_scaled_and_moved(sphlume, name):
    triangles = meshes.sphere(2)
    if name == "binary.stl":
        meshes.write_stl(sphlume.folder / name, triangles)
    else:
        sphlume.write(name, meshes.as_text(name[-3:].lower(), triangles))
    results = start(sphlume, water(f'<Mesh file="{name}" scale="0.15" translate="1, 0, 0"/>'), 3)
    assert_holds(results, 0.15**3 * meshes.volume_round_origin(triangles), (1, 0, 0))


def test_one_line_fills_a_hollow_vessel_to_a_level(sphlume):
    meshes.write_stl(sphlume.folder / "ball.stl", meshes.sphere(5))
    for shape in ('Sphere center="0, 0, 0" radius="0.2"', 'Mesh file="ball.stl" scale="0.2"'):
        results = start(
            sphlume, f'<Wall name="w"><{shape} hollow="true"/></Wall>' + water('<Fill level="0"/>'), 3
        )
        assert_holds(results, 2 / 3 * np.pi * 0.2**3, (0, 0, -0.075))
        assert np.linalg.norm(results.frame("w")["r"], axis=1).min() > 0.199


def test_a_fill_stops_at_a_plate_and_must_be_held(sphlume):
    walls = """<Wall name="w"><Tank min="0, 0" max="1, 0.4" open="top"/>
      <Box min="0.399, 0" max="0.401, 0.3"/></Wall>"""
    assert_holds(start(sphlume, walls + water('<Fill level="0.2" at="0.1, 0.1"/>')), 0.0798, (0.2, 0.1))
    start(sphlume, walls + water('<Fill level="0.5"/>'), status=2)
    assert "the walls hold no water up to this level" in sphlume.printed


def test_hollow_shapes_that_overlap_make_one_vessel(sphlume):
    capsule = """<Wall name="w"><Cylinder from="0, 0, 0" to="0.6, 0, 0" radius="0.2" hollow="true"/>
      <Sphere center="0, 0, 0" radius="0.2" hollow="true"/>
      <Sphere center="0.6, 0, 0" radius="0.2" hollow="true"/></Wall>"""
    results = start(sphlume, capsule + water('<Fill level="0" at="-0.1, 0, -0.05"/>'), 3)
    assert_holds(results, (np.pi * 0.2**2 * 0.6 + 4 / 3 * np.pi * 0.2**3) / 2, (0.3, 0))


def test_tanks_that_overlap_join_but_a_cup_in_a_tank_keeps_its_walls(sphlume):
    tank = '<Wall name="w"><Tank min="0, 0" max="1, 0.4" open="top"/>{}</Wall>'
    sump = tank.format('<Tank min="0.8, -0.2" max="1.2, 0.1"/>') + water('<Fill level="0.2" at="0.1, 0.1"/>')
    assert start(sphlume, sump).totals["mass"][0] == pytest.approx(1000 * (0.2 + 0.12 - 0.02), rel=3e-3)
    cup = tank.format('<Tank min="0.4, 0.1" max="0.6, 0.6" open="top"/>')
    assert_holds(start(sphlume, cup + water('<Fill level="0.3" at="0.5, 0.2"/>')), 0.04, (0.5, 0.2))


MANY_BLOCKS = """<Case dims="2" spacing="0.002" precision="double">
  <Model preset="none"/>
  <Variables><Field name="known" type="vec"/>{fields}</Variables>
  <Fluid name="water" density="1000">
    <Region min="0, 0" max="3, 0.1" where="0.08 + 0.01 * sin(9 * r.x) > r.y"/>
  </Fluid>
  <Wall name="bed"><Polygon points="0, 0; 3, 0; 3, 0.03"/></Wall>
  <Initial on="all">known = vec(cell.depth + cell.inset, cell.volume + cell.area);</Initial>
  <Time steps="0"/>
  <Output fields="known{written}"/>
</Case>"""


def test_the_particles_do_not_depend_on_the_number_of_cores(sphlume):
    case = MANY_BLOCKS.format(fields="", written="")
    on_all = sphlume.run(case)
    sphlume.launcher = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    on_one = sphlume.run(case)
    for name in ("water", "bed"):
        assert_same_bits(on_all.frame(name), on_one.frame(name))


def test_a_first_value_may_differ_in_one_particle_of_many(sphlume):
    case = MANY_BLOCKS.format(fields='<Field name="mark" value="id == 40001 ? 2 : 1"/>', written=", mark")
    frame = sphlume.run(case).frame("water")
    assert frame["mark"].max() == 2
    assert (frame["mark"] == 1 + (frame["id"] == 40001)).all()


def test_the_first_particle_whose_value_is_no_number_is_named(sphlume):
    case = MANY_BLOCKS.format(fields='<Field name="root" value="floor(sqrt(0.06 - r.y))"/>', written="")
    assert "'root' starts as no number at (0.001, 0.061)" in sphlume.check(case, status=2)
