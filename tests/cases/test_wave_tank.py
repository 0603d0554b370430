"""All the parts of a wave tank at once."""

import numpy as np
import pytest

from harness import slow
from stop_and_resume import differences

HOOK = """
def main(sim):
    sim.state["pull"] = 0.9 * sim.state.get("pull", 0) + sim["body.buoy.position"][0] - 0.3
    sim["body.buoy.force"] = (-sim.state["pull"], 0)
"""

CASE = """<Case dims="2" spacing="0.02">
  <Variables><Field name="T" value="20" rate="dTdt"/></Variables>
  <Fluid name="water" density="1000" viscosity="1e-6 * 20 / T"><Box min="0, 0" max="1, 0.2"/></Fluid>
  <Fluid name="oil" density="800" viscosity="1e-4" surface_tension="0.03">
    <Box min="0, 0.2" max="1, 0.28"/>
  </Fluid>
  <Wall name="flume"><Tank min="-0.2, 0" max="1, 0.6" open="top"/></Wall>
  <Wall name="paddle">
    <Box min="-0.08, 0" max="0, 0.6"/>
    <Waves kind="irregular" height="0.05" period="0.8" depth="0.28" ramp="0.2" components="16"/>
  </Wall>
  <Absorber from="0.8, 0" to="1, 0"/>
  <Body name="buoy" density="400">
    <Sphere center="0.3, 0.28" radius="0.07"/>
    <Mooring name="line" to="0.3, 0" stiffness="1e3"/>
  </Body>
  <Inlet name="tap" fluid="oil" center="1, 0.4" radius="0.04" direction="-x" velocity="-1, 0"/>
  <Outlet name="drain" min="1, 0" max="1, 0.06" direction="x" velocity="0.5, 0"/>
  <Initial on="tap">T = 80;</Initial>
  <Tools>
    <Tool name="conduct" type="pairs" after="rates">dTdt += 0.002 * m_j / rho_j * T_ij * F_ij;</Tool>
    <Tool name="hook" type="python" path="hook.py" every="5"/>
  </Tools>
  <Probes every="0.01">
    <Force name="load" on="buoy"/><Pressure name="keel" at="0.3, 0.21" with="buoy"/>
  </Probes>
  <Time end="0.9"/>
  <Output every="0.1"/>
</Case>"""


@pytest.mark.parametrize("path", ["--loops=cpu", "--loops=gpu", slow("--plain")])
def test_everything_works_together_and_resumes_bit_for_bit(sphlume, path):
    sphlume.write("hook.py", HOOK)
    whole = sphlume.run(CASE, path)
    totals = whole.totals
    assert whole.summary["lost_particles"] == 0
    assert totals["tap.mass"][-1] > 45
    assert totals["drain.mass"][-1] > 20
    assert abs(totals["mass"] - totals["mass"][0] - totals["tap.mass"] + totals["drain.mass"]).max() < 3
    assert np.ptp(whole.bodies["buoy.x"]) > 0.005
    assert 20.5 < whole.frame("water")["T"].max() < whole.frame("oil")["T"].max() < 81

    pieces = sphlume.run(CASE, path, "--steps", "1")
    for end in (["--steps", "212"], ["--steps", "213"], ["--end", "0.55"], []):
        sphlume.command("run", "case.xml", "-o", pieces.folder, "--resume", path, *end)
    assert differences(whole.folder, pieces.folder) == []
