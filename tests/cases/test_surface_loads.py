"""`Loads`: pressure and shear on a solid's surface, and the nodal forces that they come to."""

import numpy as np
import pandas as pd
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

from sphlume import CaseError, read

import meshes
from harness import assert_same_bits, refusal, slow, tank_case
from results import mpirun
from stop_and_resume import differences

WEIGHT = 9810
# A gate with two depths of water, a raft that starts too high, and a shell model in the middle of the gate.
OUTPUTS = """<Loads on="gate" every="0.02"/><Loads on="raft" every="0.02"/>
  <Loads on="gate" name="shell" every="1" within="0.07" balance="false">
    <Mesh file="shell.obj" plane="z=0"/>
  </Loads>
  <Loads on="gate" name="panel" every="1"><Mesh file="panel.obj" plane="z=0"/></Loads>
  <Average from="0.01" min="0, 0" max="0.4, 0.4"/>"""
LOCK = """<Case dims="2" spacing="0.02">
  <Fluid name="water" density="1000" viscosity="1e-6">
    <Box min="0, 0" max="0.3, 0.3"/><Box min="0.42, 0" max="1, 0.2"/>
  </Fluid>
  <Wall name="tank"><Tank min="0, 0" max="1, 0.4" open="top"/></Wall>
  <Wall name="gate"><Box min="0.3, 0" max="0.42, 0.4"/></Wall>
  <Body name="raft" density="600" angular_velocity="1"><Box min="0.58, 0.14" max="0.86, 0.28"/></Body>
  <Probes every="0.02"><Force name="gate" on="gate"/><Force name="raft" on="raft"/></Probes>
  {}
  <Time end="0.1"/>
</Case>"""


def upright(x, low, high):
    return f"v {x} {low} -1\nv {x} {low} 1\nv {x} {high} 0\nf 1 2 3\n"


def run_lock(sphlume, *arguments):
    sphlume.write("shell.obj", upright(0.36, 0, 0.4))
    sphlume.write("panel.obj", upright(0.3, 0.1, 0.2))
    return sphlume.run(LOCK.format(OUTPUTS), *arguments)


def vectors(table, name):
    """With three components, in 2D too."""
    names = [f"{name}.{axis}".lstrip(".") for axis in "xyz"]
    return table.reindex(columns=names, fill_value=0).to_numpy()


def sampled_force(faces):
    """Of the pressure and the shear, on both sides."""
    pressure = (faces["pressure"] - faces.get("back_pressure", 0)).to_numpy()[:, None]
    return faces["area"].to_numpy() @ (
        vectors(faces, "shear") + vectors(faces, "back_shear") - pressure * vectors(faces, "normal")
    )


def assert_adds_up(run, name, probe, sampled_within, pivot=lambda t: 0):
    """The nodal forces have the resultant of the probe, and pressure and shear nearly."""
    probes = run.probes.rename(columns={f"{probe}.moment": f"{probe}.moment.z"})
    for loads in run.loads(name):
        row = probes.loc[[loads.t]]
        force, moment = vectors(row, probe)[0], vectors(row, f"{probe}.moment")[0]
        about = vectors(run.bodies.loc[[loads.t]], probe) if f"{probe}.x" in run.bodies else pivot(loads.t)
        nodal, size = vectors(loads.nodes, "force"), np.linalg.norm(force)
        assert nodal.sum(axis=0) == pytest.approx(force, abs=1e-4 * size)
        arms = vectors(loads.nodes, "") - about
        assert np.cross(arms, nodal).sum(axis=0) == pytest.approx(moment, abs=1e-4 * size)
        assert sampled_force(loads.faces) == pytest.approx(force, abs=sampled_within * size)


def assert_loads_of_the_lock(folder):
    run = read(folder)
    assert run.sets == ["gate", "raft", "tank", "water"]
    assert list(run.loads("gate").times) == list(run.probes.index)
    # Where the gate stands on the floor, Force lacks 0.4 spacings times the pressure.
    assert_adds_up(run, "gate", "gate", 0.07)
    assert_adds_up(run, "raft", "raft", 0.04)

    faces = run.loads("gate")[-1].faces
    wet, covered = faces[faces["normal.x"] == -1], faces[faces["normal.y"] == -1]
    exact = WEIGHT * np.maximum(0.3 - wet["r.y"], 0)
    assert wet["r.x"].tolist() == [0.3] * 20
    assert wet["pressure"].to_numpy() == pytest.approx(exact.to_numpy(), abs=0.03 * WEIGHT * 0.3)
    assert covered["pressure"].tolist() == [0] * 6

    # One line of twenty spacings has the consistent forces of both triangles of pressure.
    shell = run.loads("shell")[0]
    tops = WEIGHT * np.array([0.3, 0.2]) ** 3 / (6 * 0.4)
    feet = WEIGHT * np.array([0.3, 0.2]) ** 2 / 2 - tops
    forces = shell.nodes.sort_values("y")["force.x"].to_numpy()
    assert forces == pytest.approx([feet[0] - feet[1], tops[0] - tops[1]], rel=0.01)
    sides = sorted(shell.faces.loc[1, ["pressure", "back_pressure"]])
    assert sides == pytest.approx(WEIGHT * np.array([0.2, 0.3]) ** 2 / (2 * 0.4), rel=0.01)
    assert run.loads("panel")[0].nodes["force.x"].sum() == pytest.approx(WEIGHT * 0.15 * 0.1, rel=0.01)

    nodes, pose = run.loads("raft")[-1].nodes, run.bodies.iloc[-1]
    assert pose["raft.angle"] > 0.02
    assert nodes[["own.x", "own.y"]].agg(["min", "max"]).to_numpy().ravel() == pytest.approx(
        [0.58, 0.14, 0.86, 0.28]
    )
    turn = np.exp(1j * pose["raft.angle"])
    place, own, force, own_force = (
        vectors(nodes, name) @ [1, 1j, 0] for name in ("", "own", "force", "own_force")
    )
    assert place == pytest.approx(
        pose["raft.x"] + 1j * pose["raft.y"] + turn * (own - 0.72 - 0.21j), abs=1e-6
    )
    assert force == pytest.approx(turn * own_force, abs=1e-4)

    grid = run.average().dropna()
    grid = grid[grid["r.x"] < 0.31]
    assert grid["p_mean"].to_numpy() == pytest.approx(
        WEIGHT * (0.3 - grid["r.y"].to_numpy()), abs=0.03 * WEIGHT * 0.3
    )


def test_loads_add_up_change_nothing_and_resume(sphlume):
    whole = run_lock(sphlume)
    assert_loads_of_the_lock(whole.folder)
    assert whole.summary["warnings"] == []
    with pytest.raises(CaseError, match="gate, panel, raft, shell"):
        read(whole.folder).loads("tank")
    reader = vtkXMLPolyDataReader()
    reader.SetFileName(str(whole.folder / "frames/gate.loads_00005.vtp"))
    reader.Update()
    pressure = vtk_to_numpy(reader.GetOutput().GetCellData().GetArray("pressure"))
    assert reader.GetOutput().GetNumberOfLines() == 52
    assert np.array_equal(pressure, read(whole.folder).loads("gate")[5].faces["pressure"])

    # The run is put back to its first checkpoint, after it has written more.
    broken = run_lock(sphlume, "--steps", "30").folder
    checkpoint = (broken / "checkpoint.h5").read_bytes()
    sphlume.command("run", "case.xml", "-o", broken, "--resume", "--end", "0.13")
    (broken / "checkpoint.h5").write_bytes(checkpoint)
    (broken / "summary.json").unlink()
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []

    unseen = sphlume.run(LOCK.format(""))
    assert_same_bits(whole.frame("water"), unseen.frame("water"))
    assert_same_bits(whole.bodies, unseen.bodies)
    assert "samples" not in (unseen.folder / "run.log").read_text()


@pytest.mark.parametrize("option", [slow("--loops=gpu"), slow("--plain")])
def test_loads_are_right_on_each_path(sphlume, option):
    assert_loads_of_the_lock(run_lock(sphlume, option).folder)


@pytest.mark.slow
def test_loads_are_right_on_several_ranks_and_resume_there(sphlume):
    sphlume.launcher = mpirun(3)
    whole, broken = run_lock(sphlume).folder, run_lock(sphlume, "--steps", "30").folder
    assert_loads_of_the_lock(whole)
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole, broken) == []


@pytest.mark.slow
def test_a_plate_that_rises_has_the_pressure_and_the_shear_of_each_side(sphlume):
    case = """<Case dims="2" spacing="0.02" precision="double">
      <Fluid name="water" density="1000" viscosity="1e-3">
        <Box min="0, 0" max="0.5, 0.4"/><Box min="0.501, 0" max="1, 0.2"/>
      </Fluid>
      <Wall name="tank"><Tank min="0, 0" max="1, 0.6" open="top"/></Wall>
      <Wall name="gate"><Box min="0.5, 0" max="0.501, 0.5"/><Motion translate="0, max(t - 0.05, 0)^2"/></Wall>
      <Probes every="0.05"><Force name="gate" on="gate"/></Probes>
      <Loads on="gate" every="0.05"/><Time end="0.15"/></Case>"""
    run = read(sphlume.run(case).folder)
    assert_adds_up(run, "gate", "gate", 0.06, lambda t: [0, max(t - 0.05, 0) ** 2, 0])
    resting, rising = run.loads("gate")[1].faces, run.loads("gate")[-1].faces
    for way, level in ((-1, 0.4), (1, 0.2)):
        side = resting[resting["normal.x"] == way]
        exact = WEIGHT * np.maximum(level - side["r.y"].to_numpy(), 0)
        assert side["pressure"].to_numpy() == pytest.approx(exact, abs=0.03 * WEIGHT * 0.4)
    # Water that is on one side alone holds back that side alone.
    upper = rising[rising["r.y"].between(0.3, 0.35)].groupby("normal.x")["shear.y"]
    assert upper.max()[-1] < -5
    assert upper.min()[1] == pytest.approx(0, abs=1e-9)


@pytest.mark.slow
def test_a_hull_keeps_its_own_triangles_whether_they_are_coarse_or_fine(sphlume):
    coarse = fine = meshes.box([0.1, 0.08, 0.1], [0.34, 0.24, 0.22])
    for _ in range(6):
        fine = meshes.quartered(fine)
    sphlume.write("hull.obj", meshes.as_text("obj", coarse[:, ::-1]))
    meshes.write_stl(sphlume.folder / "fine.stl", fine * 1000)
    case = """<Case dims="3" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0, 0" max="0.8, 0.32, 0.16"/></Fluid>
      <Wall name="tank"><Tank min="0, 0, 0" max="0.8, 0.32, 0.3" open="top"/></Wall>
      <Body name="hull" density="500" angular_velocity="0.3, 0.3, 0"><Mesh file="hull.obj"/></Body>
      <Wall name="pile">
        <Cylinder from="0.6, 0.16, 0" to="0.6, 0.16, 0.2" radius="0.08"/>
        <Box min="0.6, 0.1, 0" max="0.74, 0.22, 0.1"/>
      </Wall>
      <Probes every="0.05"><Force name="hull" on="hull"/></Probes>
      <Loads on="hull" every="0.05"/><Loads on="pile" every="1" balance="false"/>
      <Loads on="hull" name="fine" every="0.05"><Mesh file="fine.stl" scale="0.001"/></Loads>
      <Time end="0.1"/></Case>"""
    run = read(sphlume.run(case).folder)
    assert_adds_up(run, "hull", "hull", 0.02)
    assert_adds_up(run, "fine", "hull", 0.02)
    nodes, faces = run.loads("hull")[0].nodes, run.loads("hull")[0].faces
    assert vectors(nodes, "own") == pytest.approx(coarse[:, ::-1].reshape(-1, 3))
    assert np.sort(faces.filter(like="corner")).ravel().tolist() == list(range(1, 37))
    assert (np.sum(vectors(faces, "normal") * (vectors(faces, "r") - [0.22, 0.16, 0.16]), axis=1) > 0).all()
    small = run.loads("fine")[0]
    assert len(small.nodes) == len(fine) // 2 + 2
    exact = WEIGHT * np.maximum(0.16 - small.faces["r.z"].to_numpy(), 0)
    assert small.faces["pressure"].to_numpy() == pytest.approx(exact, abs=0.03 * WEIGHT * 0.06)
    # Water presses on the pile from all sides, and lies on the box where that stands out of the cylinder.
    roof = 0.14 * 0.12 - 0.06 * np.sqrt(0.08**2 - 0.06**2) - 0.08**2 * np.arcsin(0.75)
    weight = WEIGHT * 0.06 * roof
    assert vectors(run.loads("pile")[0].nodes, "force").sum(axis=0) == pytest.approx(
        [0, 0, -weight], abs=0.15 * weight
    )


@pytest.mark.slow
def test_the_shear_in_a_periodic_channel_bears_what_drives_it(sphlume):
    case = """<Case dims="2" spacing="0.05" gravity="4, 0"><Periodic axis="x" min="0" max="1"/>
      <Fluid name="oil" density="1000" viscosity="0.5"><Box min="0, 0" max="1, 1"/></Fluid>
      <Wall name="plates">
        <Box min="-1, -0.3" max="2, 0"/><Region min="0, 1" max="1, 1.3" where="r.y > 0"/>
      </Wall>
      <Loads on="plates" every="9"/><Average fields="u" from="1.4" min="0, 0" max="0, 1"/>
      <Time end="1.5"/></Case>"""
    run = read(sphlume.run(case).folder)
    faces, profile = run.loads("plates")[-1].faces, run.average()
    wet = faces[faces["r.x"].between(0.05, 0.95) & faces["r.y"].between(-0.01, 1.01)]
    assert wet["shear.x"].to_numpy() == pytest.approx(2000, rel=0.05)
    assert sampled_force(faces)[0] == pytest.approx(4000, rel=0.01)
    y = profile["r.y"].to_numpy()
    assert profile["u_mean.x"].to_numpy() == pytest.approx(4 * y * (1 - y), abs=0.02)


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ('<Loads on="water" every="1"/>', "'on' must name one wall or body"),
        ('<Loads on="tank" every="0"/>', "'every'"),
        ('<Loads on="tank" every="1"/><Loads on="tank" every="2"/>', "Choose another name"),
        ('<Loads on="tank" every="1"><Mesh file="far.obj" plane="z=0"/></Loads>', "does not lie on 'tank'"),
        ('<Loads on="tank" every="1"><Mesh file="far.obj" plane="z=5"/></Loads>', "misses its 'plane'"),
        ('<Loads on="tank" every="1"><Mesh file="far.obj"/></Loads>', "needs the 'plane'"),
    ],
)
def test_a_mistake_is_refused_with_its_line(sphlume, extra, words):
    sphlume.write("far.obj", upright(500, 0, 600))
    assert words in refusal(sphlume, extra)


def test_a_run_does_not_replace_a_table_that_no_run_wrote(sphlume):
    mine = sphlume.write("out1/frames/tank.loads_00002.csv", "a\n1\n")
    sphlume.run(tank_case('<Loads on="tank" every="1"/>'), status=2)
    assert "tank.loads_00002.csv', which no run wrote" in sphlume.printed
    assert pd.read_csv(mine)["a"].tolist() == [1]
