"""A case gives the same on several ranks as on one, whatever it has in it and however it ends."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

import h5py
import numpy as np
import pytest

import compare_ranks
from aquagpusph_harness import case as aqua_case
from aquagpusph_harness import declare, tool
from harness import bare_case, cloud_case, seal_of, slow
from results import PROGRAM, Results, Runner, mpirun, read_table
from stop_and_resume import differences


def run_on(sphlume, ranks, case, *arguments, status=0):
    sphlume.launcher = mpirun(ranks) if ranks > 1 else []
    return sphlume.run(case, *arguments, status=status)


def resume_on(sphlume, ranks, results, *arguments):
    sphlume.launcher = mpirun(ranks) if ranks > 1 else []
    return sphlume.command("run", "case.xml", "-o", results.folder, "--resume", *arguments)


def assert_close(one, other, tolerance=1e-9):
    assert one.keys() == other.keys()
    for name, values in one.items():
        assert values.shape == other[name].shape, name
        assert np.allclose(
            other[name], values, rtol=0, atol=tolerance * (1 + np.abs(values).max(initial=0))
        ), name


@pytest.mark.parametrize("name", [slow("dam-break"), "periodic"])
def test_examples_agree_with_one_rank(tmp_path, name):
    checks = compare_ranks.compare(Runner(PROGRAM, tmp_path), name, [2, 3, 4])
    assert [check for check in checks if not check.passed] == []


HOOK = """
import numpy as np

def main(sim):
    water = sim.on("water")
    sim.state["calls"] = sim.state.get("calls", 0) + 1
    water["T"] = water["T"] + 1e-3 * np.sin(np.arange(len(water)) + sim.state["calls"])
    sim["body.buoy.force"] = (water["r"][-1, 0] - 1, 0)
"""

# Cut cells, a wall that moves, a body, births and removals, a field with a rate, a hook and probes.
EVERYTHING = """<Case dims="2" spacing="0.02" precision="double">
  <Variables><Field name="T" value="r.x" rate="dTdt"/></Variables>
  <Fluid name="water" density="1000" viscosity="1e-6">
    <Region min="0, 0" max="1, 0.3" where="0.2 + 0.06 * cos(3 * r.x) > r.y"/>
  </Fluid>
  <Wall name="tank"><Tank min="0, 0" max="1, 0.5" open="top"/></Wall>
  <Wall name="plunger"><Box min="0.1, 0.15" max="0.2, 0.4"/><Motion translate="0, 0.03 * sin(9 * t)"/></Wall>
  <Body name="buoy" density="400"><Sphere center="0.5, 0.22" radius="0.07"/></Body>
  <Body name="flap" density="700">
    <Box min="0.3, 0.18" max="0.4, 0.28"/>
    <Hinge name="hinge" with="buoy" at="0.42, 0.22" damping="0.1"/>
    <Mooring name="chain" to="0.7, 0" length="0.5" mass="1" diameter="0.01" stiffness="1e4" segments="4"/>
  </Body>
  <Porous name="gravel" porosity="0.5" d50="0.03"><Box min="0.7, 0" max="0.85, 0.3"/></Porous>
  <Inlet name="tap" center="1, 0.35" radius="0.04" direction="-x" velocity="-1, 0"/>
  <Outlet name="drain" min="1, 0" max="1, 0.06" direction="x" velocity="0.5, 0"/>
  <Tools>
    <Tool name="conduct" type="pairs" after="rates">dTdt += 0.002 * m_j / rho_j * T_ij * F_ij;</Tool>
    <Tool name="hook" type="python" path="hook.py" every="5"/>
    <Tool name="scales" type="report" file="scales.csv" every="50"
          values="spacing, model.c0, case.density, N"/>
  </Tools>
  <Probes every="0.01">
    <Force name="load" on="buoy"/><Pressure name="p" at="0.5, 0"/><Level name="level" at="0.7"/>
  </Probes>
  <Time steps="200"/>
  <Output every="0.05" compress="true"/>
</Case>"""


def test_everything_agrees_and_resumes_on_any_number_of_ranks(sphlume):
    sphlume.write("hook.py", HOOK)
    one, three = (run_on(sphlume, ranks, EVERYTHING) for ranks in (1, 3))
    assert sphlume.printed.count("Finished") == 1
    assert one.summary["emitted_particles"] > 0
    assert one.summary["removed_particles"] > 0
    assert three.summary["ranks"] == 3
    assert 1 <= three.summary["busiest_rank"] < 1.1
    for key in ("steps", "particles", "fluid_particles", "emitted_particles", "removed_particles"):
        assert three.summary[key] == one.summary[key]
    names = [
        sorted(path.relative_to(each.folder) for path in each.folder.rglob("*")) for each in (one, three)
    ]
    assert names[0] == names[1]
    assert compare_ranks.distance(one, three) < 1e-9
    for table in ("probes.csv", "totals.csv", "bodies.csv", "scales.csv"):
        assert_close(read_table(one.folder / table), read_table(three.folder / table), 1e-7)

    same = run_on(sphlume, 3, EVERYTHING, "--steps=77")
    resume_on(sphlume, 3, same)
    assert differences(three.folder, same.folder) == []

    other = run_on(sphlume, 1, EVERYTHING, "--steps=40")
    for ranks, steps in ((4, 90), (2, 150), (1, 200)):
        resume_on(sphlume, ranks, other, f"--steps={steps}")
    assert compare_ranks.distance(one, other) < 1e-9


# Both paddles absorb, so each has a state and a gauge that spans the ranks.
MAKERS = {
    "series": """<Case dims="2" spacing="0.04" precision="double">
      <Fluid name="water" density="1000"><Box min="0, 0" max="1.2, 0.24"/></Fluid>
      <Wall name="tank"><Tank min="-0.4, 0" max="1.2, 0.4" open="top"/></Wall>
      <Wall name="paddle"><Box min="-0.16, 0" max="0, 0.4"/>
        <Waves kind="series" file="record.csv" depth="0.24" at="0.5" ramp="0.1"/></Wall>
      {}<Time steps="60"/></Case>""",
    "segmented": """<Case dims="3" spacing="0.05" precision="double">
      <Fluid name="water" density="1000"><Box min="0, 0, 0" max="0.6, 0.4, 0.2"/></Fluid>
      <Wall name="tank"><Tank min="-0.3, 0, 0" max="0.6, 0.4, 0.3" open="top"/></Wall>
      <Wall name="paddle"><Box min="-0.15, 0, 0" max="0, 0.4, 0.3"/>
        <Waves height="0.04" period="1.2" depth="0.2" angle="30 * deg" segments="3" ramp="0.1"/></Wall>
      {}<Time steps="30"/></Case>""",
}


@pytest.mark.parametrize("kind", MAKERS)
def test_wave_makers_agree_and_resume_on_any_number_of_ranks(sphlume, kind):
    rows = (f"{t:.2f},{0.01 * np.cos(5 * t) + 0.005 * np.sin(6.5 * t):.6f}\n" for t in np.arange(0, 20, 0.05))
    sphlume.write("record.csv", "t,level\n" + "".join(rows))
    case = MAKERS[kind].format("""<Probes every="0.01"><Force name="load" on="paddle"/></Probes><Tools>
      <Tool name="scales" type="report" file="scales.csv" every="50"
            values="spacing, model.c0, case.density"/></Tools>""")
    one, two = (run_on(sphlume, ranks, case) for ranks in (1, 2))
    assert "cannot absorb" not in sphlume.printed
    assert np.abs(one.frame("paddle")["r"] - one.frame("paddle", 0)["r"]).max() > 1e-3
    assert compare_ranks.distance(one, two) < 1e-9
    assert_close(one.probes, two.probes, 1e-7)

    for ranks, whole in ((1, one), (2, two)):
        broken = run_on(sphlume, ranks, case, "--steps=17")
        resume_on(sphlume, ranks, broken)
        assert differences(whole.folder, broken.folder) == []

    moved = run_on(sphlume, 2, case, "--steps=17")
    resume_on(sphlume, 1, moved)
    assert compare_ranks.distance(one, moved) < 1e-9


def stirred_cloud(tools="", variables="", extra="", steps=12):
    """Points that stream through a periodic cube, and count their neighbours."""
    return cloud_case(
        f"""<Tool name="move" type="each" on="all">r += vec(0.03 * w, 0.05, 0);</Tool>
            <Tool name="count" type="pairs" on="all" from="all">near += 1 + w_j;</Tool>{tools}""",
        f'<Field name="near"/>{variables}',
        "".join(f'<Periodic axis="{axis}" min="0" max="1"/>' for axis in "xyz") + extra,
        steps,
    )


def test_every_loop_finds_the_neighbours_on_other_ranks(sphlume, path):
    sphlume.write_cloud()
    one, four = (run_on(sphlume, ranks, stirred_cloud(), path).frame("cloud") for ranks in (1, 4))
    assert one["near"].mean() > 20
    assert_close(one, four, 1e-5)


def test_a_halo_has_only_what_is_read_and_stale(sphlume):
    def bytes_a_step(tools):
        fields = '<Field name="a" value="r.x"/><Field name="b" value="r.y"/><Field name="sum"/>'
        short, long = (run_on(sphlume, 2, bare_case(fields, tools, steps=n)).summary for n in (1, 2))
        return long["halo_bytes"] - short["halo_bytes"]

    change = '<Tool name="change" type="each">a += r.y; b += r.x;</Tool>'
    sweep = '<Tool name="{}" type="pairs">sum += {};</Tool>'
    assert bytes_a_step(sweep.format("one", "a_j")) == 0
    one_field = bytes_a_step(change + sweep.format("one", "a_j * b_i"))
    assert one_field > 0
    assert bytes_a_step(change + sweep.format("one", "a_j * b_j")) == 2 * one_field
    apart = '<Tool name="apart" type="assert" condition="N > 0"/>'
    assert bytes_a_step(change + sweep.format("one", "a_j") + apart + sweep.format("two", "a_j")) == one_field


def test_ranks_share_the_work_from_the_start_and_as_the_flow_gathers(sphlume):
    """Half of the particles are a wall that is far from the fluid, and in no pair."""
    sphlume.write(
        "hook.py",
        """
def main(sim):
    pairs = sim.gather(float(sim.on("block")["near"].sum()))
    if sim.rank == 0:
        print("Pairs:", max(pairs) * len(pairs) / sum(pairs))
""",
    )
    tools = """<Tool name="squeeze" type="each">r.x *= 0.99; near = 0;</Tool>
               <Tool name="count" type="pairs">near += 1;</Tool>
               <Tool name="hook" type="python" path="hook.py" ranks="each"/>"""
    wall = '<Wall name="dry"><Box min="2, 0" max="6, 0.2"/></Wall>'
    case = bare_case('<Field name="near"/>', tools, steps=60, extra=wall)
    # Cuts go between clusters, so each rank needs some hundreds of those.
    options = ("--set=spacing=0.008", "--set=h=0.032")
    results = run_on(sphlume, 4, case, *options, "--steps=50")
    assert results.summary["busiest_rank"] < 1.1
    assert results.summary["fullest_rank"] > 2
    printed = sphlume.printed + resume_on(sphlume, 3, results, *options)
    assert results.frame("block")["r"][:, 0].max() < 0.61
    uneven = [float(each) for each in re.findall(r"Pairs: (.*)", printed)]
    assert len(uneven) == 60
    # With equal counts of particles, half of the ranks would have all the pairs.
    assert max(uneven) < 1.25


def test_ranks_may_have_no_particles(sphlume):
    sphlume.write_cloud(2)
    case = stirred_cloud().replace("<Case", '<Case spacing="0.1"')
    one, four = (run_on(sphlume, ranks, case).frame("cloud") for ranks in (1, 4))
    assert len(four["id"]) == 2
    assert_close(one, four, 0)


def test_a_kernel_reads_its_neighbours_and_reductions_see_all(sphlume):
    sphlume.write_cloud()
    tools = """
      <Tool name="search" type="kernel" neighbours="r, near">
        __kernel void search(__global float* found, __global const float* near, __global const vec* r,
                             float model_support, uint N, NEIGHBOURS) {
          const size_t i = get_global_id(0);
          if (i >= N) return;
          found[i] = 0;
          FOR_NEIGHBOURS(i, j)
            found[i] += 0.9f * model_support > length(nearest_image(r[i] - r[j])) ? near[j] : 0;
        }
      </Tool>
      <Tool name="twin" type="pairs" on="all" from="all">
        twin += 0.9 * model.support > length(r_ij) ? near_j : 0;
      </Tool>
      <Tool name="sum" type="reduction" in="found" out="sum" op="sum" null="1000"/>
      <Tool name="top" type="reduction" in="r" out="top" op="max"/>
      <Tool name="log" type="report" file="log.csv" values="sum, top, N"/>"""
    variables = (
        """<Field name="found"/><Field name="twin"/><Variable name="sum"/><Variable name="top" type="vec"/>"""
    )
    for ranks in (1, 3):
        results = run_on(sphlume, ranks, stirred_cloud(tools, variables, steps=3))
        frame, log = results.frame("cloud"), read_table(results.folder / "log.csv")
        assert frame["twin"].mean() > 100
        assert frame["found"] == pytest.approx(frame["twin"], rel=1e-4)
        assert log["sum"][-1] == pytest.approx(1000 + frame["found"].sum(dtype=float), rel=1e-5)
        assert [log[f"top.{axis}"][-1] for axis in "xyz"] == pytest.approx(frame["r"].max(axis=0))
        assert log["N"].tolist() == [700] * 3


def test_a_hook_on_each_rank_sees_its_part_and_gathers(sphlume):
    sphlume.write(
        "hook.py",
        """
def main(sim):
    counts = sim.gather(len(sim))
    assert len(counts) == sim.ranks == 3 and counts[sim.rank] == len(sim["id"]) < sim["N"] == sum(counts)
    sim["owner"] = sim.rank
    sim["mark"] = 5 + sim.rank
    if sim.rank == 2 and sim["iter"] == 2:
        sim.stop()
""",
    )
    tools = """<Tool name="hook" type="python" path="hook.py" ranks="each"/>
               <Tool name="add" type="each">owner += mark;</Tool>"""
    results = run_on(sphlume, 3, bare_case('<Field name="owner"/><Variable name="mark"/>', tools, steps=9))
    assert results.summary["steps"] == 2
    assert set(results.frame("block")["owner"]) == {5, 6, 7}


@pytest.mark.parametrize(
    ("ranks", "body", "said"),
    [
        ("each", "1 / (sim.rank - 1)", "ZeroDivisionError"),
        ("each", "sim.rank == 1 and sim.gather(0)", "only 1 of 3 ranks have called gather"),
        ("first", "1 / (len(sim) - 77)", "ZeroDivisionError"),
        ("first", "sim['u'] = sim['u'] + 1e30 * (sim['id'][:, None] == 76)", "particle 76 at"),
    ],
)
def test_a_failure_on_one_rank_ends_all_with_one_message(sphlume, ranks, body, said):
    sphlume.write("hook.py", f"def main(sim):\n    if sim['iter'] == 3:\n        {body}\n")
    tools = f"""<Tool name="hook" type="python" path="hook.py" ranks="{ranks}"/>
                <Tool name="count" type="pairs">near += 1;</Tool>"""
    results = run_on(sphlume, 3, bare_case('<Field name="near"/>', tools, steps=9), status=1)
    assert sphlume.printed.count("The run failed") == sphlume.printed.count(said) == 1
    assert results.summary["status"] == "failed"
    assert said in results.summary["error"]
    assert len(results.series("block")) == 2
    assert len(results.frame("block")["id"]) == 77


def test_a_mistake_that_one_rank_finds_is_said_once(sphlume):
    results = run_on(sphlume, 3, bare_case('<Field name="a" value="sqrt(0.6 - r.y)"/>', ""), status=2)
    assert sphlume.printed.count("'a' starts as no number") == 1
    assert not results.folder.exists()


def test_losses_are_counted_over_all_ranks(sphlume):
    tools = '<Tool name="move" type="each">r.x += 0.1;</Tool>'
    case = bare_case("", tools, steps=9, extra='<Domain min="0, 0" max="1.1, 1" max_loss="0.2"/>')
    results = run_on(sphlume, 3, case, status=1)
    assert sphlume.printed.count("21 of 77 fluid particles have left") == 1
    assert (results.folder / "run.log").read_text().count("Lost:") == 20
    # The ids that are left have gaps, across which the ranks must still find their stretches of a frame.
    first, last = results.frame("block", 0), results.frame("block")
    assert last["id"].tolist() == [k for k in range(77) if k % 11 < 8]
    assert last["r"] == pytest.approx(first["r"][last["id"]] + [0.3, 0, 0], abs=1e-6)


@pytest.mark.parametrize(
    "tools",
    [
        '<Tool name="a" type="pair-histogram" max="1" bins="2" file="pairs.csv"/>',
        '<Tool name="a" type="copy" in="w" out="whole"/>',
        """<Tool name="a" type="kernel">
             __kernel void a(__global float* whole, __global const float* w) { whole[0] = w[0]; }</Tool>""",
    ],
)
def test_a_tool_that_needs_one_rank_says_so_at_once(sphlume, tools):
    variables = '<Field name="w"/><Variable name="whole" type="float*" length="77"/>'
    results = run_on(sphlume, 2, bare_case(variables, tools), status=2)
    assert sphlume.printed.count("case.xml:5: this tool cannot run on several ranks") == 1
    assert not results.folder.exists()


def test_a_field_that_the_checkpoint_lacks_starts_from_its_first_value(sphlume):
    _, weights = sphlume.write_cloud()
    results = run_on(sphlume, 3, stirred_cloud())
    path = results.folder / "checkpoint.h5"
    with h5py.File(path, "r+") as file:
        del file["particles/fields/w"]
    body = path.read_bytes()[512:]
    path.write_bytes(seal_of(body) + body)
    resume_on(sphlume, 2, results, "--steps=13")
    assert results.frame("cloud")["w"].tolist() == weights.tolist()


def test_sigterm_to_one_rank_gives_a_checkpoint(sphlume):
    sphlume.write_cloud()
    sphlume.write("case.xml", stirred_cloud(steps=10**9))
    command = [*mpirun(3), PROGRAM, "run", "case.xml", "-o", "out"]
    with subprocess.Popen(
        command, cwd=sphlume.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as job:
        while not (sphlume.folder / "out/totals.csv").exists() and job.poll() is None:
            time.sleep(0.1)
        children = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
        os.kill(int(children[-1]), signal.SIGTERM)
        printed = job.communicate(timeout=120)[0]
    assert job.returncode == 128 + signal.SIGTERM, printed
    results = Results(sphlume.folder / "out")
    assert results.summary["status"] == "interrupted"
    steps = results.summary["steps"]
    assert f"Resuming from step {steps}," in resume_on(sphlume, 2, results, f"--steps={steps + 2}")


def test_mpi_sync_sends_what_the_mask_says(aqua):
    for rank in range(3):
        aqua.write(f"in{rank}.dat", "".join(f"{rank} {k} {to}\n" for k, to in enumerate([1, 2, 0, 1])))
    text = aqua_case(
        declare(mask="size_t*"),
        tool("mpi-sync", 'mask="mask" fields="r" processes="mpi_rank + 1, mpi_rank - 1, 7"'),
        load="r, mask",
        save="r, mask",
    )
    aqua.sphlume.launcher = mpirun(3)
    aqua.run(text.replace("in.dat", "in{mpi_rank}.dat").replace('"out"', '"out{mpi_rank}"'))
    saved = [(aqua.folder / f"out{rank}.00000.dat").read_text().replace(",", " ") for rank in range(3)]
    assert [np.loadtxt(text.splitlines()[18:]).tolist() for text in saved] == [
        [[1, 2, 1], [0, 1, 0], [0, 2, 0], [0, 3, 0]],
        [[2, 0, 2], [2, 3, 2], [0, 0, 0], [0, 3, 0]],
        [[1, 1, 1], [2, 1, 2], [2, 2, 2], [2, 3, 2]],
    ]
    aqua.sphlume.command("aquagpusph", "-d2", "-i", "AQUAgpusph.save.0.proc{mpi_rank}.xml")
