"""Conduction, buoyancy and heat from friction, against exact answers."""

import numpy as np
import pytest
from scipy.special import erfc

import sphlume as package

from harness import refusal, slow, tank_case
from results import mpirun
from stop_and_resume import differences

STILL = 'density="1000" viscosity="1e-3" sound_speed="0.5"'


def slab(sets, end, probes="", spacing=0.025, dims=2):
    """Sets are given by their tag, attributes and extent along x. The other axes repeat."""
    width = 10 * spacing
    low, high = ", 0" * (dims - 1), f", {width}" * (dims - 1)
    boxes = "".join(
        f'<{tag} {attributes}><Box min="{start}{low}" max="{stop}{high}"/></{tag}>'
        for tag, attributes, start, stop in sets
    )
    periods = "".join(f'<Periodic axis="{axis}" min="0" max="{width}"/>' for axis in "yz"[: dims - 1])
    return f"""<Case dims="{dims}" spacing="{spacing}" gravity="0{low}">{boxes}{periods}
      <Probes every="{end / 400}">{probes}</Probes><Time end="{end}"/>
      <Output fields="u, m, temperature"/></Case>"""


def stored(frame, heat_capacity, first):
    return heat_capacity * frame["m"].astype(float) @ (frame["temperature"] - first)


@pytest.mark.parametrize("dims", [2, slow(3)])
def test_heat_spreads_from_a_hot_wall_as_into_a_half_space(sphlume, dims):
    water = f'name="water" {STILL} conductivity="2000" heat_capacity="1000" temperature="300"'
    at = ", 0.1" * (dims - 1)
    probes = f'<Heat name="q" on="hot"/><Temperature name="T" at="0.1{at}"/>'
    sets = [("Fluid", water, 0, 1), ("Wall", 'name="hot" temperature="350"', -0.2, 0)]
    results = sphlume.run(slab([*sets, ("Wall", 'name="far"', 1, 1.2)], 20, probes, dims=dims))
    frame, t, q = results.frame("water"), results.probes["t"], -results.probes["q"] / 0.25 ** (dims - 1)
    assert frame["temperature"] == pytest.approx(300 + 50 * erfc(frame["r"][:, 0] / 0.4), abs=0.01 * 50)
    assert results.probes["T"][-1] == pytest.approx(300 + 50 * erfc(0.25), abs=0.01 * 50)
    assert q[t > 5] == pytest.approx(2000 * 50 / np.sqrt(np.pi * 0.002 * t[t > 5]), rel=0.02)
    assert stored(frame, 1000, 300) / 0.25 ** (dims - 1) == pytest.approx(
        1e6 * 50 * 0.4 / np.sqrt(np.pi), rel=0.02
    )


@pytest.mark.parametrize("seed", [1, 2, slow(3), slow(4)])
def test_the_steady_flux_through_a_solid_and_a_fluid_is_that_of_their_resistances(sphlume, seed):
    solid = 2000 * 10 ** np.random.default_rng(seed).uniform(-1.5, 1.5)
    water = f'name="water" {STILL} conductivity="2000" heat_capacity="100" temperature="0"'
    skin = f'name="skin" conductivity="{solid}" heat_capacity="{solid / 20}" density="1000" temperature="0"'
    sets = [("Wall", 'name="hot" temperature="1"', -0.2, 0), ("Wall", skin, 0, 0.5), ("Fluid", water, 0.5, 1)]
    probes = (
        '<Heat name="given" on="hot"/><Heat name="taken" on="cold"/><Temperature name="T" at="0.25, 0.1"/>'
    )
    read = sphlume.run(slab([*sets, ("Wall", 'name="cold" temperature="0"', 1, 1.2)], 50, probes)).probes
    flux = 1 / (0.5 / solid + 0.5 / 2000)
    assert read["taken"][-1] / 0.25 == pytest.approx(flux, rel=0.02)
    assert read["given"][-1] == pytest.approx(-read["taken"][-1], rel=0.005)
    assert read["T"][-1] == pytest.approx(1 - 0.25 * flux / solid, abs=0.01)


def test_two_fluids_meet_at_the_temperature_that_their_effusivities_give_and_keep_their_heat(sphlume):
    oil = f'name="oil" {STILL} conductivity="500" heat_capacity="250" temperature="400"'
    water = f'name="water" {STILL} conductivity="2000" heat_capacity="1000" temperature="300"'
    ends = [("Wall", 'name="left"', -1.2, -1), ("Wall", 'name="right"', 1, 1.2)]
    results = sphlume.run(slab([("Fluid", oil, -1, 0), ("Fluid", water, 0, 1), *ends], 20))
    for name, first in (("oil", 400), ("water", 300)):
        frame = results.frame(name)
        assert frame["temperature"] == pytest.approx(
            first + (320 - first) * erfc(abs(frame["r"][:, 0]) / 0.4), abs=2
        )
    assert stored(results.frame("water"), 1000, 300) == pytest.approx(
        -stored(results.frame("oil"), 250, 400), rel=1e-5
    )


@pytest.mark.parametrize("dims", [2, slow(3)])
def test_a_wall_gives_its_flux_however_slight_that_is(sphlume, dims):
    """A step warms the water by far less than the last digit of its temperature."""
    water = f'name="water" {STILL} conductivity="2000" heat_capacity="1000" temperature="300"'
    sets = [("Fluid", water, 0, 0.5), ("Wall", 'name="heater" heat_flux="t / 2"', -0.2, 0)]
    results = sphlume.run(
        slab([*sets, ("Wall", 'name="far"', 0.5, 0.7)], 100, '<Heat name="q" on="heater"/>', dims=dims)
    )
    area = 0.25 ** (dims - 1)
    assert results.probes["q"][-1] == pytest.approx(-50 * area, rel=0.01)
    assert stored(results.frame("water"), 1000, 300) == pytest.approx(2500 * area, rel=0.01)


def annulus(inner, end, more=""):
    return f"""<Case dims="2" spacing="0.001" gravity="0, 0">
      <Fluid name="oil" density="900" viscosity="1e-4" sound_speed="0.05"
             conductivity="9" heat_capacity="100" temperature="300">
        <Sphere center="0, 0" radius="0.03"/>
      </Fluid>
      {inner}
      <Wall name="shell" temperature="300">
        <Box min="-0.035, -0.035" max="0.035, 0.035"/>
        <Subtract><Sphere center="0, 0" radius="0.03"/></Subtract>
      </Wall>
      <Probes every="0.01"><Heat name="q" on="core"/><Heat name="out" on="shell"/></Probes>
      {more}<Time end="{end}"/><Output fields="m, temperature"/></Case>"""


ROD = '<Wall name="core" temperature="320"><Sphere center="0, 0" radius="0.012"/></Wall>'
HOT_BODY = """<Body name="core" density="900" conductivity="90" heat_capacity="400" temperature="320">
  <Sphere center="0, 0" radius="0.012"/></Body>"""
REGION = '<Refine spacing="0.0005" around="core" distance="0.003"/>'


@pytest.mark.parametrize("more", ["", slow(REGION)])
def test_a_hot_rod_loses_its_heat_evenly_across_an_annulus(sphlume, more):
    results = sphlume.run(annulus(ROD, 3, more + '<Loads on="core" every="3"/>'))
    exact = 2 * np.pi * 9 * 20 / np.log(0.03 / 0.012)
    assert results.probes["q"][-1] == pytest.approx(-exact, rel=0.02)
    assert results.probes["out"][-1] == pytest.approx(exact, rel=0.02)
    flux = package.read(results.folder).loads("core")[-1].faces["heat_flux"].to_numpy()
    assert flux == pytest.approx(-exact / (2 * np.pi * 0.012), rel=0.1)


def test_what_a_hot_body_loses_the_fluid_and_the_wall_gain(sphlume):
    results = sphlume.run(annulus(HOT_BODY, 2))
    lost, t = -stored(results.frame("core"), 400, 320), results.probes["t"]
    assert 0.3 < lost / (900 * 400 * np.pi * 0.012**2 * 20) < 0.7
    assert stored(results.frame("oil"), 100, 300) + np.trapz(results.probes["out"], t) == pytest.approx(
        lost, rel=0.005
    )


def test_a_thin_fin_conducts_along_itself_as_its_section_does(sphlume):
    read = sphlume.run("""<Case dims="2" spacing="0.001" gravity="0, 0">
      <Fluid name="air" density="1" sound_speed="0.1" conductivity="1e-4" heat_capacity="1000">
        <Box min="0, 0.02" max="0.01, 0.03"/>
      </Fluid>
      <Wall name="hot" temperature="400"><Box min="-0.005, -0.005" max="0, 0.008"/></Wall>
      <Wall name="fin" conductivity="400" heat_capacity="3.4e6"><Box min="0, 0" max="0.04, 0.003"/></Wall>
      <Wall name="cold" temperature="300"><Box min="0.04, -0.005" max="0.045, 0.008"/></Wall>
      <Probes><Heat name="q" on="cold"/></Probes><Time end="12"/></Case>""").probes
    assert read["q"][-1] == pytest.approx(400 * 0.003 * 100 / 0.04, rel=0.04)


def test_the_work_of_a_belt_becomes_heat(sphlume):
    oil = 'name="oil" density="1000" viscosity="0.05" conductivity="100" heat_capacity="2"'
    oil += ' temperature="0" velocity="0, 4 * r.x"'
    walls = [("Wall", 'name="bed"', -0.2, 0), ("Wall", 'name="belt" velocity="0, 2"', 0.5, 0.7)]
    frame = sphlume.run(slab([("Fluid", oil, 0, 0.5), *walls], 1)).frame("oil")
    assert stored(frame, 2, 0) == pytest.approx(50 * 4 * 2 * 0.25, rel=0.03)


CHANNEL = """<Case dims="2" spacing="0.01" gravity="0, 0">
  <Fluid name="water" density="1000" viscosity="1e-3" velocity="0.2, 0"
         conductivity="0.6" heat_capacity="4180" temperature="280">
    <Box min="0, 0" max="0.4, 0.1"/>
  </Fluid>
  <Wall name="pipe" slip="free"><Tank min="0, 0" max="0.4, 0.1"/></Wall>
  <Inlet name="in" direction="x" min="0, 0" max="0, 0.1" velocity="0.2, 0" {}/>
  <Outlet name="out" direction="x" min="0.4, 0" max="0.4, 0.1" pressure="0"/>
  <Probes every="0.1"><Temperature name="T" at="0.2, 0.05"/></Probes><Time end="2"/></Case>"""


@pytest.mark.parametrize(("attribute", "last"), [('temperature="290 + 10 * t"', 300), ("", 280)])
def test_an_inlet_brings_its_temperature_or_the_fluids(sphlume, attribute, last):
    read = sphlume.run(CHANNEL.format(attribute)).probes
    assert read["T"][read["t"] < 0.8] == pytest.approx(280, abs=0.05)
    assert read["T"][-1] == pytest.approx(last, abs=0.5)


def test_a_case_may_have_a_field_of_the_same_name_and_else_needs_no_prefix(sphlume):
    own = '<Variables><Field name="temperature" value="7"/></Variables><Time'
    results = sphlume.run(CHANNEL.format("").replace("<Time", own), "--steps=3")
    assert results.frame("water")["temperature"] == pytest.approx(7)
    assert results.probes["T"][-1] == pytest.approx(280)
    thinning = CHANNEL.format("").replace('viscosity="1e-3"', 'viscosity="0.28 / temperature"')
    results = sphlume.run(thinning.replace("<Time", '<Output fields="model.nu"/><Time'), "--steps=3")
    assert results.frame("water")["model.nu"] == pytest.approx(1e-3)


def test_it_agrees_on_two_ranks_with_refinement_and_resumes_there(sphlume):
    case = annulus(HOT_BODY, 0.3, REGION)
    alone = sphlume.run(case).probes
    sphlume.launcher = mpirun(2)
    whole, broken = sphlume.run(case), sphlume.run(case, "--steps", "17").folder
    assert whole.probes["q"] == pytest.approx(alone["q"], rel=2e-3)
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []


BLOCK = '<Wall name="block" {}><Box min="0.6, 0" max="0.8, 0.2"/></Wall>'
WARM = 'conductivity="0.6" heat_capacity="4180"'


@pytest.mark.parametrize(
    ("extra", "fluid", "words"),
    [
        (BLOCK.format('conductivity="50"'), WARM, "needs both"),
        (BLOCK.format('temperature="300" heat_flux="5"'), WARM, "heat_flux"),
        ('<Probes><Heat name="q" on="tank"/></Probes>', "", "this case has no heat"),
        (
            '<Granular name="s" density="1600" friction="0.5"><Box min="0.6, 0" max="1, 0.2"/></Granular>',
            WARM,
            "no heat",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_remedy(sphlume, extra, fluid, words):
    assert words in refusal(sphlume, extra, fluid=fluid)


@pytest.mark.parametrize(
    ("water", "wall", "is_warned"), [("", 80, True), ('temperature="20"', 80, False), ("", 353, False)]
)
def test_degrees_celsius_beside_the_default_in_kelvin_are_warned_of(sphlume, water, wall, is_warned):
    case = tank_case(fluid=f'conductivity="0.6" heat_capacity="4180" {water}')
    results = sphlume.run(case.replace('<Wall name="tank"', f'<Wall name="tank" temperature="{wall}"'))
    assert bool(results.summary["warnings"]) == is_warned
    assert ("case.xml:2: this has no 'temperature'" in sphlume.printed) == is_warned
