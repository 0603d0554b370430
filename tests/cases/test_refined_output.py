"""Gauges, loads, averages and Python, which see each place's finest level of spacing."""

import re

import numpy as np
import pytest
from test_surface_loads import sampled_force, vectors

from sphlume import Simulation, read

from harness import assert_same_bits, slow, tank_case
from results import mpirun
from stop_and_resume import differences

WEIGHT = 1000 * 9.81
BOX = '<Refine spacing="0.01"><Box min="0.3, 0" max="0.5, 0.4"/></Refine>'

# The ridge is two of the coarsest spacings wide, and a gauge of that level reads half its height.
RIDGE = """<Case dims="2" spacing="0.04">
  <Variables><Field name="stripes" value="sin(pi * r.x / 0.08)"/></Variables>
  <Fluid name="water" density="1000" viscosity="1e-6">
    <Box min="0, 0" max="2, 0.4"/><Box min="0.96, 0.4" max="1.04, 0.48"/>
  </Fluid>
  <Wall name="tank"><Tank min="0, 0" max="2, 0.64" open="top"/></Wall>
  <Refine spacing="0.01"><Box min="0.8, 0.3" max="1.2, 0.6"/></Refine>
  <Refine spacing="0.01"><Box min="1.9, 0.3" max="2, 0.6"/></Refine>
  <Refine spacing="0.02"><Box min="0.2, 0" max="0.3, 0.05"/></Refine>
  <Probes>
    <Level name="ridge" at="1"/><Level name="beside" at="1.1"/><Level name="edge" at="1.22"/>
    <Level name="wall" at="2"/><Level name="over" at="0.25"/>
    <Volume name="cap" min="0.96, 0.45" max="0.99, 0.5"/><Volume name="all" min="0, 0" max="2, 0.64"/>
  </Probes>
  <Average fields="stripes" min="0.8, 0.35" max="1.2, 0.55" pitch="0.01"/>
  <Time steps="1"/>
</Case>"""

# A raft that starts too high, with a region round one end.
RAFT = """<Case dims="2" spacing="0.04">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="2, 0.48"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="2, 0.8" open="top"/></Wall>
  <Body name="raft" density="600" angular_velocity="0.3"><Box min="0.5, 0.36" max="1.5, 0.6"/></Body>
  <Refine spacing="0.01" with="raft"><Box min="0.4, 0" max="0.6, 0.6"/></Refine>
  <Probes every="0.02"><Force name="raft" on="raft"/><Level name="level" at="0.45"/></Probes>
  <Loads on="raft" every="0.04"/><Loads on="tank" every="1"/><Average min="0, 0" max="1, 0.6"/>
  <Time end="0.1"/>
</Case>"""


def test_gauges_and_averages_see_what_only_the_finest_level_has(sphlume):
    results = sphlume.run(RIDGE)
    first = {name: column[0] for name, column in results.probes.items()}
    assert first["ridge"] == pytest.approx(0.48, abs=0.002)
    for name in ("beside", "edge", "wall", "over"):
        assert first[name] == pytest.approx(0.4, abs=0.1 * 0.04), name
    assert first["cap"] == pytest.approx(0.03**2, rel=0.02)
    assert results.probes["all"] == pytest.approx(0.8064, rel=0.003)  # Its weight compresses it by 0.2 %.

    grid = read(results.folder).average()
    x, y = grid["r.x"], grid["r.y"]
    assert grid["stripes_mean"][y < 0.39].to_numpy() == pytest.approx(
        np.sin(np.pi * x[y < 0.39] / 0.08), abs=0.1
    )
    assert (grid["wet"][(abs(x - 1) < 0.035) & (y < 0.465)] == 1).all()
    assert (grid["wet"][(abs(x - 1) > 0.045) & (y > 0.405)] == 0).all()


def test_what_crosses_a_section_through_an_edge_is_found_behind_it(sphlume):
    extra = """<Refine spacing="0.01"><Box min="0.45, 0" max="0.55, 0.04"/></Refine>
      <Probes every="0.01">
        <Discharge name="q" min="0.5, 0" max="0.5, 0.6"/>
        <Volume name="behind" min="0.5, 0" max="1, 0.6"/><Volume name="all" min="0, 0" max="1, 0.6"/>
      </Probes>"""
    probes = sphlume.run(tank_case(extra, '<Time end="0.35"/>')).probes
    assert probes["behind"][-1] > 0.03
    assert probes["q.volume"] == pytest.approx(probes["behind"], abs=0.001)
    assert probes["q"][1:] @ np.diff(probes["t"]) == pytest.approx(probes["behind"][-1], rel=0.03)
    # It is compressed by up to 0.25 %, and a row may miss children that are changing their parents.
    assert probes["all"] == pytest.approx(0.12 * 0.998, abs=0.02**2)


def test_loads_are_as_fine_as_the_water_and_add_up_to_the_force(sphlume):
    run = read(sphlume.run(RAFT).folder)
    loads, force = run.loads("raft")[-1], vectors(run.probes.tail(1), "raft")[0]
    size = np.linalg.norm(force)
    assert vectors(loads.nodes, "force").sum(axis=0) == pytest.approx(force, abs=1e-4 * size)
    assert sampled_force(loads.faces) == pytest.approx(force, abs=0.02 * size)
    for name, deepest in (("raft", 0.12), ("tank", 0.48)):
        faces = run.loads(name)[0].faces
        depth = np.maximum(0.48 - faces["r.y"].to_numpy(), 0)
        assert faces["pressure"].to_numpy() == pytest.approx(WEIGHT * depth, abs=0.05 * WEIGHT * deepest)
        assert faces["area"][abs(faces["r.x"] - 0.5) < 0.1].max() < 0.015
        assert faces["area"][faces["r.x"] > 1.4].min() > 0.03


@pytest.mark.parametrize("ranks", [1, slow(3)])
def test_they_resume_bit_for_bit_and_agree_on_several_ranks(sphlume, ranks):
    alone = read(sphlume.run(RAFT).folder)
    sphlume.launcher = mpirun(ranks) if ranks > 1 else []
    whole, broken = sphlume.run(RAFT), sphlume.run(RAFT, "--steps", "33").folder
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []
    run = read(whole.folder)
    assert run.average()["p_mean"].to_numpy() == pytest.approx(alone.average()["p_mean"], abs=50, nan_ok=True)
    pressures = (each.loads("raft")[-1].faces["pressure"].to_numpy() for each in (run, alone))
    assert next(pressures) == pytest.approx(next(pressures), abs=50)


def test_they_do_not_change_the_flow(sphlume):
    unseen = sphlume.run(re.sub("<(Probes|Loads).*", "", RAFT))
    assert_same_bits(sphlume.run(RAFT).frame("water"), unseen.frame("water"))


@pytest.mark.slow
def test_loads_in_3d_are_on_a_mesh_without_cracks(sphlume):
    run = read(
        sphlume.run("""<Case dims="3" spacing="0.05">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0, 0" max="1.2, 0.4, 0.4"/></Fluid>
      <Wall name="tank"><Tank min="0, 0, 0" max="1.2, 0.4, 0.6" open="top"/></Wall>
      <Body name="log" density="500"><Box min="0.2, 0.1, 0.3" max="1, 0.3, 0.5"/></Body>
      <Refine spacing="0.025" with="log"><Box min="0.1, 0, 0.2" max="0.25, 0.4, 0.5"/></Refine>
      <Loads on="log" every="1"/><Time steps="2"/></Case>""").folder
    )
    faces = run.loads("log")[0].faces
    assert sampled_force(faces) == pytest.approx([0, 0, WEIGHT * 0.016], abs=0.02 * WEIGHT * 0.016)
    assert faces["area"][faces["r.x"] < 0.25].max() < 0.5 * faces["area"][faces["r.x"] > 0.9].min() + 1e-9
    corners = faces[["corner.1", "corner.2", "corner.3"]].to_numpy()
    edges = np.sort(np.stack([corners, np.roll(corners, 1, axis=1)], axis=-1).reshape(-1, 2), axis=1)
    assert set(np.unique(edges, axis=0, return_counts=True)[1]) == {2}


@pytest.mark.extension
def test_between_steps_python_has_the_particles_of_a_frame_and_its_writes_last():
    sim = Simulation(
        tank_case(
            f'<Variables><Field name="dye"/></Variables>{BOX}', '<Time steps="20"/>', water='max="1, 0.3"'
        )
    )
    sim.step(5)
    water = sim.on("water")
    assert water["m"].sum(dtype=float) == pytest.approx(300, rel=1e-5)
    assert water["m"][abs(water["r"][:, 0] - 0.4) < 0.09] == pytest.approx(0.1, rel=0.01)
    water["dye"] = painted = water["r"][:, 1].astype(np.float32)
    assert np.array_equal(water["dye"], painted)
    frame = sim.run().frame("water")
    assert frame["dye"].to_numpy() == pytest.approx(frame["r.y"], abs=0.01)
    assert np.array_equal(water["id"], frame.index)
    assert np.array_equal(water["u"], frame[["u.x", "u.y"]])


def test_a_hook_that_changes_gravity_does_so_on_every_level(sphlume):
    sphlume.write("drop.py", "def main(sim):\n    sim['g'] = [0, -2]\n")
    frame = sphlume.run(f"""<Case dims="2" spacing="0.02" gravity="0, -9.81">
      <Fluid name="water" density="1000"><Box min="0, 0" max="0.8, 0.3"/></Fluid>{BOX}
      <Tools><Tool name="drop" type="python" path="drop.py" run="always"/></Tools>
      <Time end="0.1"/></Case>""").frame("water")
    assert frame["u"][:, 1] == pytest.approx(-0.2, abs=0.02)
