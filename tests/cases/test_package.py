"""The Python package: driving a case, and reading what it leaves."""

import ast
import fcntl
import gc
import graphlib
import os
import signal
import subprocess
import sys
import warnings
from functools import partial

import h5py
import numpy as np
import pytest

from sphlume import CaseError, RunError, Sim, Simulation, SphlumeWarning, read

from harness import PACKAGES, assert_same_bits, bare_case, tank_case
from results import Results

pytestmark = pytest.mark.extension

TANK = tank_case("", '<Time steps="60"/>')
COUNTER = bare_case(
    '<Variable name="gain" value="1"/><Field name="sum"/><Field name="near"/>',
    '<Tool name="add" type="each">sum += gain;</Tool><Tool name="count" type="pairs">near += 1;</Tool>',
    steps=10,
)


def test_with_no_writes_it_has_the_bits_of_the_command_however_it_is_stepped(sphlume, tmp_path):
    expected = sphlume.run(TANK)
    sim = Simulation(tmp_path / "case.xml", tmp_path / "driven", writes=())
    sim.step(7)
    assert (sim["iter"], sim.finished, sim.results.summary["status"]) == (7, False, "unfinished")
    sim.run(until=0.02)
    assert sim["t"] - sim["dt"] < 0.02 <= sim["t"]
    results = sim.run()
    assert_same_bits(Results(results.folder).frame("water"), expected.frame("water"))
    assert np.array_equal(sim.on("water")["u"], results.frame("water")[["u.x", "u.y"]])
    assert np.array_equal(results.totals["kinetic"], expected.totals["kinetic"])
    assert (sim.finished, results.summary["status"]) == (True, "finished")
    with pytest.raises(RunError, match="list it in the simulation's `writes`"):
        sim["u"] = [1, 0]


def test_variables_are_set_before_the_start_and_between_steps():
    sim = Simulation(COUNTER, variables={"gain": 5})
    sim["gain"] = "1 + 1"
    sim["sum"] = np.arange(77)
    sim.step(3)
    sim["gain"] = 10
    results = sim.run()
    assert np.array_equal(sim["sum"], np.arange(77) + 3 * 2 + 7 * 10)
    assert np.array_equal(results.frame("block", t=0)["sum"], np.arange(77))
    assert results.setup["variables"]["gain"] == 2


def test_a_case_in_a_string_names_files_from_the_working_folder(sphlume, monkeypatch):
    sphlume.write("pièce.xml", COUNTER)
    monkeypatch.chdir(sphlume.folder)
    text = '\n<?xml version="1.0" encoding="UTF-16"?><Case><Include file="pièce.xml"/></Case>'
    results = Simulation(text).run()
    gc.collect()
    assert (results.frame("block")["sum"] == 10).all()
    folder = results.folder
    del results
    assert not folder.exists()


def test_particles_that_are_moved_between_steps_get_new_neighbours():
    sim = Simulation(COUNTER)
    sim.step()
    r = sim["r"][::-1].copy()
    r[:, 0] *= 0.53
    sim["r"] = r
    sim.step()
    distances = np.linalg.norm(r[:, None] - r, axis=2)
    assert (sim["near"] >= (distances < 0.2999).sum(axis=1) - 1).all()
    assert (sim["near"] <= (distances < 0.3001).sum(axis=1) - 1).all()


def test_any_callable_is_a_hook_beside_one_in_a_file(sphlume):
    sphlume.write("hook.py", "def main(sim):\n    sim['gain'] = 2")
    case = COUNTER.replace("</Tools>", '<Tool name="file" type="python" path="hook.py"/></Tools>')
    sim, seen = Simulation(sphlume.write("case.xml", case)), []

    def note(name, hooked):
        assert type(hooked) is Sim
        seen.append((name, hooked["iter"], hooked["sum"][0]))

    sim.add_hook(partial(note, "late"), every=2)
    sim.add_hook(partial(note, "early"), every=2, before="add")
    sim.add_hook(lambda hooked: hooked["iter"] == 3 and hooked.stop())
    assert sim.run().summary["steps"] == 3
    assert seen == [("early", 1, 0), ("late", 1, 1), ("early", 3, 3), ("late", 3, 5)]
    with pytest.raises(RunError, match="before it is first stepped"):
        sim.add_hook(print)


def test_a_hooks_exception_is_the_cause_and_its_sim_does_not_outlive_the_run():
    sim, kept = Simulation(COUNTER), []
    sim.add_hook(lambda hooked: kept.append(hooked) or 1 / 0)
    with pytest.raises(RunError, match="ZeroDivisionError") as caught:
        sim.run()
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    assert sim.results.summary["status"] == "failed"
    del caught
    sim.close()
    gc.collect()
    with pytest.raises(ReferenceError):
        kept[0]["t"]
    with pytest.raises(RunError, match="is closed"):
        sim["t"]


def test_a_hook_cannot_step_its_own_simulation():
    sim = Simulation(COUNTER)
    sim.add_hook(lambda _: sim.step())
    with pytest.raises(RunError, match="cannot step or close its own"):
        sim.run()


def test_simulations_that_take_turns_keep_apart(tmp_path):
    sims = [Simulation(COUNTER, tmp_path / str(gain), variables={"gain": gain}) for gain in (1, 2, 3)]
    for _ in range(10):
        for sim in sims:
            sim.step()
    assert [sim.results.frame("block")["sum"].unique().tolist() for sim in sims] == [[10], [20], [30]]
    assert [(sim.folder / "run.log").read_text().count("Each step:") for sim in sims] == [1, 1, 1]


def test_a_run_is_resumed_with_its_hooks_state(tmp_path):
    def count(hooked):
        hooked.state["calls"] = hooked["gain"] = hooked.state.get("calls", 0) + 1

    def make(**options):
        sim = Simulation(COUNTER, tmp_path, **options)
        sim.add_hook(count)
        return sim

    with make() as first:
        first.step(4)
    assert first.results.summary["status"] == "interrupted"
    with pytest.raises(CaseError, match="holds an earlier run"):
        make().step()
    second = make(resume=True)
    second.run()
    assert second["gain"] == 10
    assert make(overwrite=True, steps=2).run().summary["steps"] == 2


def test_ctrl_c_ends_the_step_and_leaves_a_run_to_resume(sphlume, tmp_path):
    sphlume.write("case.xml", COUNTER)
    script = """if True:
        import sphlume
        sim = sphlume.Simulation("case.xml", "out", steps=10**9)
        sim.add_hook(lambda sim: sim["iter"] == 5 and print("going", flush=True))
        sim.run()"""
    with subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(PACKAGES)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert child.stdout.readline() == "going\n"
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=60)[0]
        finally:
            child.kill()
    summary = read(tmp_path / "out").summary
    assert summary["status"] == "interrupted"
    sphlume.command("run", "case.xml", "-o", "out", "--resume", "--steps", summary["steps"] + 2)
    assert (read(tmp_path / "out").frame("block")["sum"] == summary["steps"] + 2).all()


@pytest.mark.parametrize(
    ("case", "options", "words"),
    [
        (COUNTER.replace("<Time", "<Tme"), {}, "<string>:7: .*Did you mean 'Time'"),
        (COUNTER, {"variables": {"gian": 1}}, "Did you mean 'gain'"),
        (COUNTER, {"writes": "summ"}, "Did you mean 'sum'"),
        (COUNTER, {"device": "abacus"}, "abacus"),
        ("absent.xml", {}, "cannot read"),
    ],
)
def test_a_mistake_is_a_case_error(case, options, words):
    with pytest.raises(CaseError, match=words):
        Simulation(case, **options).run()


def test_every_format_of_frames_reads_the_same():
    fields = '<Field name="x" value="3"/><Field name="S" type="mat" value="mat(vec(1, 2), vec(3, r.y))"/>'
    hdf, *others = (
        Simulation(bare_case(fields, "", extra=f'<Output format="{kind}"/>')).run().frame("block")
        for kind in ("hdf", "vtu", "csv")
    )
    assert hdf["S.yy"].to_numpy() == pytest.approx(hdf["r.y"].to_numpy())
    assert (hdf[["x", "S.xy", "S.yx"]] == [3, 2, 3]).all(axis=None)
    for frame in others:
        assert sorted(frame) == sorted(hdf)
        assert frame.index.equals(hdf.index)
        assert np.array_equal(frame[list(hdf)].astype(hdf.dtypes), hdf)


def test_a_frame_is_read_whatever_locks_it():
    """HDF5 fails on another's lock as it does where the file system has none."""
    results = Simulation(COUNTER).run()
    path = results.frames("block").paths[-1]
    with path.open() as other:
        fcntl.flock(other, fcntl.LOCK_EX)
        assert len(results.frame("block")) == 77
    with h5py.File(path):
        assert len(results.frame("block")) == 77


LEAKY = bare_case(
    "",
    '<Tool name="move" type="each">r.x += 0.1;</Tool>',
    extra='<Domain min="0, 0" max="1.1, 1" max_loss="0.5"/>',
)


def test_lost_particles_give_one_warning_at_the_users_line(capfd):
    with pytest.warns(SphlumeWarning, match="^7 particles were lost") as caught:
        Simulation(LEAKY).run()
    assert [warning.filename for warning in caught] == [__file__]
    assert capfd.readouterr() == ("", "")


def test_a_warning_of_the_set_up_comes_once_and_may_be_made_an_error(sphlume):
    sphlume.write("points.csv", "x,y,colour\n0,0,1\n1,1,2\n")
    text = '<Case dims="2"><Particles name="points" file="points.csv"/><Time steps="2"/></Case>'
    with pytest.warns(SphlumeWarning, match="colour") as caught:
        Simulation(sphlume.write("case.xml", text)).run()
    assert len(caught) == 1
    with warnings.catch_warnings():
        warnings.simplefilter("error", SphlumeWarning)
        sim = Simulation(sphlume.folder / "case.xml")
        with pytest.raises(SphlumeWarning, match="colour"):
            sim.step()
        assert sim.run().summary["status"] == "finished"


FORKING = f"""
import multiprocessing, os, sys, sphlume

def make(gain):
    return sphlume.Simulation({COUNTER!r}, variables=dict(gain=gain))

def total(gain):
    return int(make(gain).run().frame("block")["sum"].max())

def sweep(method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        return pool.map(total, [1, 2])

if __name__ == "__main__":
"""


def printed_by(sphlume, main):
    """By a process of its own, as this one may have used OpenCL."""
    command = [sys.executable, sphlume.write("script.py", FORKING + main)]
    env = os.environ | {"PYTHONPATH": str(PACKAGES)}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_forked_workers_run_until_the_parent_has_used_opencl_and_then_name_the_remedy(sphlume):
    before, error, after = printed_by(
        sphlume,
        """
    sim = make(1)
    print(sweep("fork"))
    sim.step()
    try:
        sweep("fork")
    except sphlume.RunError as error:
        print(error)
    print(sweep("spawn"))""",
    )
    assert before == after == "[10, 20]"
    assert 'get_context("spawn")' in error


def test_a_forked_child_leaves_its_parents_run_alone(sphlume):
    error, *rest = printed_by(
        sphlume,
        """
    sim = make(1)
    sim.step()
    if os.fork() == 0:
        try:
            sim.step()
        except sphlume.RunError as error:
            print(error)
        sim.close()
        sys.exit()
    print(os.wait()[1], sim.results.summary["status"])
    print(sim.run().summary["steps"])""",
    )
    assert "forked" in error
    assert rest == ["0 unfinished", "10"]


def test_no_module_of_the_package_imports_itself_by_way_of_others():
    top = PACKAGES / "sphlume"
    files = {path.with_suffix(""): path for path in top.rglob("*.py") if path != top / "__init__.py"}
    imports = {module: set() for module in files}
    for module, path in files.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                start = path.parents[node.level - 1] if node.level else PACKAGES
                named = start.joinpath(*(node.module or "").split("."))
                targets = [named, *(named / each.name for each in node.names)]
                imports[module] |= {*targets, *(each / "__init__" for each in targets)} & files.keys()
    assert top / "results" in imports[top / "simulation"]
    graphlib.TopologicalSorter(imports).prepare()
