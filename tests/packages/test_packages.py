"""Each way of installing gives all that Sphlume does.

It takes two whole builds, so it is not among the usual tests: run ./bootstrap test-packages.
"""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from installing import call, clone, write_terrain_case

from results import mpirun

SCRIPT = """
import numpy as np, sphlume
sim = sphlume.Simulation("steering/steering.xml", steps=21)
times = []
sim.add_hook(lambda sim: times.append(sim["t"]))
assert len(sim.run().table("steering.csv")) == 3 and len(times) == 21 and sim["push"] > 0
heat = sphlume.read("heat-out").frame("water")
error = (heat["T"] - np.cos(np.pi * heat["r.x"]) * np.exp(-0.01 * np.pi**2 * 2)).abs().max()
assert error < 0.02, error
print(sphlume.__file__)
"""


def from_cmake(request, folder):
    source = clone(folder)
    options = [
        "-DCMAKE_UNITY_BUILD=ON",
        "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0",
        f"-DPython_EXECUTABLE={sys.executable}",
    ]
    call("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_CXX_COMPILER=clang++", *options, cwd=source)
    assert "warning" not in call("cmake", "--build", "build", cwd=source)
    call("cmake", "--install", "build", "--prefix", folder / "installed", cwd=source)
    shutil.rmtree(source)
    prefix = (folder / "installed").rename(folder / "moved é")
    return prefix, prefix, {"PYTHONPATH": str(prefix / "share/sphlume/python")}


def from_deb(request, folder):
    """Unpacked, to leave this machine as it is. Its .pth file is read from the user's own site folder."""
    (package,) = request.getfixturevalue("packages").glob("*.deb")
    assert "Inst sphlume" in call("apt-get", "install", "--simulate", "--reinstall", package)
    call("dpkg", "--extract", package, folder)
    site = folder / "usr/lib/python{}.{}/site-packages".format(*sys.version_info)
    site.parent.mkdir()
    site.symlink_to("../python3/dist-packages")
    return folder / "usr", folder / "usr", {"PYTHONUSERBASE": str(folder / "usr")}


def in_environment(folder):
    return folder, next(folder.glob("lib/*/site-packages/sphlume")), {}


def from_wheel(request, folder):
    return in_environment(request.getfixturevalue("whole_environment"))


def from_git(request, folder):
    call(sys.executable, "-m", "venv", folder / "env")
    env = request.getfixturevalue("shared_objects") | {
        "TMPDIR": str(folder),
        "SKBUILD_BUILD_DIR": "build/git",
    }
    call(folder / "env/bin/pip", "install", f"sphlume[vtk] @ git+file://localhost{clone(folder)}", env=env)
    shutil.rmtree(folder / "sphlume")
    return in_environment(folder / "env")


def try_out(home, prefix, cmake_prefix, more):
    home.mkdir()
    env = {"PATH": os.pathsep.join([str(prefix / "bin"), "/usr/bin", "/bin"]), "HOME": str(home)} | more

    def shell(line):
        return call("bash", "-e", "-c", line, cwd=home, env=env)

    assert "Finished at t = 2 s" in shell("sphlume new heat; sphlume run heat/heat.xml")
    assert "Settled." in shell("sphlume new steering; sphlume run steering/steering.xml")
    assert Path(call("python3", "-c", SCRIPT, cwd=home, env=env).strip()).is_relative_to(prefix)
    shell("sphlume report heat-out --overlay heat-out/totals.csv; sphlume surface heat-out")
    assert "data:image/webp" in (home / "heat-out/report.html").read_text()
    shell("sphlume new vessel; sphlume check vessel/vessel.xml --picture vessel.png; test -s vessel.png")
    env["CMAKE_PREFIX_PATH"] = str(cmake_prefix)
    shell("sphlume new plugin; cd plugin; cmake -B build; cmake --build build")
    assert "Finished" in shell("sphlume run plugin/cap.xml")
    shell(f"{shlex.join(mpirun(2))} sphlume run heat/heat.xml --steps 3 -o ranks")
    assert json.loads((home / "ranks/summary.json").read_text())["ranks"] == 2
    write_terrain_case(home)
    assert "Wall ground: 2400 m^3" in shell("LC_ALL=sr_RS.UTF-8@latin sphlume check ground.xml")


@pytest.mark.parametrize("install", [from_cmake, from_deb, from_wheel, from_git])
def test_an_installed_copy_does_it_all(request, tmp_path, install):
    try_out(tmp_path / "home", *install(request, tmp_path))
