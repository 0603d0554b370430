"""Contact angles, and the momentum that surface tension keeps."""

import numpy as np
import pytest

from harness import refusal, slow
from results import mpirun
from stop_and_resume import differences
from validation.wetting import cap_of, measure_cap


def drop_on_plate(degrees, end, radius=1, more="", bath=""):
    """In units of the radius of the free drop and its capillary time."""
    time = radius**1.5
    return f"""<Case dims="2" spacing="{radius / 12}" gravity="0, 0">
      <Fluid name="drop" density="1" viscosity="{0.2 * np.sqrt(radius)}" surface_tension="1">
        <Sphere center="0, 0" radius="{np.sqrt(2) * radius}"/>
      </Fluid>{bath}
      <Wall name="plate" contact_angle="{degrees} * deg">
        <Box min="{-4 * radius}, {-1.5 * radius}" max="{4 * radius}, 0"/>
      </Wall>{more}
      <Probes every="{end * time / 100}"><Force name="load" on="plate"/></Probes>
      <Time end="{end * time}"/></Case>"""


@pytest.mark.parametrize("seed", [1, 2, 3, slow(4), slow(5), slow(6)])
def test_a_drop_of_any_size_takes_its_contact_angle(sphlume, seed):
    degrees, size = np.random.default_rng(seed).uniform([35, -5], [145, 0])
    radius = 10**size
    results = sphlume.run(drop_on_plate(degrees, 25, radius))
    found = measure_cap(results.frame("drop")["r"][:, :2] / radius, 1 / 12)
    assert found == pytest.approx(cap_of(degrees, 2), rel=0.05)
    # The line pulls as hard as the drop's pressure pushes.
    assert abs(results.probes["load.y"][-30:].mean()) < 0.02


@pytest.mark.parametrize(("density", "angle"), [(0.2, 60), slow(3, 120)])
def test_between_two_fluids_the_angle_is_through_the_denser(sphlume, density, angle):
    bath = (
        f"""<Fluid name="bath" density="{density}" viscosity="0.2"><Box min="-3, 0" max="3, 2.5"/></Fluid>"""
    )
    tank = '<Wall name="tank"><Tank min="-3, 0" max="3, 2.5" open="bottom"/></Wall>'
    points = sphlume.run(drop_on_plate(60, 20, 1, tank, bath)).frame("drop")["r"][:, :2]
    assert measure_cap(points, 1 / 12) == pytest.approx(cap_of(angle, 2), rel=0.05)


@pytest.mark.parametrize("seed", [1, slow(2), slow(3)])
def test_a_blob_of_any_shape_keeps_its_momentum(sphlume, seed):
    lobes = np.random.default_rng(seed).uniform([-0.6, -0.6, 0.5], [0.6, 0.6, 0.9], (3, 3))
    shapes = "".join(f'<Sphere center="{x}, {y}" radius="{radius}"/>' for x, y, radius in lobes)
    results = sphlume.run(f"""<Case dims="2" spacing="0.06" gravity="0, 0">
      <Fluid name="drop" density="1" viscosity="0.01" surface_tension="1">{shapes}</Fluid>
      <Time end="6"/><Output fields="m, u"/></Case>""")
    frame = results.frame("drop")
    assert abs(frame["u"]).max() > 0.02
    assert abs(frame["m"] @ frame["u"] / frame["m"].sum()).max() < 1e-3


def test_a_heavy_needle_floats_on_water_that_does_not_wet_it(sphlume):
    """Its weight is 1.8 times the buoyancy that it would have under water."""
    bodies = sphlume.run("""<Case dims="2" spacing="1.25e-4">
      <Fluid name="water" density="1000" viscosity="5e-5" surface_tension="0.072">
        <Box min="-0.008, 0" max="0.008, 0.004"/>
      </Fluid>
      <Wall name="dish"><Tank min="-0.008, 0" max="0.008, 0.008" open="top"/></Wall>
      <Body name="needle" density="1800" contact_angle="120 * deg">
        <Sphere center="0, 0.0042" radius="0.001"/>
      </Body>
      <Probes every="0.005"/><Time end="0.25"/></Case>""").bodies
    assert bodies["needle.y"][-10:] == pytest.approx(0.004, abs=0.0008)
    assert np.ptp(bodies["needle.y"][-10:]) < 5e-5


def test_it_agrees_on_two_ranks_with_refinement_and_resumes_there(sphlume):
    region = '<Refine spacing="1 / 24"><Box min="0.8, 0" max="2.4, 0.5"/></Refine>'
    case = drop_on_plate(60, 2, 1, region)
    alone = sphlume.run(case).totals
    assert alone["max.x"][-1] == pytest.approx(-alone["min.x"][-1], abs=0.12)
    assert alone["max.x"][-1] > 1.6
    sphlume.launcher = mpirun(2)
    whole, broken = sphlume.run(case), sphlume.run(case, "--steps", "77").folder
    assert whole.totals["com.y"] == pytest.approx(alone["com.y"], abs=0.003)
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []


def test_an_angle_in_degrees_is_refused(sphlume):
    wall = '<Wall name="glass" contact_angle="30"><Box min="0.6, 0" max="0.8, 0.2"/></Wall>'
    assert "write 60 * deg" in refusal(sphlume, wall, fluid='surface_tension="0.07"')
