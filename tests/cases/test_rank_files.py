"""How several ranks read files of particles, and write frames and checkpoints, each its own part."""

import re
from pathlib import Path

import numpy as np
import pytest
from frame_formats import OUTPUTS, frame_path, read_with_vtk
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkAppendFilter, vtkArrayCalculator
from vtkmodules.vtkFiltersSources import vtkSphereSource
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader, vtkXMLUnstructuredGridWriter

from harness import assert_same_bits, bare_case, cloud_case
from results import Results, mpirun
from stop_and_resume import differences, require_whole_files
from test_ranks import resume_on, run_on, stirred_cloud


@pytest.mark.parametrize("output", OUTPUTS)
def test_frames_are_those_of_one_rank(sphlume, output):
    # If they are compressed, these are two chunks for three ranks, and the last is short.
    sphlume.write_cloud(33001)
    case = stirred_cloud(extra=f'<Output {output} fields="w"/>', steps=2)
    one, three = (frame_path(run_on(sphlume, ranks, case), "cloud") for ranks in (1, 3))
    if "compress" in output or "vtu" in output:
        assert_same_bits(read_with_vtk(one), read_with_vtk(three))
        assert three.stat().st_size == pytest.approx(one.stat().st_size, rel=0.05)
    else:
        assert one.read_bytes() == three.read_bytes()


def test_a_rank_that_cannot_write_its_part_leaves_the_last_checkpoint(sphlume):
    sphlume.write_cloud()
    sphlume.write(
        "hook.py",
        """
import resource

def main(sim):
    if sim.rank == 2 and sim["iter"] == 3:
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
""",
    )
    hook = '<Tool name="hook" type="python" path="hook.py" ranks="each"/>'
    results = run_on(sphlume, 3, stirred_cloud(hook), "--checkpoint-every=1e-9", status=1)
    assert sphlume.printed.count("checkpoint.h5': File too large.") == 1
    require_whole_files(results.folder)
    assert not list(results.folder.rglob("*.part"))
    assert re.search("Resuming from step [23],", resume_on(sphlume, 2, results))


def test_a_folder_that_a_rank_cannot_see_is_refused(sphlume):
    case = sphlume.write("case.xml", bare_case("", ""))
    (sphlume.folder / "0").mkdir()
    (sphlume.folder / "1").mkdir()
    sphlume.launcher = [*mpirun(2), "sh", "-c", 'cd $OMPI_COMM_WORLD_RANK && exec "$@"', "sh"]
    assert "rank 1 cannot see this file" in sphlume.command("run", case, "-o", "out", status=2)


def traffic_of(sphlume, *arguments):
    """The bytes that each of four ranks has read, and those that each has written, by the system's count."""
    count = '"$@" && cat /proc/$$/io > io.$OMPI_COMM_WORLD_RANK'
    sphlume.launcher = [*mpirun(4), "sh", "-c", count, "sh"]
    sphlume.command("run", "case.xml", *arguments)
    return np.array([np.loadtxt(sphlume.folder / f"io.{rank}", usecols=1)[:2] for rank in range(4)]).T


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="this system does not count a process's bytes")
def test_no_rank_reads_or_writes_a_whole_file(sphlume):
    r, w = sphlume.write_cloud(400_000)
    case = cloud_case("", extra='<Output fields="w"/>', steps=9)
    one = run_on(sphlume, 1, case, "--steps=1")
    frame, checkpoint = frame_path(one, "cloud"), one.folder / "checkpoint.h5"

    read, written = traffic_of(sphlume, "-o", "four", "--steps=1")
    assert max(read) < (sphlume.folder / "cloud.csv").stat().st_size
    assert written == pytest.approx((2 * frame.stat().st_size + checkpoint.stat().st_size) / 4, rel=0.1)
    assert differences(one.folder / "frames", sphlume.folder / "four/frames") == []

    sphlume.write("case.xml", case.replace("cloud.csv", str(frame)))
    afresh, _ = traffic_of(sphlume, "-o", "again", "--steps=1", "--no-frames")
    assert max(afresh) < frame.stat().st_size
    resuming, _ = traffic_of(sphlume, "-o", "again", "--steps=2", "--resume", "--no-checkpoint")
    assert max(resuming - afresh) < 0.6 * checkpoint.stat().st_size
    found = Results(sphlume.folder / "again").frame("cloud")
    assert np.abs(found["r"] - r).max() < 1e-8
    assert np.array_equal(found["w"], w)


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="this system does not count a process's bytes")
@pytest.mark.parametrize("compress", ["false", "true"])
def test_no_rank_reads_a_whole_vtu_file(sphlume, compress):
    r, w = sphlume.write_cloud(400_000)
    source = cloud_case("", extra=f'<Output format="vtu" fields="w" compress="{compress}"/>', steps=0)
    frame = frame_path(run_on(sphlume, 1, source), "cloud")
    sphlume.write_cloud(10)
    few = frame_path(run_on(sphlume, 1, source), "cloud")
    case = cloud_case("", extra='<Output fields="w"/>', steps=0)
    read = []
    for path in (few, frame):
        sphlume.write("case.xml", case.replace("cloud.csv", str(path)))
        read.append(traffic_of(sphlume, "-o", "four", "--overwrite", "--no-checkpoint")[0])
    # Each reads a quarter for the checksum of the inputs, and then its own rows.
    assert max(read[1] - read[0]) < 0.51 * frame.stat().st_size
    found = Results(sphlume.folder / "four").frame("cloud")
    assert np.abs(found["r"] - r).max() < 1e-8
    assert np.array_equal(found["w"], w)


@pytest.mark.parametrize("mode", ["Ascii", "Binary", "Appended"])
def test_ranks_share_a_vtu_file_of_several_pieces(sphlume, mode):
    source = vtkSphereSource()
    weights = vtkArrayCalculator()
    weights.SetInputConnection(source.GetOutputPort())
    weights.AddCoordinateScalarVariable("x", 0)
    weights.SetFunction("7 * x")
    weights.SetResultArrayName("w")
    grid = vtkAppendFilter()
    grid.SetInputConnection(weights.GetOutputPort())
    writer = vtkXMLUnstructuredGridWriter()
    writer.SetInputConnection(grid.GetOutputPort())
    writer.SetFileName(str(sphlume.folder / "ball.vtu"))
    writer.SetNumberOfPieces(2)
    getattr(writer, f"SetDataModeTo{mode}")()
    writer.Write()
    reader = vtkXMLUnstructuredGridReader()
    reader.SetFileName(writer.GetFileName())
    reader.Update()
    assert reader.GetNumberOfPieces() == 2
    r = vtk_to_numpy(reader.GetOutput().GetPoints().GetData())

    case = cloud_case("", extra='<Output fields="w"/>', steps=0).replace("cloud.csv", "ball.vtu")
    found = run_on(sphlume, 3, case).frame("cloud")
    assert found["r"] == pytest.approx(r, abs=1e-7)
    assert found["w"] == pytest.approx(7 * r[:, 0], abs=1e-6)


def test_shapes_from_files_are_those_of_one_rank(sphlume):
    """Scattered points have gaps, in which the search for the surface may end."""
    sphlume.write_cloud(dims=2)
    cloud = run_on(sphlume, 1, cloud_case("", dims=2, extra='<Output format="vtu" fields="w"/>'))
    sphlume.write("floor.csv", "x,y,w\n" + "".join(f"{k / 25},0.1,{k}\n" for k in range(25)))
    sphlume.write("drop.csv", "x,y\n2,2")
    case = f"""<Case dims="2" spacing="0.04">
      <Model preset="none" h="0.05"/>
      <Variables><Field name="w" value="7"/><Field name="depth" value="cell.depth"/></Variables>
      <Fluid name="water" density="1">
        <Particles file="drop.csv"/><Particles file="{frame_path(cloud, "cloud")}"/>
      </Fluid>
      <Wall name="floor"><Particles file="floor.csv"/></Wall>
      <Time steps="0"/>
    </Case>"""
    one, three = (run_on(sphlume, ranks, case) for ranks in (1, 3))
    assert 600 < len(one.frame("water")["id"]) < 700
    assert one.frame("water")["depth"].max() > 0.1
    assert one.frame("floor")["w"].tolist() == list(range(25))
    assert differences(one.folder / "frames", three.folder / "frames") == []


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("1\t2\r\n# a remark\r\r\n" * 20 + "1\ttwo\r\n" * 2, "cloud.csv:62: the column 'y' needs"),
        ("1.5\t2\n" + "1\t2\n" * 40 + "1,5\t2\n", "cloud.csv:43: the comma in '1,5' may mark"),
        ("1,500\t2\n" + "1\t2\n" * 40 + "0,5\t3", "Particles: 42 "),
        ('1\t2\t"a' + "\n3\t4" * 40 + '"\n5\t6', "Particles: 2 "),
    ],
    ids=["line", "points and commas", "decimal commas", "line breaks in a cell"],
)
def test_a_table_is_judged_as_a_whole(sphlume, rows, said):
    sphlume.write("cloud.csv", "x\ty\tnote\n" + rows)
    sphlume.launcher = mpirun(3)
    assert sphlume.check(cloud_case("", dims=2), status=2 if ".csv" in said else 0).count(said) == 1
