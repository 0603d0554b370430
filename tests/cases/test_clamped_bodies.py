"""Elastic solids that are clamped to bodies."""

import numpy as np
import pytest

from harness import slow
from results import mpirun
from stop_and_resume import differences


def winged_body(density, young, inset, end):
    """Two unequal fins start with velocities of their own. `inset` of the first is inside its clamp."""
    return f"""<Case dims="2" spacing="0.01" gravity="0, 0">
      <Elastic name="right" density="1000" young="{young}" poisson="0" velocity="0, 0.1">
        <Box min="0.05, -0.02" max="0.29, 0.02"/>
        <Clamp with="hub"><Box min="0, -1" max="{0.05 + inset}, 1"/></Clamp>
      </Elastic>
      <Elastic name="upper" density="1000" young="{young}" poisson="0" velocity="0.05, 0">
        <Box min="-0.02, 0.05" max="0.02, 0.2"/>
        <Clamp with="hub"><Box min="-1, 0" max="1, 0.05"/></Clamp>
      </Elastic>
      <Body name="hub" density="{density}"><Box min="-0.05, -0.05" max="0.05, 0.05"/></Body>
      <Probes every="{end / 20}"/><Time end="{end}"/><Output every="{end / 20}"/></Case>"""


def totals(results, density, k):
    """Momentum, angular momentum and kinetic energy."""
    hub, mass = {name[4:]: values[k] for name, values in results.bodies.items()}, density * 0.01
    fins = [results.frame(name, k) for name in ("right", "upper")]
    r = np.vstack([[hub["x"], hub["y"]], *(fin["r"][:, :2] for fin in fins)])
    u = np.vstack([[hub["velocity.x"], hub["velocity.y"]], *(fin["u"][:, :2] for fin in fins)])
    m = np.array([mass, *[0.1] * (len(r) - 1)])
    inertia, spin = mass * 0.01 / 6, hub["angular_velocity"]
    return m @ u, m @ np.cross(r, u) + inertia * spin, (m @ (u**2).sum(axis=1) + inertia * spin**2) / 2


@pytest.mark.parametrize(
    ("density", "young", "inset"), [(20, 1e6, 0), (1000, 1e9, 0.04), slow(3e4, 1e7, 0.04), slow(20, 1e9, 0)]
)
def test_a_free_body_and_its_fins_keep_their_momenta_and_gain_no_energy(sphlume, density, young, inset):
    results = sphlume.run(winged_body(density, young, inset, 1))
    momentum, angular, energy = zip(*(totals(results, density, k) for k in range(21)), strict=True)
    # The nodes' velocity is half a step older than the body's, so the sums swing about their means.
    assert np.mean(momentum[10:], axis=0) == pytest.approx(momentum[0], abs=0.01 * momentum[0][1])
    assert np.mean(angular[10:]) == pytest.approx(angular[0], rel=0.01)
    assert max(energy[1:]) <= energy[0]
    assert results.bodies["hub.angle"][-1] > 0.03


@pytest.mark.parametrize(("dims", "ratio"), [(2, 3), slow(2, 0.3), slow(2, 20), slow(3, 3)])
def test_a_mass_on_a_cantilever_swings_as_beam_theory_says(sphlume, dims, ratio):
    length, side, young = 0.6, 0.04, 2e8
    area, second_moment = side ** (dims - 1), side ** (dims + 1) / 12
    beam = 1000 * area * length
    stiffness = 3 * young * second_moment / length**3
    period = 2 * np.pi * np.sqrt((ratio + 33 / 140) * beam / stiffness)

    def point(*xyz):
        return ", ".join(map(str, xyz[:dims]))

    bodies = sphlume.run(f"""<Case dims="{dims}" spacing="0.01" gravity="{point(0, -0.01, 0)}">
      <Body name="weight" mass="{ratio * beam}" center="{point(length, side / 2, side / 2)}">
        <Box min="{point(length, 0, 0)}" max="{point(length + side, side, side)}"/>
      </Body>
      <Elastic name="beam" density="1000" young="{young}" poisson="0">
        <Box min="{point(0, 0, 0)}" max="{point(length, side, side)}"/>
        <Clamp><Box min="{point(-1, -1, -1)}" max="{point(0, 1, 1)}"/></Clamp>
        <Clamp with="weight"><Box min="{point(length, -1, -1)}" max="{point(1, 1, 1)}"/></Clamp>
      </Elastic>
      <Probes every="{period / 100}"/><Time end="{3 * period}"/></Case>""").bodies
    t, sag = bodies["t"], side / 2 - bodies["weight.y"]
    spin = abs(bodies["weight.angular_velocity" + ".z" * (dims - 2)])
    assert spin[t > 2 * period].max() < 1.2 * spin[t < period].max()
    late = t > 2 * period
    assert sag[late].max() == pytest.approx(2 * 0.01 * (ratio + 3 / 8) * beam / stiffness, rel=0.03)
    assert t[late][sag[late].argmax()] == pytest.approx(2.5 * period, rel=0.02)


HULL = """<Case dims="2" spacing="0.02">
  <Fluid name="water" density="1000" viscosity="1e-3"><Box min="0, 0" max="1, 0.6"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="1, 0.9" open="top"/></Wall>
  <Body name="hull" density="300"><Box min="0.3, 0.52" max="0.7, 0.72"/></Body>
  <Elastic name="keel" density="1600" young="1e7" poisson="0.3">
    <Box min="0.46, 0.26" max="0.54, 0.52"/>
    <Clamp with="hull"><Box min="0.3, 0.52" max="0.7, 0.72"/></Clamp>
  </Elastic>
  <Probes every="0.02"/><Time end="{}"/></Case>"""


def test_a_hull_with_a_heavy_keel_floats_as_deep_as_both_weigh(sphlume):
    bodies = sphlume.run(HULL.format(3)).bodies
    draught = (300 * 0.4 * 0.2 + 600 * 0.08 * 0.26) / (1000 * 0.4)
    # The water rises as the hull sinks in.
    sinking = (draught - 0.08) * (1 - 0.4)
    assert 0.62 - bodies["hull.y"][bodies["t"] > 1].mean() == pytest.approx(sinking, abs=0.002)
    assert abs(bodies["hull.angle"]).max() < 0.02


def test_it_agrees_on_two_ranks_and_resumes_there(sphlume):
    alone = sphlume.run(HULL.format(0.2)).bodies
    sphlume.launcher = mpirun(2)
    whole, broken = sphlume.run(HULL.format(0.2)), sphlume.run(HULL.format(0.2), "--steps", "77").folder
    assert whole.bodies["hull.y"] == pytest.approx(alone["hull.y"], abs=1e-5)
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []
