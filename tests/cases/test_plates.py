"""Plates that are curved, have corners, or move a little."""

import numpy as np
import pytest

from test_loads import WEIGHT, speeds


def pool_case(solid, probes, level=0.5, end=1, margin=0):
    return f"""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6"><Fill level="{level}" at="0.05, 0.05"/></Fluid>
      <Wall name="tank"><Tank min="{-margin}, 0" max="{1.2 + margin}, {level + 0.2}"/></Wall>
      <Wall name="it">{solid}</Wall>
      <Probes every="0.005"><Force name="load" on="it"/>{probes}</Probes><Time end="{end}"/></Case>"""


def test_a_dry_hull_and_a_dry_pipe_have_their_buoyancy_and_their_pressures(sphlume):
    solids = """<Box min="0.2, 0.3" max="0.6, 0.301"/><Box min="0.2, 0.3" max="0.201, 0.6"/>
      <Box min="0.599, 0.3" max="0.6, 0.6"/>
      <Sphere center="0.9, 0.25" radius="0.12"/>
      <Subtract><Sphere center="0.9, 0.25" radius="0.115"/></Subtract>"""
    sensors = """<Pressure name="keel" at="0.4, 0.3"/><Pressure name="bilge" at="0.21, 0.31"/>
      <Pressure name="crown" at="0.9, 0.37"/><Pressure name="invert" at="0.9, 0.13" diameter="0.08"/>"""
    probes = sphlume.run(pool_case(solids, sensors)).probes
    assert probes["load.y"][40:] == pytest.approx(WEIGHT * (0.08 + np.pi * 0.12**2), rel=0.02)
    for name, depth in {"keel": 0.2, "crown": 0.13, "invert": 0.37}.items():
        assert probes[name] == pytest.approx(WEIGHT * depth, rel=0.03), name
    assert not probes["bilge"].any()


def test_a_plate_that_moves_by_less_than_a_spacing_has_its_added_mass(sphlume):
    plate = """<Box min="0.5999, 0.26" max="0.6001, 0.74"/>
      <Motion translate="0.004 * (1 - cos(10 * t)), 0"/>"""
    probes = sphlume.run(pool_case(plate, "", level=1, end=0.4 * np.pi, margin=0.4)).probes
    force = -2 * (probes["load.x"] * np.cos(10 * probes["t"]))[:-1].mean()
    # That of a strip in open water. The floor adds about as much as the free surface takes.
    assert force == pytest.approx(1000 * np.pi * 0.24**2 * 0.4, rel=0.2)


def test_a_curved_gate_is_tight_where_it_meets_the_floor_at_a_slant(sphlume):
    gate = """<Sphere center="1.2, 0.48" radius="0.8"/><Subtract><Sphere center="1.2, 0.48" radius="0.7976"/>
      <Box min="0.72, -1" max="3, 2"/><Box min="0, 0.76" max="3, 2"/>
      <Box min="0, -1" max="3, 0"/></Subtract>"""
    results = sphlume.run(pool_case(gate, "", level=0.64))
    water = results.frame("water")
    assert np.linalg.norm(water["r"][:, :2] - [1.2, 0.48], axis=1).min() > 0.7976
    assert np.median(speeds(water)) < 0.01 * np.sqrt(9.81 * 0.64)
    assert results.probes["load.x"][50:].mean() == pytest.approx(WEIGHT * 0.64**2 / 2, rel=0.03)


def test_a_fill_leaves_a_sharp_keel_of_plates_dry(sphlume):
    side = '<Box min="0.6, 0.25" max="0.6001, 0.68" rotate="{} * deg" about="0.6, 0.25"/>'
    results = sphlume.run(pool_case(side.format(30) + side.format(-30), ""))
    x, y = results.frame("water", 0)["r"][:, :2].T
    assert not (abs(x - 0.6) < (y - 0.25) * np.tan(np.pi / 6)).any()
    assert results.probes["load.y"][100:].mean() == pytest.approx(
        WEIGHT * 0.25**2 * np.tan(np.pi / 6), rel=0.03
    )


@pytest.mark.parametrize("thickness", [0.9, 1, 1.1, 1.25, 1.3])
@pytest.mark.parametrize("is_round", [False, True], ids=["box", "pipe"])
def test_a_shell_of_about_a_spacing_has_its_buoyancy(sphlume, is_round, thickness):
    wall = 0.02 * thickness
    if is_round:
        outer, inner = (f'<Sphere center="0.6, 0.3" radius="{0.16 - w}"/>' for w in (0, wall))
    else:
        outer, inner = (
            f'<Box min="{0.3 + w:g}, {0.2 + w:g}" max="{0.9 - w:g}, {0.4 - w:g}"/>' for w in (0, wall)
        )
    probes = sphlume.run(pool_case(f"{outer}<Subtract>{inner}</Subtract>", "", level=0.6, end=0.2)).probes
    volume = np.pi * 0.16**2 if is_round else 0.6 * 0.2
    assert probes["load.y"][20:].mean() == pytest.approx(WEIGHT * volume, rel=0.02)
    assert probes["load.x"][20:].mean() == pytest.approx(0, abs=0.01 * WEIGHT * volume)
