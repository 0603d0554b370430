"""The default model against what is known of the flow, and the benchmark's against NumPy."""

import numpy as np
import pytest

from benchmark_gate import check_rates
from harness import EXAMPLES, tank_case
from results import PROGRAM, Runner


@pytest.mark.parametrize("slip", ["no", "free"])
def test_still_water_stays_still_and_the_probes_read_its_weight(sphlume, slip):
    probes = """<Probes every="0.01"><Pressure name="floor" at="0.5, 0"/><Pressure name="side" at="0, 0.2"/>
      <Pressure name="dry" at="0, 0.5"/><Level name="level" at="0.5"/><Level name="by_wall" at="0.01"/>
      <Force name="load" on="tank"/></Probes>"""
    results = sphlume.run(tank_case(probes, '<Time end="3"/>', 'max="1, 0.4"', slip=slip))
    late = results.probes["t"] > 2
    mean = {name: column[late].mean() for name, column in results.probes.items()}
    weight = 1000 * 9.81
    assert (mean["floor"], mean["side"]) == pytest.approx((0.4 * weight, 0.2 * weight), abs=0.008 * weight)
    assert not results.probes["dry"].any()
    assert (mean["level"], mean["by_wall"]) == pytest.approx((0.4, 0.4), abs=0.005)
    assert (mean["load.x"], mean["load.y"]) == pytest.approx((0, -0.4 * weight), abs=0.002 * weight)
    end = results.frame("water")
    assert np.linalg.norm(end["u"], axis=1).max() < 0.01 * np.sqrt(9.81 * 0.4)
    # The lowest layer neither sinks in nor stands off.
    assert np.sort(end["r"][:, 1])[:50] == pytest.approx(0.01, abs=0.002)


def test_a_dam_break_passes_through_no_wall_and_gains_no_energy(sphlume):
    more = """<Wall name="block" slip="free"><Box min="0.7, 0" max="0.8, 0.1"/></Wall>
      <Wall name="plate" slip="free"><Box min="0.5, 0.12" max="0.52, 0.3"/></Wall><Output every="0.005"/>"""
    results = sphlume.run(tank_case(more, '<Time end="2"/>', 'max="0.4, 0.5"', slip="free"))
    for number in range(len(results.series("water"))):
        x, y, _ = results.frame("water", number)["r"].T
        assert ((x > 0) & (x < 1) & (y > 0) & (y < 0.6)).all()
        assert not ((x > 0.7) & (x < 0.8) & (y < 0.1)).any()
        assert not ((x > 0.5) & (x < 0.52) & (y > 0.12) & (y < 0.3)).any()
    totals = results.totals
    energy = totals["kinetic"] + totals["potential"]
    assert totals["max.x"].max() > 0.98
    assert energy.max() < 1.005 * energy[0]


def test_a_cavity_that_closes_on_a_wall_leaves_no_suction(sphlume):
    """The surge leaps a box and traps cavities behind it. The limit is a quarter of the first head."""
    places = [f"{x}, 0" for x in (1.6, 1.8, 2, 2.2, 2.3, 2.6, 2.7, 2.8, 2.9, 3, 3.1)] + [
        "2.48, 0.16",
        "3.22, 0.1",
    ]
    sensors = "".join(f'<Pressure name="p{k}" at="{place}"/>' for k, place in enumerate(places))
    probes = sphlume.run(f"""<Case dims="2" spacing="0.015">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="1.228, 0.55"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="3.22, 2"/></Wall>
      <Wall name="box"><Box min="2.41, 0" max="2.56, 0.16"/></Wall>
      <Probes every="0.001">{sensors}</Probes><Time end="3.5"/></Case>""").probes
    assert min(column.min() for column in probes.values()) > -0.25 * 9810 * 0.55


def test_a_stirred_and_closed_flow_in_3d_keeps_its_mean_pressure(sphlume):
    periods = "".join(f'<Periodic axis="{axis}" min="0" max="2 * pi"/>' for axis in "xyz")
    results = sphlume.run(f"""<Case dims="3" spacing="pi / 8" gravity="0, 0, 0">
      <Fluid name="water" density="1" viscosity="0.006"
             velocity="sin(r.x) * cos(r.y) * cos(r.z), -cos(r.x) * sin(r.y) * cos(r.z), 0">
        <Box min="0, 0, 0" max="2 * pi, 2 * pi, 2 * pi"/></Fluid>{periods}<Time end="36"/></Case>""")
    assert results.frame("water")["p"].mean() == pytest.approx(0, abs=0.1)


def test_a_free_drop_keeps_its_momentum(sphlume):
    totals = sphlume.run("""<Case dims="2" spacing="0.02">
      <Fluid name="drop" density="1000" velocity="vec(1 - r.x, 2 + r.y)">
        <Region min="-0.2, -0.2" max="0.2, 0.2" where="0.2 > length(r)"/>
      </Fluid><Time end="0.3"/></Case>""").totals
    assert (totals["com.x"][-1], totals["com.y"][-1]) == pytest.approx((0.3, 0.6 - 9.81 * 0.045), abs=1e-4)


@pytest.mark.parametrize("loops", ["cpu", "gpu"])
def test_the_fast_path_follows_its_plain_twin(sphlume, loops):
    arguments = (EXAMPLES / "dam_break/dam_break.xml", "--set", "spacing=0.04", "--steps", "60")
    fast, plain = sphlume.run(*arguments, "--loops", loops), sphlume.run(*arguments, "--plain")
    assert fast.summary["neighbour_rebuilds"] > 3
    for name in ("r", "u", "p"):
        expected = plain.frame("water")[name]
        assert fast.frame("water")[name] == pytest.approx(expected, abs=1e-3 * abs(expected).max()), name


def test_the_rates_of_the_benchmark_match_a_sum_over_all_pairs(tmp_path, path):
    for check in check_rates(Runner(PROGRAM, tmp_path, [path])):
        assert check.passed, check
