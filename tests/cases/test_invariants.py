"""What must hold in any tank: rest, energy, momentum, tightness and the symmetries of mechanics."""

import os

import numpy as np
import pytest
from scipy.integrate import cumulative_trapezoid

from harness import slow
from random_tanks import G, RandomTank
from test_loads import energy_gain, speeds

# SEEDS=20 tries more.
SEEDS = range(int(os.environ.get("SEEDS", 2)))
TANKS = [(seed, 2) for seed in SEEDS] + [(100 + seed, 3) for seed in SEEDS[::2]]


def assert_tight(tank, results):
    """None is lost, and one that the block crushes against a wall stays at its face."""
    assert results.summary["lost_particles"] == 0
    totals, up = results.totals, "xyz"[tank.dims - 1]
    assert min(totals["min.x"].min(), totals[f"min.{up}"].min()) > -0.25 * tank.spacing
    assert totals["max.x"].max() < tank.length + 0.25 * tank.spacing


@pytest.mark.parametrize(("seed", "dims"), [tank if tank[1] == 2 else slow(*tank) for tank in TANKS])
def test_still_water_stays_still_but_for_single_particles(sphlume, seed, dims):
    tank = RandomTank(seed, dims, particles_deep=40 if dims == 2 else 20)
    results = sphlume.run(tank.still(duration=4 if dims == 2 else 2))
    for number in range(len(results.series("water"))):
        assert np.percentile(speeds(results.frame("water", number)), 99) < 0.01 * tank.speed
    assert np.ptp(results.bodies[f"block.{'xyz'[dims - 1]}"]) < 0.01 * tank.spacing
    assert_tight(tank, results)


@pytest.mark.parametrize(("seed", "dims"), [slow(*tank) if tank[1] == 3 else tank for tank in TANKS])
def test_released_water_gains_no_energy_and_its_momentum_is_the_walls_impulse(sphlume, seed, dims):
    tank = RandomTank(seed, dims, particles_deep=25 if dims == 2 else 16)
    results = sphlume.run(tank.released(duration=5 if dims == 2 else 3))
    assert energy_gain(results) < 0.01
    assert_tight(tank, results)

    probes, totals, up = results.probes, results.totals, "xyz"[dims - 1]
    weight = G * totals["mass"][0]
    about, sense = ("", -1) if dims == 2 else (".y", 1)
    weights_moment = sense * weight * np.interp(probes["t"], totals["t"], totals["com.x"])
    for name, rate in {
        "momentum.x": -probes["load.x"],
        f"momentum.{up}": -probes[f"load.{up}"] - weight,
        f"spin{about}": weights_moment - probes[f"load.moment{about}"],
    }.items():
        gained = cumulative_trapezoid(rate, probes["t"], initial=0)
        assert np.abs(probes[name] - gained).max() < 0.01 * np.abs(probes[name]).max(), name


@pytest.mark.parametrize(
    ("dims", "parts"),
    [
        slow(3, 'scheme="riemann"'),
        (2, 'scheme="riemann" viscosity="monaghan" kernel="wendland4"'),
        (
            2,
            'viscosity="morris" kernel="quintic" diffusion="fourtakas" integrator="midpoint"',
        ),
        (2, 'kernel="cubic" diffusion="molteni" turbulence="none" tension="none" correction="1"'),
        (2, 'damping="monaghan" diffusion="none" shifting="none" packing="none"'),
        (2, 'damping="none"'),
    ],
)
def test_no_part_of_the_model_makes_energy(sphlume, dims, parts):
    tank = RandomTank(7, dims, particles_deep=20 if dims == 2 else 12)
    results = sphlume.run(tank.released(4, f"<Model {parts}/>"))
    assert energy_gain(results) < 0.01
    assert_tight(tank, results)


def surge_loads(sphlume, scale=1.0, side=1, speed=0.0):
    """The loads of a surge on a rough bed and a ramp, in Froude's units, as means over 0.05."""
    length, time = scale, np.sqrt(scale)

    def box(tag, left, low, right, high):
        left, right = sorted([side * left * length, side * right * length])
        return f'<{tag} min="{left}, {low * length}" max="{right}, {high * length}"/>'

    ramp = "; ".join(f"{side * x * length}, {y * length}" for x, y in ((0.5, 0), (1, 0), (1, 0.2)))
    solid = f'roughness="{0.002 * length}"><Motion translate="{speed} * t, 0"/'
    probes = sphlume.run(f"""<Case dims="2" spacing="{0.01 * length}">
      <Fluid name="water" density="1000" viscosity="{1e-6 * scale**1.5}" velocity="{speed}, 0"
             sound_speed="{25 * time}">{box("Box", 0, 0, 0.3, 0.25)}</Fluid>
      <Wall name="tank" {solid}>{box("Tank", 0, 0, 1, 0.5)}</Wall>
      <Wall name="ramp" {solid}><Polygon points="{ramp}"/></Wall>
      <Probes><Force name="tank" on="tank"/><Force name="ramp" on="ramp"/></Probes>
      <Time end="{0.4 * time}"/></Case>""").probes
    loads = np.array([side * probes["tank.x"], probes["tank.y"], side * probes["ramp.x"], probes["ramp.y"]])
    impulses = cumulative_trapezoid(loads / length**2, probes["t"] / time, initial=0)
    return np.diff([np.interp(np.linspace(0, 0.4, 9), probes["t"] / time, each) for each in impulses]) / 0.05


def test_a_flow_has_the_same_loads_mirrored_scaled_by_froudes_law_and_moving_steadily(sphlume):
    loads = surge_loads(sphlume)
    assert np.abs(loads[2:]).max() > 0.1 * np.abs(loads).max()
    for change in ({"side": -1}, {"scale": 50}, {"speed": 1.5}):
        assert surge_loads(sphlume, **change) == pytest.approx(loads, abs=0.01 * np.abs(loads).max()), change


@pytest.mark.parametrize(("dims", "viscosity"), [(2, 3e-3), (3, 3e-3), slow(3, 1e-4), (3, 1)])
def test_viscous_pairs_of_spray_that_spin_gain_no_energy(sphlume, dims, viscosity):
    chance = np.random.default_rng(dims)
    count = 40
    way, swing = chance.normal(size=(2, count, dims))
    way *= chance.uniform(0.001, 0.004, (count, 1)) / np.linalg.norm(way, axis=1, keepdims=True)
    middle = np.outer(np.arange(count), np.eye(dims)[0])
    rows = np.block([[middle + way, 0.3 * swing], [middle - way, -0.3 * swing]])
    header = ",".join([*"xyz"[:dims], *(f"u.{axis}" for axis in "xyz"[:dims])])
    np.savetxt(sphlume.folder / "pairs.csv", rows, delimiter=",", header=header, comments="")
    results = sphlume.run(f"""<Case dims="{dims}" spacing="0.01" gravity="0{", 0" * (dims - 1)}">
      <Fluid name="oil" density="900" viscosity="{viscosity}" sound_speed="10">
        <Particles file="pairs.csv"/>
      </Fluid>
      <Domain min="-2{", -2" * (dims - 1)}" max="{count + 2}{", 2" * (dims - 1)}"/>
      <Time end="0.1"/></Case>""")
    before, after = (np.sum(results.frame("oil", k)["u"] ** 2, axis=1).reshape(2, -1).sum(0) for k in (0, -1))
    assert (after < 1.02 * before).all(), (after / before).max()
