"""Sweeps over the values of variables, in several processes."""

import ast
import os
import re
import runpy
import signal
import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest

from sphlume import CaseError, RunError, Simulation, SphlumeWarning, load_case, read, sweep
from sphlume._pool import slots_for

from harness import EXAMPLES, PACKAGES, assert_same_bits, bare_case, files_of, tank_case
from results import Results

pytestmark = pytest.mark.extension

# The column `line` is gain * t * (1, 2), in steps of `pace`.
LINE = bare_case(
    '<Variable name="gain" value="1"/><Variable name="pace" value="0.25"/>',
    '<Tool name="pace" type="set" after="rates">dt_limit = pace;</Tool>{}',
    extra='<Column name="line" value="gain * t * vec(1, 2)" unit="m"/>',
).replace('steps="1"', 'end="1"')
HOOK = '<Tool name="hook" type="python" path="hook.py"/>'


def test_runs_side_by_side_have_the_bits_of_serial_ones_after_the_parent_has_run_one(sphlume, tmp_path):
    path = sphlume.write(
        "tank.xml", tank_case('<Probes><Force name="load" on="tank"/></Probes>', '<Time steps="30"/>')
    )
    gravities = [(0, -9.81), np.array([0, -5])]
    serial = [Simulation(path, variables={"g": g}, writes=()).run() for g in gravities]
    study = sweep(load_case(path), {"g": gravities}, tmp_path / "sweep", processes=2, device=["cpu", "cpu"])
    for ours, theirs in zip(study.runs, serial, strict=True):
        assert_same_bits(Results(ours.folder).frame("water"), Results(theirs.folder).frame("water"))
        assert ours.probes.equals(theirs.probes)
    assert study.table["steps"].to_dict() == {"(0, -9.81)": 30, "(0, -5)": 30}


def test_a_grid_is_gathered_into_one_table_and_one_dataset(tmp_path):
    study = sweep(LINE.format(""), {"gain": np.array([3, 2]), "pace": [0.5, 0.125]}, tmp_path, processes=2)
    assert study.table["steps"].to_dict() == {(3, 0.5): 2, (3, 0.125): 8, (2, 0.5): 2, (2, 0.125): 8}
    assert pd.read_csv(tmp_path / "sweep.csv")["gain"].tolist() == [3, 3, 2, 2]
    assert study.measure(lambda run: run.probes["line.x"].max()).tolist() == [3, 3, 2, 2]
    assert study.measure(lambda run: run.probes.max()).loc[(2, 0.5), "line.y"] == 4
    data = study.to_xarray()
    assert dict(data["line"].sizes) == {"gain": 2, "pace": 2, "t": 9, "component": 2}
    assert np.array_equal(data["line"].sel(gain=2, pace=0.5, component="y"), 4 * np.arange(9) / 8)
    assert data["line"].units == "m"
    assert np.isnan(
        study.to_xarray(times=[0.3, 2])["line"].sel(gain=3, pace=0.5, component="x")
    ).values.tolist() == [False, True]


def test_a_run_that_fails_leaves_the_others_and_resuming_runs_only_what_is_missing(sphlume, tmp_path):
    sphlume.write(
        "hook.py",
        "import os\ndef main(sim):\n  assert sim['gain'] != 2\n  if sim['gain'] == 3: os.kill(os.getpid(),9)",
    )
    path, folder = sphlume.write("case.xml", LINE.format(HOOK)), tmp_path / "sweep"
    rows = [{"gain": gain} for gain in (1, 2, 3, "nonsense")]
    with pytest.warns(SphlumeWarning) as caught:
        study = sweep(path, rows, folder, processes=2, checkpoint_every=None)
    assert study.table["status"].tolist() == ["finished", "failed", "failed", "refused"]
    assert "AssertionError" in study.table["error"][2] and "signal 9" in study.table["error"][3]
    assert sorted(str(each.message)[:6] for each in caught) == ["gain=2", "gain=3", "gain=n"]
    assert study.measure(lambda run: 1).isna().tolist() == [False, True, True, True]
    data = study.to_xarray()
    assert data["line"].notnull().all(["t", "component"]).values.tolist() == [True, False, False, False]
    assert data["gain"].dims == ("run",)

    hook = "import os\ndef main(sim): (sim.folder / 'cores').write_text(str(os.sched_getaffinity(0)))"
    sphlume.write("hook.py", hook)
    before = files_of(folder / "run-000")
    study = sweep(path, pd.DataFrame({"gain": [4, 2, 1]}), folder, processes=2, resume=True)
    assert study.measure(lambda run: run.probes["line.x"].max()).tolist() == [4, 2, 1]
    assert study.table["folder"].tolist() == ["run-004", "run-001", "run-000"]
    assert files_of(folder / "run-000") == before
    shares = [ast.literal_eval((run.folder / "cores").read_text()) for run in study.runs[:2]]
    assert shares[0] | shares[1] == os.sched_getaffinity(0)
    assert shares[0].isdisjoint(shares[1]) or len(os.sched_getaffinity(0)) == 1
    assert sweep(path, {"gain": [4]}, folder, resume=True, end=2).table["t"].tolist() == [2]

    with pytest.raises(CaseError, match="Add resume=True"):
        sweep(path, rows, folder)
    with pytest.raises(CaseError, match="has another case"):
        sweep(path, rows, folder, resume=True, variables={"pace": 0.5})
    assert sweep(path, {"gain": [7]}, folder, overwrite=True).runs[0].probes["line.x"].max() == 7


def test_a_function_makes_each_case_and_a_mistake_names_its_line(sphlume, tmp_path):
    from sphlume.elements import AssertTool, Tools

    def make(condition):
        case = load_case(sphlume.write("case.xml", LINE.format("")))
        case.add(Tools(AssertTool(name="guard", condition=condition)))
        return case

    with pytest.raises(
        RunError, match=r"(?s)No run .* has finished. With condition=0 > t.*test_sweep\.py:\d+"
    ):
        sweep(make, {"condition": ["0 > t"]}, tmp_path / "sweep")


@pytest.mark.parametrize(
    ("values", "options", "words"),
    [
        ({"gian": [1]}, {}, "Did you mean 'gain'"),
        ({"gain": 1}, {}, "needs a list"),
        ({"gain": []}, {}, "nothing to run"),
        ([1, 2], {}, "with their names"),
        ([{"gain": 1}, {"pace": 1}], {}, "the same names"),
        ({"gain": [1, 1]}, {}, "one run twice"),
        ({"gain": [None]}, {}, "'gain' takes a number"),
        ({"gain": [1]}, {"variables": {"gain": 2}}, "in both"),
        ({"gain": [1]}, {"processes": 0}, "one process or more"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(tmp_path, values, options, words):
    with pytest.raises(CaseError, match=words):
        sweep(LINE.format(""), values, tmp_path / "sweep", **options)
    assert not (tmp_path / "sweep").exists()


def test_a_users_folder_is_not_taken_for_a_run(sphlume):
    mine = sphlume.write("run-000/notes.txt", "mine")
    with pytest.raises(CaseError, match="'run-000', which is there"):
        sweep(LINE.format(""), {"gain": [1]}, sphlume.folder, overwrite=True)
    assert files_of(sphlume.folder).keys() == {mine}


def test_cores_are_shared_out_and_devices_are_taken_in_turn():
    slots = slots_for(3, ["gpu", "0:1"], [0, 1, 2, 3, 8, 9, 10])
    assert [slot.cores for slot in slots] == [[0, 1, 2], [3, 8], [9, 10]]
    assert [(slot.device, slot.turn) for slot in slots] == [("gpu", 0), ("0:1", 0), ("gpu", 1)]
    assert [slot.cores for slot in slots_for(3, [""], [4, 5])] == [[4], [5], [4]]


def test_ctrl_c_keeps_what_is_done_in_a_script_with_no_main_guard(sphlume, tmp_path):
    # The second run says when it is under way, and then goes on until the file `go` is there.
    hook = """import os
def main(sim):
    if sim["gain"] == 2 and sim["iter"] == 3:
        print("going", flush=True)
    if sim["gain"] != 2 or os.path.exists("go"):
        sim.stop()"""
    sphlume.write("hook.py", hook)
    sphlume.write("case.xml", LINE.format(HOOK))
    script = """import sphlume
print("top", flush=True)
sphlume.sweep("case.xml", {"gain": [1, 2, 3]}, "out", resume=True, end=1e6)"""
    command, env = (
        [sys.executable, sphlume.write("script.py", script)],
        os.environ | {"PYTHONPATH": str(PACKAGES)},
    )
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert child.stdout.readline() == "top\n"
            assert child.stdout.readline() == "going\n"
            os.killpg(child.pid, signal.SIGINT)  # As a terminal does.
            assert child.communicate(timeout=60)[0].count("KeyboardInterrupt") == 1
        finally:
            child.kill()
    assert pd.read_csv(tmp_path / "out/sweep.csv")["status"].tolist() == [
        "finished",
        "interrupted",
        "waiting",
    ]
    steps = read(tmp_path / "out/run-001").summary["steps"]

    sphlume.write("go", "")
    assert subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=True).stdout == b"top\n"
    table = pd.read_csv(tmp_path / "out/sweep.csv")
    assert table["status"].tolist() == ["finished"] * 3
    assert table["steps"][1] > steps >= 3


def test_the_example_plots_its_peaks(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sphlume.sweep", partial(sweep, steps=5, variables={"spacing": 0.02}))
    runpy.run_path(str(EXAMPLES / "sweep/sweep.py"))
    assert len(re.findall(r"fill 0\.\d\d: \d+ N/m", capsys.readouterr().out)) == 5
    assert (tmp_path / "sweep.png").exists()
