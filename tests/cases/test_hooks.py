"""Python hooks and compiled plug-ins."""

import os
import shutil
import subprocess
import textwrap

import numpy as np
import pytest

from harness import EXAMPLES, assert_same_bits, bare_case, tank_case
from results import ROOT, mpirun, read_table

HOOK = '<Tool name="hook" type="python" path="hook.py"/>'


def write_hook(sphlume, body):
    sphlume.write("hook.py", "import numpy as np\ndef main(sim):\n" + textwrap.indent(body, "    "))


def test_a_hook_reads_in_id_order_and_does_not_change_the_flow(sphlume):
    write_hook(
        sphlume,
        'water = sim.on("water")\n'
        'np.savez(sim.folder / "seen", r=water["r"], u=water["u"], m=water["m"], id=sim["id"], t=sim["t"])',
    )
    time = '<Time steps="60"/>'
    results = sphlume.run(tank_case(f"<Tools>{HOOK}</Tools>", time))
    seen, frame = np.load(results.folder / "seen.npz"), results.frame("water")
    assert np.array_equal(seen["r"], frame["r"][:, :2])
    assert np.array_equal(seen["u"], frame["u"][:, :2])
    assert seen["m"] == pytest.approx(np.full(300, 0.4))
    assert np.array_equal(seen["id"], np.arange(results.summary["particles"]))
    assert seen["t"] == results.summary["t"]
    assert_same_bits(frame, sphlume.run(tank_case("", time)).frame("water"))


def test_a_hook_writes_scalars_fields_and_positions_and_stops_the_run(sphlume):
    write_hook(
        sphlume,
        'sim["gain"] = sim["gain"] + 1\n'
        'sim.on("block")["A"] = sim.on("block")["id"][:, None, None] * np.arange(9).reshape(3, 3)\n'
        'sim["r"] += [0, 0.01, 0]\n'
        'if sim["iter"] == 3: sim.stop()',
    )
    variables = '<Variable name="gain"/><Field name="A" type="mat"/><Field name="sum"/>'
    tools = '<Tool name="bin" type="neighbours"/>' + HOOK + '<Tool name="use" type="each">sum += gain;</Tool>'
    floor = '<Wall name="floor"><Box min="0, 0, -0.1" max="1, 1, 0"/></Wall>'
    results = sphlume.run(bare_case(variables, tools, dims=3, steps=9, extra=floor))
    end = results.frame("block")
    assert (results.summary["status"], results.summary["steps"]) == ("finished", 3)
    assert (end["sum"] == 1 + 2 + 3).all()
    assert np.array_equal(end["A"], np.outer(end["id"], np.arange(9)))
    assert not results.frame("floor")["A"].any()
    assert end["r"] == pytest.approx(results.frame("block", 0)["r"] + [0, 0.03, 0], abs=1e-7)


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ('sim["u"] = np.zeros((5, 2))', "'u' has the shape (77, 2), but this value has (5, 2)"),
        ('sim["k"] = 0.5', "holds uint32, and cannot take float64"),
        ('sim["k"] = -1', "whose range this value is outside"),
        ('sim["t"] = 1', "'t' cannot be changed"),
        ('sim["rhoo"]', "Did you mean 'rho'?"),
        ('sim.on("blocks")', "Did you mean 'block'?"),
        ('sim["r"] = [np.nan, 0]', "particle 0 at (0.05, 0.05) cannot go to x = nan"),
        ('sim["u"] = [0, 1e16]', "particle 0 at (0.05, 0.05) cannot have u.y = 1"),
        ("raise SystemExit(0)", "SystemExit"),
    ],
)
def test_an_exception_ends_the_run_with_its_traceback(sphlume, statement, words):
    write_hook(sphlume, statement)
    results = sphlume.run(bare_case('<Variable name="k" type="uint"/>', HOOK), status=1)
    assert 'hook.py", line 3, in main' in sphlume.printed
    assert words in sphlume.printed
    assert results.summary["status"] == "failed"


def test_check_runs_a_hook_only_when_it_is_trusted(sphlume):
    sphlume.write("hook.py", 'open("ran", "w").close()')
    assert "--trust" in sphlume.check(bare_case("", HOOK))
    assert not (sphlume.folder / "ran").exists()
    assert "def main(sim)" in sphlume.check(bare_case("", HOOK), "--trust", status=2)
    assert (sphlume.folder / "ran").exists()


@pytest.mark.parametrize("hook", ["", HOOK])
def test_python_is_loaded_only_for_a_hook(sphlume, hook):
    write_hook(sphlume, "pass")
    case = sphlume.path_of(bare_case("", hook))
    loaded = sphlume.command("run", case, env=os.environ | {"LD_DEBUG": "files"})
    assert ("libpython" in loaded) == bool(hook)


def test_the_steering_example_finds_the_push_of_poiseuille_flow(sphlume):
    results = sphlume.run(EXAMPLES / "steering/steering.xml")
    log = read_table(results.folder / "steering.csv")
    assert results.summary["t"] < 10
    assert log["speed"][-1] == pytest.approx(0.5, rel=0.001)
    assert log["push"][-1] == pytest.approx(12 * 0.1 * 0.5, rel=0.05)


def build_plugin(folder, version=None):
    """The starter, away from the project and with nothing of it but its headers."""
    shutil.copytree(EXAMPLES / "plugin", folder, dirs_exist_ok=True)
    header = shutil.copytree(ROOT / "include", folder / "include") / "sphlume/plugin.hpp"
    if version:
        header.write_text(
            header.read_text().replace("interface_version = ", f"interface_version = {version} + 0 * ")
        )
    for arguments in (
        ["-B", "build", "-GNinja", f"-DSPHLUME_INCLUDE={folder}/include"],
        ["--build", "build"],
    ):
        subprocess.run(["cmake", *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder / "cap.xml"


def test_the_starter_plugin_adds_a_tool(sphlume):
    case = build_plugin(sphlume.folder / "my plug-in")
    results = sphlume.run(case)
    dye = results.frame("block", 0)["dye"]
    limit = np.quantile(dye, 0.9, method="lower")
    assert results.probes["highest"][-1] == limit
    assert np.array_equal(results.frame("block")["dye"], np.minimum(dye, limit))
    sphlume.launcher = mpirun(2)
    assert np.array_equal(sphlume.run(case).frame("block")["dye"], np.minimum(dye, limit))
    sphlume.launcher = []
    assert "## cap" in sphlume.command("tools", "--plugin", case.parent / "build/libcap.so")

    case.write_text(case.read_text().replace('"0.9"', '"2"'))
    assert "--trust" in sphlume.check(case)
    assert "cap.xml:13: 'quantile' must be" in sphlume.check(case, "--trust", status=2)


def test_a_plugin_of_another_version_is_refused(sphlume):
    sphlume.run(build_plugin(sphlume.folder, version=999), status=2)
    assert "cap.xml:3:" in sphlume.printed
    assert "compiled for version 999" in sphlume.printed
