"""What the edge of a level of spacing crosses stays in balance."""

import numpy as np
import pytest
from scipy.ndimage import median_filter

from harness import slow

WEIGHT = 1000 * 9.81


def top_speed(results):
    numbers = range(len(results.series("water")))
    return max(np.linalg.norm(results.frame("water", k)["u"], axis=1).max() for k in numbers)


def deep_tank(solid, region, end):
    return f"""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.6, 1.6"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="0.6, 1.8" open="top"/></Wall>
      {solid}<Refine spacing="0.01">{region}</Refine>
      <Probes every="0.01"><Force name="load" on="block"/><Force name="tank" on="tank"/></Probes>
      <Time end="{end}"/></Case>"""


BLOCK = '<Box min="0.2, 0.2" max="0.4, 0.4"/>'


@pytest.mark.parametrize(
    "region",
    [
        '<Box min="0.1, 0.4" max="0.6, 0.5"/>',
        '<Box min="0, 0" max="0.3, 0.5"/>',
        '<Sphere center="0.17, 0.43" radius="0.09"/>',
    ],
)
def test_a_deep_block_has_its_buoyancy_and_the_tank_its_weight(sphlume, region):
    probes = sphlume.run(deep_tank(f'<Wall name="block">{BLOCK}</Wall>', region, 0.05)).probes
    buoyancy = WEIGHT * 0.04
    assert probes["load.y"] == pytest.approx(buoyancy, rel=0.01)
    assert probes["load.x"] == pytest.approx(0, abs=0.01 * buoyancy)
    assert probes["load.moment"] == pytest.approx(0.3 * buoyancy, rel=0.01)
    assert probes["tank.y"] == pytest.approx(-WEIGHT * 0.96, rel=0.003)
    assert probes["tank.x"] == pytest.approx(0, abs=0.01 * buoyancy)


@pytest.mark.parametrize("seed", [1, slow(2), slow(3)])
def test_a_neutral_body_hovers_on_a_random_edge(sphlume, seed):
    x, y, radius = np.random.default_rng(seed).uniform([0.1, 0.1, 0.1], [0.3, 0.5, 0.15])
    region = f'<Sphere center="{x}, {y}" radius="{radius}"/>'
    bodies = sphlume.run(deep_tank(f'<Body name="block" density="1000">{BLOCK}</Body>', region, 0.3)).bodies
    assert np.hypot(bodies["block.x"] - 0.3, bodies["block.y"] - 0.3).max() < 5e-4
    assert abs(bodies["block.angle"]).max() < 0.005


@pytest.mark.slow
def test_a_joint_bears_its_true_force(sphlume):
    flap = f'<Body name="block" density="400">{BLOCK}<Hinge name="pin" at="0.3, 0.2"/></Body>'
    bodies = sphlume.run(deep_tank(flap, '<Box min="0.1, 0.1" max="0.5, 0.5"/>', 0.2)).bodies
    assert bodies["pin.force.y"][-5:] == pytest.approx(-0.6 * WEIGHT * 0.04, rel=0.02)


@pytest.mark.slow
def test_a_drop_that_is_half_refined_stays_at_rest(sphlume):
    results = sphlume.run("""<Case dims="2" spacing="1e-4" gravity="0, 0">
      <Fluid name="water" density="1000" viscosity="1e-5" surface_tension="0.072">
        <Sphere center="0, 0" radius="0.002"/>
      </Fluid>
      <Refine spacing="spacing / 2"><Box min="0, -0.004" max="0.004, 0.004"/></Refine>
      <Probes every="5e-4">
        <Pressure name="left" at="-0.001, 0"/><Pressure name="right" at="0.001, 0"/>
      </Probes>
      <Time end="0.05"/></Case>""")
    assert top_speed(results) < 0.005
    assert abs(results.totals["com.x"]).max() < 5e-5
    assert (results.probes["left"][-1], results.probes["right"][-1]) == pytest.approx((36, 36), rel=0.02)


@pytest.mark.parametrize("seed", [1, slow(2), slow(3)])
def test_still_water_stays_still_where_a_random_slope_crosses(sphlume, seed):
    foot, top, left = np.random.default_rng(seed).uniform([0, 0.2, 0.3], [0.2, 0.4, 0.45])
    results = sphlume.run(f"""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="1, 0.6"/></Fluid>
      <Wall name="tank">
        <Tank min="0, 0" max="1, 0.8" open="top"/><Polygon points="{foot}, 0; 1, 0; 1, {top}"/>
      </Wall>
      <Refine spacing="0.01"><Box min="{left}, 0" max="{left + 0.3}, 0.7"/></Refine>
      <Time end="0.6"/><Output every="0.1"/></Case>""")
    assert top_speed(results) < 0.01 * np.sqrt(9.81 * 0.6)
    kinetic, mass = results.totals["kinetic"][-1], results.totals["mass"][-1]
    assert np.sqrt(2 * kinetic / mass) < 0.001 * np.sqrt(9.81 * 0.6)


@pytest.mark.parametrize("seed", [2, slow(0), slow(5), slow(6)])
def test_still_water_stays_still_in_a_thin_region_round_a_random_hull(sphlume, seed):
    """A pump between the levels takes some seconds to show, and then stirs ten times as fast."""
    low, high = [0.4, 0.5, 0.1, 0.7, 0.95], [0.5, 0.7, 0.25, 0.9, 1.1]
    bow, fore, draught, aft, stern = np.random.default_rng(seed).uniform(low, high)
    totals = sphlume.run(f"""<Case dims="2" spacing="0.04">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, -0.6" max="1.6, 0"/></Fluid>
      <Wall name="tank"><Tank min="0, -0.6" max="1.6, 0.3" open="top"/></Wall>
      <Wall name="hull">
        <Polygon points="{bow}, 0.1; {fore}, {-draught}; {aft}, {-draught}; {stern}, 0.1"/>
      </Wall>
      <Refine spacing="0.02" around="hull"/>
      <Probes every="0.1"/><Time end="24"/></Case>""").totals
    late = totals["t"] > 12
    assert np.sqrt(2 * totals["kinetic"] / totals["mass"])[late].mean() < 0.001 * np.sqrt(9.81 * 0.6)


@pytest.mark.parametrize("seed", [0, 1, slow(2), slow(3), slow(4)])
def test_a_thin_jet_that_stagnates_at_an_edge_gives_a_plate_its_momentum(sphlume, seed):
    rows, distance, speed = np.random.default_rng(seed).uniform([3, 0.01, 1], [7, 0.07, 10])
    width, end = 0.01 * int(rows), 0.8 / speed
    probes = sphlume.run(f"""<Case dims="2" spacing="0.01" gravity="0, 0">
      <Fluid name="water" density="1000" viscosity="1e-6" velocity="0, {-speed}">
        <Box min="0, 0.02" max="{width}, 1.2"/>
      </Fluid>
      <Wall name="plate" slip="free"><Box min="-1.3, -0.05" max="1.3, 0"/></Wall>
      <Refine spacing="0.005" around="plate" distance="{distance if seed else 0}"/>
      <Probes every="{end / 400}"><Force name="load" on="plate"/></Probes>
      <Time end="{end}"/></Case>""").probes
    steady = probes["t"] > 0.4 * end
    assert -probes["load.y"][steady].mean() == pytest.approx(1000 * width * speed**2, rel=0.025)


@pytest.mark.parametrize("seed", [1, slow(2), slow(3)])
def test_the_first_wave_gives_no_jolt_to_a_random_hull(sphlume, seed):
    """Half a spacing of depth left over makes the two levels settle furthest apart in still water."""
    rng = np.random.default_rng(seed)
    spacing, (depth, draught) = 10 ** rng.uniform(-2, 0), rng.uniform([9.4, 1.5], [9.6, 2.5])
    period = 22 * np.sqrt(spacing / 9.81)

    def box(left, right, down):
        return f'min="{left * spacing}, 0, {-down * spacing}" max="{right * spacing}, 6 * dx, 5 * dx"'

    load = sphlume.run(f"""<Case dims="3" spacing="{spacing}">
      <Variables>
        <Variable name="dx" value="{spacing}"/><Variable name="depth" value="{depth} * dx"/>
      </Variables>
      <Fluid name="water" density="1000" viscosity="1e-6">
        <Box min="-20 * dx, 0, -depth" max="20 * dx, 6 * dx, 0"/>
      </Fluid>
      <Wall name="flume" slip="free"><Tank {box(-28, 20, depth)} open="top"/></Wall>
      <Wall name="paddle" slip="free">
        <Box {box(-23, -20, depth)}/><Waves height="2 * dx" period="{period}" depth="depth"/>
      </Wall>
      <Wall name="hull"><Box {box(-5, 5, draught)}/></Wall><Refine spacing="spacing / 2" around="hull"/>
      <Probes every="{period / 240}"><Force name="load" on="hull"/></Probes>
      <Time end="{2.2 * period}"/></Case>""").probes["load.z"][120:]
    buoyancy = WEIGHT * 60 * draught * spacing**3
    assert np.ptp(load) > 0.2 * buoyancy
    assert abs(load - median_filter(load, 9, mode="nearest")).max() < 0.04 * buoyancy
