"""The sound speed follows the flow, and a run tells when it cannot be trusted."""

import pytest

from harness import bare_case, tank_case
from test_openings import CASES
from test_restart import resume


def kinds_of(results):
    return [warning["kind"] for warning in results.summary["warnings"]]


def test_a_nozzle_raises_the_sound_speed_and_with_a_low_one_warns(sphlume):
    case = (CASES / "nozzle.xml").read_text()
    results = sphlume.run(case)
    assert results.summary["max_compression"] < 0.015
    assert results.frame("water")["rho"].max() < 1015
    assert kinds_of(results) == []
    stiff = sphlume.run(
        case.replace("<Fluid ", f'<Fluid sound_speed="{3 * results.summary["last_sound_speed"]}" ')
    )
    ours, limit = (each.probes["p"][each.probes["t"] > 0.8].mean() for each in (results, stiff))
    assert ours == pytest.approx(limit, rel=0.05)

    soft = sphlume.run(case.replace("<Fluid ", '<Fluid sound_speed="5" '), "--end=0.5")
    assert soft.summary["max_compression"] > 0.02
    assert kinds_of(soft) == ["compression"]
    assert sphlume.printed.count("is too low for this flow") == 2


def test_a_riser_fills_to_its_true_level(sphlume):
    results = sphlume.run(CASES / "fill_from_below.xml")
    assert results.summary["max_compression"] < 0.015
    assert results.probes["level"] == pytest.approx(0.2 * results.probes["t"], abs=0.01)
    assert kinds_of(results) == []


def test_a_run_that_is_extended_gets_the_sound_speed_that_it_needs(sphlume):
    results = sphlume.run(CASES / "horizon.xml")
    resume(sphlume, results, "--end", "2", case=CASES / "horizon.xml")
    assert results.summary["max_compression"] < 0.015
    assert results.probes["p"][results.probes["t"] > 1].mean() == pytest.approx(1000 * 0.9 * 0.5, rel=0.05)


def test_a_creeping_film_is_stiff_enough_for_its_viscous_pressure(sphlume):
    """Reynolds' force is 8 mu V L^3 / b^3, so a quarter of a spacing on each wall makes 15 %."""
    results = sphlume.run("""<Case dims="2" spacing="0.001" gravity="0, 0">
      <Fluid name="oil" density="1000" viscosity="1e-3"><Box min="-0.04, 0" max="0.04, 0.01"/></Fluid>
      <Wall name="bed"><Box min="-0.07, -0.006" max="0.07, 0"/></Wall>
      <Wall name="top"><Box min="-0.07, 0.01" max="0.07, 0.016"/>
        <Motion translate="0, -0.005 * (t - 0.05 * (1 - exp(-t / 0.05)))"/></Wall>
      <Probes every="0.005"><Force name="load" on="top"/></Probes><Time end="0.2"/></Case>""")
    assert results.probes["load.y"][-1] == pytest.approx(4.0, rel=0.15)
    assert kinds_of(results) == []


def test_a_wedge_that_slams_has_its_force_and_its_peak(sphlume):
    probes = sphlume.run(CASES / "wedge.xml", "--set=spacing=0.008").probes
    late = probes["t"] > 0.025
    assert (probes["f.y"][late] / probes["t"][late]).mean() == pytest.approx(42.5e3, rel=0.07)
    assert probes["p"].max() == pytest.approx(17.8 * 500, rel=0.2)
    assert probes["p"].min() > -0.1 * 17.8 * 500


def test_a_part_that_makes_energy_is_found_out(sphlume):
    sphlume.write(
        "wrong.xml", '<Preset><Tools><Tool name="stir" type="each">dudt += 3 * u;</Tool></Tools></Preset>'
    )
    sound = sphlume.run(tank_case("", '<Time end="0.4"/>'))
    assert sound.summary["energy_gain"] < 0.01
    assert kinds_of(sound) == []
    wrong = sphlume.run(tank_case('<Model damping="wrong.xml"/>', '<Time end="0.4"/>'))
    assert "energy" in kinds_of(wrong)


def test_a_body_and_waves_that_are_too_small_for_the_spacing_are_named(sphlume):
    small = """<Body name="cork" density="500"><Box min="0.6, 0.3" max="0.64, 0.34"/></Body>
      <Wall name="paddle"><Box min="0.1, 0" max="0.18, 0.5"/>
        <Waves height="0.02" period="1" depth="0.3"/></Wall>"""
    results = sphlume.run(tank_case(small, water='max="1, 0.3"'))
    assert kinds_of(results) == ["resolution", "resolution"]
    assert "'cork' is only 2 spacings across" in sphlume.printed
    assert "only 1 spacings high" in sphlume.printed


@pytest.mark.parametrize(("gap", "kinds"), [(0.04, ["resolution"]), (0.1, [])])
def test_a_gap_that_is_too_narrow_for_what_runs_through_it_is_named(sphlume, gap, kinds):
    gate = f'<Wall name="gate"><Box min="0.4, {gap}" max="0.6, 0.6"/></Wall>'
    results = sphlume.run(tank_case(gate, '<Time end="1"/>', water='max="0.4, 0.4"'))
    assert kinds_of(results) == kinds
    assert ("in a gap of 4 spacings or less" in sphlume.printed) == bool(kinds)


def test_a_warning_is_given_once_with_its_values_and_outlasts_a_restart(sphlume):
    tool = """<Tool name="late" type="warn" kind="mine" condition="iter >= 2">
      {iter} steps &amp; &lt;b> at {place}</Tool>"""
    case = bare_case('<Variable name="place" type="vec" value="1, 2.5"/>', tool, steps=6)
    results = sphlume.run(case, "--steps=4")
    resume(sphlume, results)
    (warning,) = results.summary["warnings"]
    assert warning["kind"] == "mine"
    assert warning["message"].endswith("2 steps & <b> at (1, 2.5)")
    assert results.summary["steps"] == 6
