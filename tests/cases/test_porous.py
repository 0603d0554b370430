"""Porous zones, against Darcy's law and the volume of their pores."""

import re

import numpy as np
import pytest

import sphlume as package

from harness import refusal

G = 9.81

TANK = """<Case dims="2" spacing="0.025">
  <Fluid name="water" density="1000" viscosity="1e-6">{}</Fluid>
  <Wall name="tank"><Tank min="0, 0" max="1, 0.6"/></Wall>
  <Porous name="dam" porosity="0.4" linear="{}"><Box min="0.3, -1" max="0.7, 0.55"/></Porous>
  <Probes every="0.05">
    <Level name="left" at="0.15"/><Level name="inside" at="0.5"/><Level name="right" at="0.85"/>
    <Pressure name="bed" at="0.5, 0"/><Force name="load" on="tank"/>
  </Probes>
  <Time end="{}"/>
</Case>"""


def test_still_water_in_pores_has_its_pressure_its_mass_and_its_surface(sphlume):
    results = sphlume.run(TANK.format('<Box min="0, 0" max="1, 0.4"/>', 1, 1))
    probes, totals = results.probes, results.totals
    assert totals["mass"] == pytest.approx(400 * (0.6 + 0.4 * 0.4), rel=0.002)
    assert np.sqrt(2 * totals["kinetic"] / totals["mass"]).max() < 0.002 * np.sqrt(G * 0.4)
    assert probes["inside"] == pytest.approx(0.4, abs=0.003)
    assert probes["bed"][-1] == pytest.approx(400 * G, rel=0.01)
    assert probes["load.y"][-1] == pytest.approx(-400 * G, rel=0.01)


def test_check_counts_only_the_fluid_in_the_pores(sphlume):
    printed = sphlume.check("""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000"><Box min="0, 0" max="1, 0.4"/></Fluid>
      <Porous name="core" porosity="0.3" d50="0.01"><Box min="0.4, 0" max="0.61, 0.6"/></Porous>
      <Porous name="armour" porosity="0.5" d50="0.04">
        <Polygon points="0.2, 0; 0.4, 0.4; 0.8, 0.4; 0.8, 0"/></Porous>
      <Time steps="0"/></Case>""")
    volume, mass = map(float, re.search(r"Fluid water: (\S+) m\^2, (\S+) kg", printed).groups())
    assert volume == pytest.approx(0.4 - 0.7 * 0.084 - 0.5 * (0.2 - 0.084), rel=0.002)
    assert mass == pytest.approx(1000 * volume, rel=0.005)


def test_water_seeps_through_a_dam_as_dupuit_says_and_fills_its_pores(sphlume):
    water = '<Box min="0, 0" max="0.3, 0.5"/><Box min="0.3, 0" max="1, 0.15"/>'
    results = sphlume.run(TANK.format(water, 60, 8))
    probes = results.probes
    t, left, right = probes["t"], probes["left"], probes["right"]
    # Once the water table has its shape, one side gains what the other loses. A sixth of the dam's pores
    # follows each. Later the levels differ by less than the gauges can tell.
    window = (t > 1.5) & (t < 3.5)
    passed = (0.3 + 0.4 * 0.4 / 6) * np.ptp((left - right)[window]) / 2
    assert passed == pytest.approx(
        np.trapz((G / 60 * (left**2 - right**2) / 0.8)[window], t[window]), rel=0.1
    )
    level = (0.3 * 0.5 + (0.4 * 0.4 + 0.3) * 0.15) / (0.6 + 0.4 * 0.4)
    assert [probes[name][-1] for name in ("left", "inside", "right")] == pytest.approx([level] * 3, abs=0.008)
    wet = package.read(results.folder).sample([[0.5, 0.15]])["fluid.fraction"]
    assert wet.to_numpy() == pytest.approx(1, abs=0.1)


def test_waves_that_break_on_a_mound_make_no_lumps_and_keep_their_volume(sphlume):
    case = """<Case dims="2" spacing="0.0143" gravity="(t > 3.77 ? 0 : 1.6) * sin(5 * t), -9.81">
      <Variables><Variable name="top"/><Variable name="highest"/></Variables>
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.8, 0.2"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="0.8, 0.6"/></Wall>
      <Porous name="mound" porosity="0.45" d50="0.04">
        <Polygon points="0.2, 0; 0.7, 0.25; 0.8, 0.25; 0.8, 0"/>
      </Porous>
      <Tools>
        <Tool name="top" type="each" where="model.solid_fraction > 0.4">top max= abs(p);</Tool>
        <Tool name="highest" type="set">highest = max(highest, top);</Tool>
      </Tools>
      <Column value="highest"/>
      <Probes every="0.1"/>
      <Time end="7"/>
    </Case>"""
    results = sphlume.run(case)
    assert results.probes["highest"][-1] < 2 * 200 * G
    assert results.totals["com.y"][-12:].mean() == pytest.approx(results.totals["com.y"][0], rel=0.015)


def test_a_zone_may_reach_to_its_openings(sphlume):
    case = """<Case dims="2" spacing="0.25" gravity="0, 0">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="8, 3"/></Fluid>
      <Wall name="duct" slip="free"><Tank min="0, 0" max="8, 3"/></Wall>
      <Inlet name="in" min="0, 0" max="0, 3" direction="x" velocity="0.5 * min(t, 1), 0"/>
      <Outlet name="out" min="8, 0" max="8, 3" direction="x" pressure="0"/>
      <Porous name="gravel" porosity="0.4" linear="20"><Box min="0, 0" max="8, 3"/></Porous>
      <Probes every="0.1"><Pressure name="p" at="2.5, 1.5"/></Probes>
      <Time end="8"/>
    </Case>"""
    probes = sphlume.run(case).probes
    late = probes["p"][probes["t"] > 4]
    assert late.mean() == pytest.approx(1000 * 20 * 0.5 * 5.5, rel=0.05)
    assert late.std() < 0.05 * late.mean()


def test_seepage_between_two_levels_that_touch_the_zone_is_dupuits(sphlume):
    case = """<Case dims="2" spacing="0.2">
      <Fluid name="water" density="1000" viscosity="1e-6"><Polygon points="0, 0; 6, 0; 6, 2; 0, 4"/></Fluid>
      <Wall name="bed" slip="free"><Tank min="0, 0" max="6, 5" open="top"/></Wall>
      <Inlet name="in" min="0, 0" max="0, 5" direction="x" level="4"/>
      <Outlet name="out" min="6, 0" max="6, 5" direction="x" level="2"/>
      <Porous name="gravel" porosity="0.35" linear="9.81 / 0.5"><Box min="0, 0" max="6, 5"/></Porous>
      <Probes every="0.1"><Discharge name="q" min="3, 0" max="3, 5"/></Probes>
      <Time end="40"/>
    </Case>"""
    probes = sphlume.run(case).probes
    late = probes["t"] > 20
    discharge = np.ptp(probes["q.volume"][late]) / np.ptp(probes["t"][late])
    assert discharge == pytest.approx(0.5 * (4**2 - 2**2) / (2 * 6), rel=0.03)


@pytest.mark.parametrize(
    ("attributes", "said"),
    [
        ('porosity="40" d50="0.02"', "0.4 is 40 %"),
        ('porosity="0.4"', "'d50', or its resistance"),
        ('porosity="0.4" linear="-1"', "cannot be negative"),
    ],
)
def test_a_wrong_zone_is_refused(sphlume, attributes, said):
    assert said in refusal(
        sphlume, f'<Porous name="z" {attributes}><Box min="0, 0" max="0.2, 0.2"/></Porous>'
    )
