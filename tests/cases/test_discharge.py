"""The probes Discharge and Volume."""

import numpy as np
import pytest
from scipy.integrate import cumulative_trapezoid

from harness import assert_same_bits, refusal
from results import Results, mpirun

OVERTOPPING = """<Case dims="2" spacing="0.015">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.3, 0.39"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="1.2, 1.5" open="top"/></Wall>
  <Wall name="dike"><Polygon points="0.5, 0; 0.7, 0.12; 0.8, 0.12; 0.8, 0"/></Wall>
  <Probes every="0.03">
    <Discharge name="over" min="0.8, 0.12" max="0.8, 3" direction="x"/>
    <Volume name="caught" min="0.8, 0" max="1.2, 3"/>
  </Probes>
  <Time end="1.2"/>
</Case>"""


def test_what_crosses_a_dike_is_what_is_caught_behind_it(sphlume):
    probes = sphlume.run(OVERTOPPING).probes
    caught = probes["caught"][-1]
    assert caught > 0.03
    assert probes["over.volume"] == pytest.approx(probes["caught"], abs=0.02 * caught)
    assert cumulative_trapezoid(probes["over"], probes["t"])[-1] == pytest.approx(caught, rel=0.02)

    sphlume.command("run", "case.xml", "-o", "pieces", "--end=0.5")
    sphlume.command("run", "case.xml", "-o", "pieces", "--resume")
    assert_same_bits(probes, Results(sphlume.folder / "pieces").probes)


@pytest.mark.parametrize("ranks", [1, 3])
def test_a_stream_has_its_discharge_through_any_section(sphlume, ranks):
    """Two fluids of 1 by 0.4 by 0.3 m move at (2, 0.5, 0) m/s, along two periodic axes."""
    sphlume.launcher = mpirun(ranks) if ranks > 1 else []
    probes = sphlume.run("""<Case dims="3" spacing="0.05">
      <Model preset="none" h="0.06"/>
      <Periodic axis="x" min="0" max="1"/><Periodic axis="y" min="0" max="0.4"/>
      <Fluid name="low" density="1000"><Box min="0, 0, 0" max="1, 0.4, 0.3"/></Fluid>
      <Fluid name="high" density="10"><Box min="0, 0, 0.3" max="1, 0.4, 0.6"/></Fluid>
      <Tools>
        <Tool name="pace" type="set" after="rates">dt_limit min= 0.007;</Tool>
        <Tool name="carry" type="each" after="model.move">r += dt * vec(2, 0.5, 0);</Tool>
      </Tools>
      <Probes every="0.1">
        <Discharge name="all" min="0.01, 0, 0" max="0.01, 0.4, 1"/>
        <Discharge name="back" min="0.5, 0, 0" max="0.5, 0.4, 1" direction="-x" on="low"/>
        <Discharge name="side" min="0, 0.2, 0" max="1, 0.2, 0.15"/>
        <Volume name="held" min="0.2, 0, 0" max="0.7, 0.4, 1" on="high"/>
      </Probes>
      <Time end="0.7"/>
    </Case>""").probes
    for name, expected in {"all": 2 * 0.24, "back": -2 * 0.12, "side": 0.5 * 0.15, "held": 0.06}.items():
        assert probes[name][1:] == pytest.approx(expected, rel=1e-3), name
    assert probes["all.volume"] == pytest.approx(0.48 * probes["t"], abs=1e-4)


def test_a_section_that_turns_with_a_wall_sweeps_still_water(sphlume):
    probes = sphlume.run("""<Case dims="2" spacing="0.02" gravity="0, 0">
      <Fluid name="water" density="1000" sound_speed="5"><Box min="-0.3, -0.3" max="0.3, 0.3"/></Fluid>
      <Wall name="far"><Box min="1, 0" max="1.1, 0.1"/><Motion rotate="2 * t"/></Wall>
      <Probes every="0.1">
        <Discharge name="spoke" min="0, 0" max="0.25, 0" with="far"/>
        <Volume name="held" min="0, 0" max="0.2, 0.2" with="far"/>
      </Probes>
      <Time end="0.7"/>
    </Case>""").probes
    assert probes["spoke.volume"][-1] == pytest.approx(-1.4 * 0.25**2 / 2, rel=0.03)
    assert np.mean(probes["held"]) == pytest.approx(0.04, rel=0.02)


@pytest.mark.parametrize(
    ("probe", "words"),
    [
        ('Discharge min="0.1, 0" max="0.2, 0.3"', "needs a 'direction'"),
        ('Discharge min="0.1, 0" max="0.1, 0.3" direction="y"', "has no area"),
        ('Volume min="0.2, 0" max="0.1, 0.3"', "must not be above"),
        ('Volume min="0.1, 0" max="0.1, 0.3"', "on every axis"),
        ('Volume min="100, 0" max="200, 300"', "outside the domain"),
    ],
)
def test_a_wrong_box_is_refused(sphlume, probe, words):
    assert words in refusal(sphlume, f'<Probes><{probe} name="q"/></Probes>')
