"""Walls of every thickness, on cases with a known answer. Each file in walls/ gives its own."""

from pathlib import Path

import numpy as np
import pytest

from harness import slow

CASES = Path(__file__).parent / "walls"
WEIGHT = 1000 * 9.81


def speeds(frame):
    return np.linalg.norm(frame["u"], axis=1)


def energy_gain(results):
    """The most that the fluid's energy ever rises, over what it starts with."""
    energy = results.totals["kinetic"] + results.totals["potential"]
    return (energy.max() - energy[0]) / energy[0]


@pytest.mark.parametrize("viscosity", ["stress", "monaghan"])
def test_a_viscometer_has_the_same_true_torque_on_its_rotor_and_its_cup(sphlume, viscosity):
    case = (CASES / "couette.xml").read_text().replace("<Time", f'<Model viscosity="{viscosity}"/><Time')
    probes = sphlume.run(case).probes
    assert (-probes["rotor.moment"][-1], probes["cup.moment"][-1]) == pytest.approx([0.01508] * 2, rel=0.03)
    assert probes["u.y"][-1] == pytest.approx(0.01167, rel=0.03)


@pytest.mark.slow
def test_a_fluid_that_thins_with_shear_has_its_true_torque(sphlume):
    probes = sphlume.run(CASES / "power_law.xml").probes
    assert (-probes["i.moment"][-1], probes["o.moment"][-1]) == pytest.approx([649, 649], rel=0.05)


def test_a_fluid_that_turns_with_its_drum_bears_no_stress(sphlume):
    # The torque that a stress of mu du/dr would give.
    false_torque = 0.87 * 30 * 2 * np.pi * 0.05**2
    assert abs(sphlume.run(CASES / "drum.xml").probes["D.moment"][20:].mean()) < 0.01 * false_torque


def test_a_free_disc_comes_to_turn_with_the_drum_round_it(sphlume):
    spin = sphlume.run(CASES / "free_disc.xml").bodies["disc.angular_velocity"]
    assert spin[-1] == pytest.approx(1, rel=0.03)


@pytest.mark.parametrize(
    ("name", "depth", "axis"),
    [("cup_still", 0.08, "y"), ("corner", 0.3, "y"), slow("cup3d", 0.08, "z"), slow("terrain", 0.15, "z")],
)
def test_still_water_between_thin_walls_keeps_its_place_and_none_leaks(sphlume, name, depth, axis):
    results = sphlume.run(CASES / f"{name}.xml")
    totals = results.totals
    assert totals[f"com.{axis}"] == pytest.approx(totals[f"com.{axis}"][0], abs=0.01 * depth)
    assert results.summary["lost_particles"] == 0
    assert totals[f"min.{axis}"].min() > 0
    assert np.sqrt(2 * totals["kinetic"][-1] / totals["mass"][-1]) < 0.01 * np.sqrt(9.81 * depth)


@pytest.mark.parametrize("gap", [0.012, 0.015, 0.03])
def test_a_slit_of_any_width_makes_no_energy(sphlume, gap):
    results = sphlume.run(CASES / "slit.xml", f"--set=gap={gap}")
    assert energy_gain(results) < 0.01
    assert max(speeds(results.frame("water", number)).max() for number in range(21)) < 1.03 * 2.43


def test_water_leaves_a_gate_that_opens_slowly_at_torricellis_speed(sphlume):
    results = sphlume.run(CASES / "slow_gate.xml")
    assert energy_gain(results) < 0.01
    assert max(speeds(results.frame("water", number)).max() for number in range(51)) < 1.03 * 2.43
    head = results.probes["L"][-5:].mean()
    assert speeds(results.frame("water")).max() == pytest.approx(np.sqrt(2 * 9.81 * head), rel=0.1)


def test_wood_on_the_bed_rises(sphlume):
    assert sphlume.run(CASES / "block.xml", "--end=1.5").bodies["b.y"].max() > 0.45


def test_stone_on_the_bed_has_its_uplift(sphlume):
    results = sphlume.run(CASES / "block.xml", "--set=d=2400", "--end=1")
    assert results.bodies["b.y"] == pytest.approx(0.1, abs=0.002)
    assert results.probes["F.y"][50:].mean() == pytest.approx(0.04 * WEIGHT, rel=0.05)


def test_a_stone_of_four_spacings_has_its_uplift(sphlume):
    case = (CASES / "block.xml").read_text().replace('max="0.6,0.2+gap"', 'max="0.48,0.08"')
    probes = sphlume.run(case, "--set=d=2400", "--end=1").probes
    assert probes["F.y"][50:].mean() == pytest.approx(0.08**2 * WEIGHT, rel=0.1)


def test_thin_rafts_stay_at_their_draught(sphlume):
    bodies = sphlume.run(CASES / "thin_body.xml").bodies
    assert np.abs([bodies["plank.y"] - 0.2, bodies["sheet.y"] - 0.2]).max() < 0.15 * 0.02


@pytest.mark.parametrize(
    ("dims", "spacings"), [(2, 0.1), (2, 1), (2, 1.5), (2, 3), (2, 5), (2, 6), slow(3, 2)]
)
def test_a_dam_of_any_thickness_holds_two_levels_at_rest(sphlume, dims, spacings):
    back = 0.15 + 0.01 * spacings

    def at(x, height, across=0):
        return f"{x}, {height}" if dims == 2 else f"{x}, {across}, {height}"

    results = sphlume.run(f"""<Case dims="{dims}" spacing="0.01">
      <Fluid name="water" density="1000" viscosity="1e-6">
        <Box min="{at(0, 0)}" max="{at(0.15, 0.4, 0.08)}"/>
        <Box min="{at(back, 0)}" max="{at(0.3, 0.15, 0.08)}"/>
      </Fluid>
      <Wall name="tank"><Tank min="{at(0, 0)}" max="{at(0.3, 0.5, 0.08)}"/></Wall>
      <Wall name="dam"><Box min="{at(0.15, 0)}" max="{at(back, 0.5, 0.08)}"/></Wall>
      <Probes every="0.005"><Force name="load" on="dam"/>
        <Pressure name="front" at="{at(0.15, 0.05, 0.04)}"/>
        <Pressure name="back" at="{at(back, 0.05, 0.04)}"/>
      </Probes><Time end="0.3"/></Case>""")
    probes = {name: values[30:].mean() for name, values in results.probes.items()}
    assert (probes["front"], probes["back"]) == pytest.approx((0.35 * WEIGHT, 0.1 * WEIGHT), rel=0.01)
    assert speeds(results.frame("water")).max() < 0.01 * np.sqrt(9.81 * 0.4)
    if dims == 2:
        assert probes["load.x"] == pytest.approx(WEIGHT * (0.4**2 - 0.15**2) / 2, rel=0.03)


def test_a_thin_bowl_whose_shell_clips_the_corners_of_cells_is_tight(sphlume):
    results = sphlume.run("""<Case dims="3" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6"><Fill level="0.05" at="0, 0, 0"/></Fluid>
      <Wall name="bowl"><Sphere center="0, 0, 0" radius="0.153"/>
        <Subtract><Sphere center="0, 0, 0" radius="0.15"/></Subtract></Wall>
      <Output fields="model.normal"/><Time end="0.2"/></Case>""")
    bowl = results.frame("bowl")
    assert np.abs((bowl["model.normal"] * bowl["r"]).sum(axis=1)) == pytest.approx(0.1515, rel=0.005)
    assert np.linalg.norm(results.frame("water")["r"], axis=1).max() < 0.15


@pytest.mark.parametrize("spacings", [0.2, 2])
def test_a_leaning_dam_stirs_up_no_current_at_its_foot(sphlume, spacings):
    results = sphlume.run(f"""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6">
        <Fill level="0.4" at="0.1, 0.1"/><Fill level="0.16" at="0.9, 0.1"/>
      </Fluid>
      <Wall name="tank"><Tank min="0, 0" max="1, 0.6"/></Wall>
      <Wall name="dam">
        <Box min="0.5, -0.2" max="{0.5 + 0.02 * spacings}, 0.7" rotate="0.4" about="0.5, 0.2"/>
      </Wall><Time end="1.5"/></Case>""")
    assert speeds(results.frame("water")).max() < 0.01 * np.sqrt(9.81 * 0.4)


@pytest.mark.parametrize("radius", [11, 14])
def test_a_thin_radial_gate_is_tight_at_its_acute_toe(sphlume, radius):
    """It meets the bed at 25 or 44 degrees."""
    results = sphlume.run(f"""<Case dims="2" spacing="0.4">
      <Fluid name="water" density="1000" viscosity="1e-6"><Fill level="8" at="2, 2"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="26, 12"/></Wall>
      <Wall name="gate"><Sphere center="20, 10" radius="{radius}"/>
        <Subtract><Sphere center="20, 10" radius="{radius - 0.05}"/><Box min="20, -5" max="40, 30"/>
          <Box min="0, 10" max="40, 30"/><Box min="0, -5" max="40, 0"/></Subtract></Wall>
      <Probes every="0.05"><Force name="load" on="gate"/></Probes><Time end="10"/></Case>""")
    assert results.totals["max.x"].max() < 20 - np.sqrt(radius**2 - 100)
    assert results.probes["load.x"][-100:] == pytest.approx(9810 * 8**2 / 2, rel=0.05)


def test_a_full_and_sealed_vessel_keeps_its_pressure_beside_an_open_one(sphlume):
    probes = sphlume.run("""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6">
        <Box min="0, 0" max="0.3, 0.3"/><Box min="0.6, 0" max="0.8, 0.2"/>
      </Fluid>
      <Wall name="sealed"><Tank min="0, 0" max="0.3, 0.3"/></Wall>
      <Wall name="open"><Tank min="0.6, 0" max="0.8, 0.3" open="top"/></Wall>
      <Probes every="0.1"><Pressure name="floor" at="0.15, 0"/></Probes><Time end="5"/></Case>""").probes
    assert probes["floor"] == pytest.approx(0.3 * WEIGHT, rel=0.01)


def test_a_stone_that_lies_still_has_the_uplift_of_a_quick_pressure_at_once(sphlume):
    """Gravity doubles within a tenth of a second."""
    case = (CASES / "block.xml").read_text()
    case = case.replace("<Case ", '<Case gravity="0, -9.81 * (1 + clamp(10 * t - 3, 0, 1))" ')
    results = sphlume.run(case, "--set=d=2400", "--end=0.6")
    assert results.probes["F.y"][42:].mean() == pytest.approx(2 * 0.04 * WEIGHT, rel=0.05)
