"""./bootstrap against a made-up archive, on which the real apt only simulates. Nothing is built."""

import os
import re
import subprocess

import pytest

from results import ROOT

SCRIPT = (ROOT / "bootstrap").read_text()
LISTS = re.findall(r"_packages\+?=\((.*?)\)", SCRIPT, re.DOTALL)
WANTED = {name for names in LISTS for name in names.split() if "$" not in name}
# As in Debian.
RELATIONS = {"python3-paraview": "Conflicts: python3-vtk9\n"}


def records(names, more):
    return "".join(
        f"Package: {name}\nVersion: 1\nArchitecture: all\nMaintainer: None\nDescription: None\n"
        f"{RELATIONS.get(name, '')}{more}\n"
        for name in names
    )


@pytest.fixture
def bootstrap(sphlume, tmp_path):
    def run(*arguments, system="bookworm", installed=(), absent=(), status=0):
        """What was printed, with the commands that would have been run."""
        sphlume.write("archive/Packages", records(WANTED - set(absent), "Filename: none.deb\nSize: 1\n"))
        sphlume.write("dpkg/status", records(installed, "Status: install ok installed\n"))
        sphlume.write("etc/apt/sources.list", f"deb [trusted=yes] file:{tmp_path}/archive ./\n")
        (tmp_path / "var/lib/apt/lists/partial").mkdir(parents=True, exist_ok=True)
        settings = f"""Dir "{tmp_path}"; Dir::State::status "{tmp_path}/dpkg/status"; Dir::Cache "";
            Dir::Bin::dpkg "/bin/true"; APT::Get::Simulate "true"; APT::Sandbox::User "";"""
        sphlume.write("bin/sudo", '#!/bin/sh\nexec "$@"').chmod(0o755)
        for program in ("bin/cmake", "bin/python", "build/bin/unit_tests"):
            sphlume.write(program, '#!/bin/sh\necho "${0##*/}" "$@"').chmod(0o755)
        script = sphlume.write("bootstrap", SCRIPT.replace("/usr/bin/python3", "python"))
        env = {
            "PATH": f"{tmp_path}/bin:{os.environ['PATH']}",
            "APT_CONFIG": str(sphlume.write("apt.conf", settings)),
            "DPKG_ADMINDIR": str(tmp_path / "dpkg"),
            "SYSTEM": system,
        }
        done = subprocess.run(
            ["bash", script, *arguments], env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    return run


def test_beside_paraview_it_builds_and_leaves_out_the_vtk_that_would_remove_it(bootstrap):
    assert "Inst python3-vtk9" in bootstrap("build")
    said = bootstrap("build", installed=["python3-paraview"])
    assert "Remv" not in said
    assert all(words in said for words in ("Inst g++", "cmake --build"))


def test_it_installs_nothing_if_that_would_remove_a_package(bootstrap):
    said = bootstrap("test", installed=["python3-paraview"], status=2)
    assert "That would remove python3-paraview" in said
    assert "Inst " not in said


@pytest.mark.parametrize(
    ("system", "absent", "marks"),
    [
        ("bookworm", [], "not slow"),
        ("trixie", ["oclgrind"], "not slow and not (oclgrind)"),
        ("noble", ["oclgrind", "chromium", "chromium-driver"], "not slow and not (oclgrind or browser)"),
    ],
)
def test_only_tests_whose_package_a_system_lacks_are_left_out(bootstrap, system, absent, marks):
    said = bootstrap("test", system=system, absent=absent)
    assert said.endswith(f" -m {marks}\n")
    assert set(re.findall(r"^Inst (\S+)", said, re.MULTILINE)) >= {"oclgrind", "chromium"} - set(absent)


@pytest.mark.parametrize(
    ("command", "system", "words"),
    [
        ("build", "jammy", "matplotlib"),
        ("build", "bullseye", "this is bullseye"),
        ("lint", "trixie", "Debian 12"),
    ],
)
def test_another_system_is_refused_before_anything_is_installed(bootstrap, command, system, words):
    said = bootstrap(command, system=system, status=2)
    assert words in said
    assert "Installing" not in said


def test_each_folder_of_inputs_is_fuzzed(bootstrap, sphlume):
    for reader in ("one", "two"):
        sphlume.write(f"tests/fuzz/inputs/{reader}/seed", "")
        sphlume.write(f"build/sanitized/bin/fuzz_{reader}", f'#!/bin/sh\necho ran {reader} "$1"').chmod(0o755)
    assert bootstrap("fuzz", "7").endswith(
        "--target fuzz_one fuzz_two\nran one -max_total_time=7\nran two -max_total_time=7\n"
    )
