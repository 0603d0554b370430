"""Bodies that lie on each other, or on the bed, in water."""

import numpy as np
import pytest

from harness import slow

WEIGHT = 1000 * 9.81


@pytest.mark.parametrize(
    ("seed", "scale", "density", "depth"), [(1, 1, 600, 1.7), (2, 20, 300, 3), slow(3, 4, 7800, 5)]
)
def test_blocks_that_are_poured_into_water_come_to_rest(sphlume, seed, scale, density, depth):
    """Drops that are pinched between them must make no energy."""
    side, random = 0.06 * scale, np.random.default_rng(seed)
    rows = [(1.5 * (k % 4 + 0.4 * (k // 4 % 2)) * side, 1.5 * (k // 4) * side) for k in range(24)]
    sphlume.write(
        "places.csv", "x,y,angle\n" + "".join(f"{x},{y},{random.uniform(0, 1.5)}\n" for x, y in rows)
    )
    results = sphlume.run(f"""<Case dims="2" spacing="{side / 6}">
      <Fluid name="water" density="1000" viscosity="1e-6">
        <Box min="0, 0" max="{7 * side}, {depth * side}"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="{7 * side}, {22 * side}"/></Wall>
      <Body name="block" density="{density}">
        <Box min="{0.4 * side}, {12 * side}" max="{1.4 * side}, {13 * side}"/>
        <Copies file="places.csv"/></Body>
      <Probes every="{0.01 * scale**0.5}"/><Time end="{1.6 * scale**0.5}"/></Case>""")
    velocities = np.array([values[-30:] for name, values in results.bodies.items() if ".velocity" in name])
    # A block may still topple now and then.
    assert np.median(np.abs(velocities)) < 0.05 * np.sqrt(9.81 * side)
    assert {warning["kind"] for warning in results.summary["warnings"]} <= {"resolution"}


def sunk(sphlume, body, places, width, end):
    """The mean lift in the last fifth of the time, and the table of the bodies."""
    sphlume.write("places.csv", "x,y\n" + "".join(f"{x},{y}\n" for x, y in places))
    results = sphlume.run(f"""<Case dims="2" spacing="0.01">
      <Fluid name="water" density="1000" viscosity="1e-6"><Fill level="0.3"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="{width}, 0.5"/></Wall>
      <Body name="stone" density="2500" friction="0.6">{body}<Copies file="places.csv"/></Body>
      <Probes every="0.01"><Force name="lift" on="stone"/></Probes><Time end="{end}"/></Case>""")
    return results.probes["lift.y"][results.probes["t"] > 0.8 * end].mean(), results.bodies


def test_blocks_inside_a_stack_have_their_uplift_though_no_particle_touches_them(sphlume):
    places = [(0.06 * (k % 4), 0.06 * (k // 4)) for k in range(12)]
    lift, _ = sunk(sphlume, '<Box min="0.08, 0" max="0.14, 0.06"/>', places, 0.4, 1)
    assert lift == pytest.approx(12 * 0.06**2 * WEIGHT, rel=0.05)


def test_a_block_that_has_sunk_onto_particles_holds_by_its_friction(sphlume):
    """It is pushed with a quarter of what its friction can hold."""
    body = (
        '<Box min="0.1, 0.05" max="0.22, 0.11"/><Load force="t > 0.6 ? 0.15 * 1500 * 9.81 * 0.0072 : 0, 0"/>'
    )
    lift, bodies = sunk(sphlume, body, [(0, 0)], 0.4, 1.2)
    assert np.ptp(bodies["stone_1.x"][60:]) < 0.001
    assert lift == pytest.approx(0.0072 * WEIGHT, rel=0.2)


def test_the_pores_of_a_pile_of_discs_come_to_the_pressure_of_the_water_outside(sphlume):
    places = [(0.09 * (k % 3) + 0.03 * (k // 3 % 2), 0.085 * (k // 3)) for k in range(6)]
    lift, _ = sunk(sphlume, '<Sphere center="0.05, 0.06" radius="0.04"/>', places, 0.31, 3)
    assert lift == pytest.approx(6 * np.pi * 0.04**2 * WEIGHT, rel=0.1)
