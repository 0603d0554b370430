"""Devices, drivers and home folders that are not like this machine's."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from aquagpusph_harness import case as aqua_case
from aquagpusph_harness import declare, tool
from harness import bare_case, tank_case
from results import Results, mpirun

# The least that compiles a program and runs it.
ONE_PROGRAM = ("bench", "--only=gather", "--sizes=8")
ONLY_POCL = {"OCL_ICD_VENDORS": "pocl.icd"}
ONLY_MESA = {"OCL_ICD_VENDORS": "rusticl.icd", "RUSTICL_ENABLE": "llvmpipe"}


@pytest.fixture(scope="session")
def driver(tmp_path_factory):
    """Gives the environment in which the driver has a trait of mock_driver.cpp."""
    library = tmp_path_factory.mktemp("driver") / "mock_driver.so"
    source = Path(__file__).with_name("mock_driver.cpp")
    subprocess.run(["c++", "-shared", "-fPIC", source, "-o", library], check=True)
    return lambda trait: os.environ | ONLY_POCL | {"LD_PRELOAD": str(library), "MOCK_DRIVER": trait}


def run_on_mesa(sphlume, case, env, *options):
    sphlume.command("run", sphlume.path_of(case), "-o", "mesa", "--device=0:0", *options, env=env | ONLY_MESA)
    results = Results(sphlume.folder / "mesa")
    assert results.summary["device"].startswith("llvmpipe")
    return results


def test_a_dam_break_on_mesas_driver_is_that_on_the_default_one(sphlume):
    case = tank_case(time='<Time steps="40"/>')
    theirs, ours = run_on_mesa(sphlume, case, os.environ), sphlume.run(case)
    assert theirs.summary["neighbour_rebuilds"] > 1
    assert theirs.frame("water")["r"] == pytest.approx(ours.frame("water")["r"], abs=1e-6)
    assert theirs.frame("water")["u"] == pytest.approx(ours.frame("water")["u"], abs=1e-4)


@pytest.mark.parametrize(("loops", "dims"), [("cpu", 2), ("gpu", 3)])
def test_sums_are_right_on_mesas_driver_and_with_wide_warps(sphlume, driver, loops, dims):
    tool = '<Tool name="t" type="pairs">spread += 0.09 - dot(r_ij, r_ij);</Tool>'
    case = bare_case('<Field name="spread"/>', tool, dims, extra='<Output fields="spread"/>')
    env = driver("wide-warps")
    frame = run_on_mesa(sphlume, case, env, "--loops", loops).frame("block")
    squares = ((frame["r"][:, None] - frame["r"]) ** 2).sum(axis=2)
    assert frame["spread"] == pytest.approx(np.maximum(0.09 - squares, 0).sum(axis=1) - 0.09, rel=1e-5)
    source = sphlume.command(
        "check", "case.xml", "--opencl", "--device=0:0", "--loops", loops, env=env | ONLY_MESA
    )
    assert ("KERNEL_OF(64)" in source) == (loops == "gpu")


def test_llvmpipe_which_cuts_long_loops_short_is_taken_only_by_its_address(sphlume):
    case = sphlume.path_of(tank_case())
    for wish in ((), ("--device=cpu",)):
        assert "65,535" in sphlume.command("check", case, *wish, env=os.environ | ONLY_MESA, status=2)
    assert "may be wrong" in sphlume.command("check", case, "--device=0:0", env=os.environ | ONLY_MESA)
    sphlume.launcher = mpirun(2)
    both = os.environ | {"RUSTICL_ENABLE": "llvmpipe"}
    assert "Portable Computing Language" in sphlume.command("check", case, "--device=cpu", env=both)


def test_an_accelerator_is_neither_a_gpu_nor_the_default(aqua, sphlume, driver):
    env = driver("accelerator") | {"POCL_DEVICES": "pthread pthread"}
    rows = [line.split() for line in sphlume.command("devices", env=env).splitlines()]
    assert [(row[1], row[-1] == "[default]") for row in rows] == [("accelerator", False), ("cpu", True)]
    assert "no such device" in sphlume.command(*ONE_PROGRAM, "--device=gpu", env=env, status=2)
    assert "right" in sphlume.command(*ONE_PROGRAM, "--device=accelerator", env=env)
    settings = '<Settings><Device platform="0" device="0" type="GPU"/></Settings>'
    assert "no such device" in aqua.run(aqua_case(more=settings), env=env, status=1)


def test_a_driver_in_ocl_icd_filenames_is_found_beside_those_of_the_system(sphlume, tmp_path):
    gpu = tmp_path / "listed_gpu.so"
    subprocess.run(
        ["c++", "-shared", "-fPIC", Path(__file__).with_name("listed_gpu.cpp"), "-o", gpu], check=True
    )
    sphlume.write("vendors/pocl.icd", "libpocl.so.2\n")
    (tmp_path / "tmp").mkdir()
    env = {
        "OPENCL_VENDOR_PATH": str(tmp_path / "vendors"),
        "OCL_ICD_FILENAMES": f"/gone/libpocl.so::{gpu}:{shutil.copy(gpu, f'{gpu}.2')}",
        "HOME": str(tmp_path),
        "TMPDIR": str(tmp_path / "tmp"),
    }
    rows = [line.split() for line in sphlume.command("devices", env=env).splitlines()]
    assert [(row[1], row[-1] == "[default]") for row in rows] == [("gpu", True), ("cpu", False)]
    assert not list((tmp_path / "tmp").iterdir())
    assert "Name another folder in TMPDIR" in sphlume.command("devices", env=env | {"TMPDIR": str(gpu)})


@pytest.mark.parametrize("trait", ["bad-binary", "unbuilt-binary"])
def test_a_cached_binary_that_the_driver_refuses_is_made_again(sphlume, driver, tmp_path, trait):
    def cache_after_run(trait):
        assert "right" in sphlume.command(*ONE_PROGRAM, env=driver(trait) | {"SPHLUME_CACHE": str(tmp_path)})
        return [entry.stat().st_mtime_ns for entry in tmp_path.glob("*.bin")]

    first = cache_after_run("none")
    assert cache_after_run("none") == first
    assert cache_after_run(trait) > first


DOUBLES = '<Variable name="a" type="double*" length="4"/><Variable name="b" type="double"/>'
KERNEL = '<Tool name="k" type="kernel">\n__kernel void k(__global float* f) { double x = f[0]; }</Tool>'


@pytest.mark.parametrize(
    ("case", "line"),
    [
        (bare_case("", "").replace("<Case", '<Case precision="double"'), 1),
        (bare_case(DOUBLES, '<Tool name="t" type="reduction" in="a" out="b" op="sum"/>'), 4),
        (bare_case(DOUBLES, '<Tool name="t" type="scan" in="a" out="a"/>'), 4),
        (bare_case(DOUBLES, '<Tool name="t" type="each">b += r.x;</Tool>'), 4),
        (bare_case('<Field name="f"/>', KERNEL), 6),
    ],
    ids=["case", "reduction", "scan", "formula", "kernel"],
)
def test_double_on_a_device_without_it_is_refused_by_its_line(sphlume, driver, case, line):
    said = sphlume.command("check", sphlume.path_of(case), env=driver("no-double"), status=2)
    assert f"\ncase.xml:{line}:" in said
    assert "has no double precision" in said
    assert ("cl_khr_fp64" in said) == ("kernel" in case)


def test_double_is_refused_in_aquagpusphs_dialect_too(aqua, driver):
    aqua.write("k.cl", "__kernel void entry(__global double* a) { a[0] = 1; }")
    tools = [
        tool("set", 'in="a" value="(double)1"'),
        tool("reduction", 'in="a" out="b" null="0"', "c = a + b;", name="b"),
        tool("kernel", 'path="k.cl"', name="c"),
    ]
    case = aqua_case(declare(a="double*", b=("double", 0)), "\n".join(tools))
    said = aqua.run(case, env=driver("no-double"), status=1)
    assert said.count("has no double precision") == 3
    assert all(place in said for place in ("Input.xml:3:", "Input.xml:4:", "k.cl:1:"))


def test_doubles_that_no_kernel_computes_with_need_no_such_device(sphlume, driver):
    histogram = '<Tool name="t" type="pair-histogram" max="0.2" bins="4" sums="a"/>'
    sphlume.command("run", sphlume.path_of(bare_case(DOUBLES, histogram)), env=driver("no-double"))


def with_home_on(options, sphlume):
    """The environment of a user whose home folder is mounted with these options."""
    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode != 0:
        pytest.skip("This user may not mount a file system.")
    home, temporary = sphlume.folder / "home", sphlume.folder / "tmp"
    home.mkdir()
    temporary.mkdir()
    script = f'mount -t tmpfs -o {options} none "$HOME" && exec "$@"'
    sphlume.launcher = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
    return ONLY_POCL | {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(temporary)}


HOMES = pytest.mark.parametrize(
    ("options", "cause"), [("ro", "Read-only file system"), ("size=4k", "No space left on device")]
)


@HOMES
def test_kernels_are_kept_elsewhere_if_home_cannot_be_written(sphlume, tmp_path, options, cause):
    said = sphlume.command(*ONE_PROGRAM, env=with_home_on(options, sphlume))
    assert "right" in said
    assert said.count(cause) == 1
    assert list(tmp_path.glob("tmp/*/sphlume/*.bin"))


@HOMES
def test_with_nowhere_to_keep_kernels_that_is_named_as_the_cause(sphlume, options, cause):
    env = with_home_on(options, sphlume)
    env["TMPDIR"] = env["HOME"]
    said = sphlume.command(*ONE_PROGRAM, env=env, status=2 if options == "ro" else 1)
    assert f"{env['HOME']}/.cache/pocl/kcache': {cause}. Make room" in said


def test_kernels_are_not_kept_where_others_could_change_them(sphlume, tmp_path):
    env = with_home_on("ro", sphlume)
    (tmp_path / "tmp/sphlume-cache-0").mkdir()
    (tmp_path / "tmp/sphlume-cache-0").chmod(0o777)
    assert "POCL_CACHE_DIR" in sphlume.command(*ONE_PROGRAM, env=env, status=2)
