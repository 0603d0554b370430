"""The load of the water in a slit between a moving wall and another, which particles do not enter."""

import pytest
from test_surface_loads import sampled_force

from sphlume import read

from harness import assert_same_bits, slow
from results import mpirun
from stop_and_resume import differences

WEIGHT = 9810
PROBES = """<Probes every="0.02"><Force name="gate" on="gate"/><Force name="both" on="gate, tank"/></Probes>
  <Loads on="gate" every="0.1"/>"""


def lift_gate(gap, thickness=0.2, probes=PROBES, dims=2):
    """It holds 0.4 m of water against 0.2 m, and rises by `gap` spacings in the first tenth of a second."""
    low, high = ("0,", "0.16,") if dims == 3 else ("", "")
    return f"""<Case dims="{dims}" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6">
        <Box min="0, {low} 0" max="0.3, {high} 0.4"/>
        <Box min="0.3 + {thickness}, {low} 0" max="0.6 + {thickness}, {high} 0.2"/>
      </Fluid>
      <Wall name="tank"><Tank min="0, {low} 0" max="0.6 + {thickness}, {high} 0.5" open="top"/></Wall>
      <Wall name="gate">
        <Box min="0.3, {low} 0" max="0.3 + {thickness}, {high} 0.5"/>
        <Motion translate="0, {low} {gap} * spacing * sin(pi / 2 * min(t / 0.1, 1))^2"/>
      </Wall>
      {probes}<Time end="0.3"/></Case>"""


def late(probes, column):
    return probes[column][probes["t"] > 0.15].mean()


@pytest.mark.parametrize(("thickness", "dims"), [(0.2, 2), (0.08, 2), (0.213, 2), (0.8, 2), slow(0.2, 3)])
def test_a_gate_that_has_left_its_sill_has_the_linear_uplift(sphlume, thickness, dims):
    probes = sphlume.run(lift_gate(0.2, thickness, dims=dims)).probes
    up, span = ("z", 0.16) if dims == 3 else ("y", 1)
    assert late(probes, f"gate.{up}") == pytest.approx(WEIGHT * 0.3 * thickness * span, rel=0.1)
    # The sill has the reaction.
    assert late(probes, f"both.{up}") == pytest.approx(-WEIGHT * 0.3 * 0.6 * span, rel=0.02)


@pytest.mark.parametrize("thickness", [0.2, 0.213, 0.207])
def test_a_gate_on_its_sill_has_no_uplift(sphlume, thickness):
    assert abs(late(sphlume.run(lift_gate(0, thickness)).probes, "gate.y")) < 0.02 * WEIGHT * 0.3 * thickness


@pytest.mark.parametrize("gap", [0.2, 0.7, 1.2])
def test_pressure_and_shear_count_the_uplift_once(sphlume, gap):
    run = read(sphlume.run(lift_gate(gap)).folder)
    uplift = run.probes["gate.y"].iloc[-1]
    assert uplift > 0.5 * WEIGHT * 0.3 * 0.2
    assert sampled_force(run.loads("gate")[-1].faces)[1] == pytest.approx(uplift, rel=0.1)


def test_the_flow_is_the_same_with_no_probe(sphlume):
    probed, plain = (sphlume.run(lift_gate(0.7, probes=probes)) for probes in (PROBES, ""))
    assert_same_bits(probed.frame("water"), plain.frame("water"))


@pytest.mark.slow
def test_the_uplift_is_the_same_on_several_ranks_and_resumes_there(sphlume):
    case = lift_gate(0.2)
    alone = late(sphlume.run(case).probes, "gate.y")
    sphlume.launcher = mpirun(2)
    whole, broken = sphlume.run(case), sphlume.run(case, "--steps", "150").folder
    assert late(whole.probes, "gate.y") == pytest.approx(alone, rel=0.01)
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []
