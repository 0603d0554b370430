"""A gas beside a liquid: its real stiffness, in steps of its own."""

import numpy as np
import pytest

from harness import slow
from results import mpirun
from stop_and_resume import differences
from validation.study import period_of


def bell(pocket, column, dims=2, gas="", more=""):
    """A piston of water between two pockets, for four periods. Also gives the time of one in air."""
    spacing = pocket / 20
    width, low = 24 * spacing, ", 0" * (dims - 1)
    high = f", {width}" * (dims - 1)
    period = 2 * np.pi * np.sqrt(1000 * column * pocket / (2 * 1.4 * 101325))
    ends = f'min="{-pocket}{low}" max="{column + pocket}{high}"'
    case = f"""<Case dims="{dims}" spacing="{spacing}" gravity="0{low}">
      <Fluid name="water" density="1000" viscosity="1e-6" velocity="{0.03 * pocket / period}{low}">
        <Box min="0{low}" max="{column}{high}"/>
      </Fluid>
      <Fluid name="air" density="1.2" viscosity="1.5e-5" {gas}><Box {ends}/></Fluid>
      <Wall name="tube" slip="free"><Tank {ends}/></Wall>{more}
      <Probes every="{period / 50}"><Force name="load" on="tube"/></Probes>
      <Time end="{4 * period}"/></Case>"""
    return case, period


@pytest.mark.parametrize(("seed", "dims"), [(1, 2), (2, 2), slow(3, 2), slow(4, 3)])
def test_a_pocket_of_any_size_rings_as_real_air_does(sphlume, seed, dims):
    size, ratio = np.random.default_rng(seed).uniform([-2.5, 0.5], [0.7, 0.8])
    case, period = bell(10**size, round(20 * ratio) / 20 * 10**size, dims)
    results = sphlume.run(case)
    t, load = results.probes["t"], results.probes["load.x"]
    assert period_of(t, load) == pytest.approx(period, rel=0.05)
    assert 0.8 < abs(load[t > 3 * period]).max() / abs(load[t < period]).max() < 1.02
    assert results.summary["warnings"] == []
    # In steps of the air's own sound there would be over 4,000.
    assert results.summary["steps"] < 700


def test_its_own_sound_speed_gives_another_stiffness(sphlume):
    case, period = bell(0.2, 0.1, gas='sound_speed="244"')
    probes = sphlume.run(case).probes
    assert period_of(probes["t"], probes["load.x"]) == pytest.approx(period * 344 / 244, rel=0.05)


def test_air_under_a_vent_stays_still(sphlume):
    results = sphlume.run("""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="1, 0.3"/></Fluid>
      <Fluid name="air" density="1.2" viscosity="1.5e-5"><Box min="0, 0" max="1, 0.7"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="1, 0.7"/></Wall>
      <Outlet name="vent" min="0.1, 0.7" max="0.3, 0.7" direction="y" fluid="air"/>
      <Probes every="0.01"><Pressure name="p" at="0.8, 0.6"/></Probes><Time end="1.5"/></Case>""")
    assert abs(results.probes["p"][-100:]).max() < 10
    assert results.totals["kinetic"][-1] < 0.02


def test_it_agrees_on_two_ranks_with_refinement_and_resumes_there(sphlume):
    case, period = bell(
        0.2, 0.1, more='<Refine spacing="0.005"><Box min="0.07, 0" max="0.16, 0.24"/></Refine>'
    )
    results = sphlume.run(case)
    assert abs(results.frame("air")["u"]).max() < 2 * 0.03 * 0.2 / period
    alone = results.probes
    assert period_of(alone["t"], alone["load.x"]) == pytest.approx(period, rel=0.05)
    sphlume.launcher = mpirun(2)
    whole, broken = (sphlume.run(case, f"--steps={steps}") for steps in (60, 27))
    load = whole.probes["load.x"][:-1]
    assert load == pytest.approx(alone["load.x"][: len(load)], abs=0.03 * abs(load).max())
    sphlume.command("run", "case.xml", "-o", broken.folder, "--resume", "--steps=60")
    assert differences(whole.folder, broken.folder) == []


def test_an_even_pressure_in_a_sealed_duct_does_not_stir_the_edge_of_a_level(sphlume):
    results = sphlume.run("""<Case dims="2" spacing="0.02" gravity="0, 0">
      <Fluid name="water" density="1000" viscosity="1e-6" pressure="5000" velocity="0.5, 0">
        <Box min="0, 0" max="1, 0.3"/>
      </Fluid>
      <Fluid name="air" density="1.2" viscosity="1.5e-5" pressure="5000" velocity="0.5, 0">
        <Box min="0, 0.3" max="1, 0.44"/>
      </Fluid>
      <Wall name="duct" slip="free"><Tank min="0, 0" max="1, 0.44" open="left, right"/></Wall>
      <Periodic axis="x" min="0" max="1"/>
      <Refine spacing="0.01"><Box min="0.4, -1" max="0.6, 0.14"/></Refine>
      <Time end="0.2"/></Case>""")
    assert np.std(results.frame("water")["u"][:, :2] - [0.5, 0]) < 1e-3
