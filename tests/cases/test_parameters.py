"""A case's numbers are parameters of its kernels, so a change to one compiles nothing."""

import os
import time

import pytest

from harness import assert_same_bits, tank_case
from results import Results

CASE = """<Case dims="2" spacing="0.02">
  <Variables>
    <Variable name="density" value="1000"/><Variable name="length" value="1"/>
    <Variable name="place" value="0.2"/><Variable name="push" value="2"/>
  </Variables>
  <Periodic axis="x" min="0" max="length"/>
  <Fluid name="water" density="density" viscosity="1e-6"><Box min="0, 0" max="0.4, 0.3"/></Fluid>
  <Wall name="bed"><Box min="0, -0.1" max="length, 0"/></Wall>
  <Tools><Tool name="wind" type="each" after="rates">dudt.x += push * r.y;</Tool></Tools>
  <Probes><Pressure name="p" at="place, 0.1"/></Probes>
  <Time steps="2"/></Case>"""


def kernels_of(sphlume, case, *options):
    printed = sphlume.check(case, "--opencl", *options)
    return printed[printed.index("#define NAME") :]


@pytest.mark.parametrize("loops", ["--loops=cpu", "--loops=gpu"])
def test_no_number_changes_the_kernels(sphlume, loops):
    first = kernels_of(sphlume, CASE, loops)
    for change in ("density=998", "density=1", "length=1.234", "place=0.5", "push=1", "spacing=0.0123"):
        assert kernels_of(sphlume, CASE, loops, f"--set={change}") == first, change
    assert kernels_of(sphlume, CASE, loops, "--set=push=0") != first


def test_kernels_that_are_shared_give_each_case_its_own_result(sphlume):
    light, heavy = (sphlume.run(CASE, f"--set=density={density}").probes["p"][0] for density in (1, 1000))
    assert (light, heavy) == pytest.approx((9.81 * 0.2, 9810 * 0.2), rel=0.02)


def test_a_long_run_has_its_numbers_compiled_in_and_the_same_bits(sphlume):
    sphlume.write("stop.py", 'def main(sim):\n    if sim["iter"] == 40:\n        sim.stop()\n')
    case = CASE.replace("</Tools>", '<Tool name="stop" type="python" path="stop.py"/></Tools>')
    short, long = ([f"--steps={steps}", "--loops=gpu"] for steps in (100, 10**9))
    assert kernels_of(sphlume, case, *long) != kernels_of(sphlume, case, *long, "--set=push=1.5")
    assert_same_bits(sphlume.run(case, *short).frame("water"), sphlume.run(case, *long).frame("water"))


def with_cache(sphlume):
    env = os.environ | {"SPHLUME_CACHE": str(sphlume.folder / "cache")}
    env.pop("POCL_CACHE_DIR", None)
    return env


@pytest.mark.parametrize("viscosity", ["1e-6", "0.5"])
def test_a_check_compiles_nothing_and_foretells_the_step_and_the_memory(sphlume, viscosity):
    # Memory is printed to 0.1 MB, so the case needs some megabytes.
    text = tank_case(time='<Time steps="1"/>').replace("1e-6", viscosity).replace('"0.02"', '"0.004"')
    case = sphlume.write("case.xml", text)
    words = sphlume.command("check", case, env=with_cache(sphlume)).split()
    assert not [path for path in (sphlume.folder / "cache").rglob("*") if path.suffix in (".bin", ".bc")]
    summary = sphlume.run(case).summary
    assert float(words[words.index("step:") + 2]) == pytest.approx(summary["t"], rel=0.01)
    assert float(words[words.index("Memory:") + 2]) == pytest.approx(1e-6 * summary["device_bytes"], rel=0.25)


def test_a_cache_that_is_too_large_loses_its_oldest_programs_and_nothing_else(sphlume):
    # From the oldest to the newest, of 400 MB each, in files with holes.
    names = [
        "notes.bin",
        "0123456789abcdef.bin",
        "pocl/AB/OLD/program.bc",
        "pocl/AB/NEW/program.bc",
        "f" * 16 + ".bin",
    ]
    paths = [sphlume.write(f"cache/{name}", "") for name in names]
    for number, path in enumerate(paths):
        os.truncate(path, 400 << 20)
        os.utime(path, (time.time() - 1000 + number,) * 2)
    sphlume.command("devices", env=with_cache(sphlume))
    assert [path.exists() for path in paths] == [True, False, False, True, True]


def test_an_added_tool_compiles_only_the_kernels_that_it_changes_and_gives_the_same_bits(sphlume):
    cache, env = sphlume.folder / "cache", with_cache(sphlume)

    def compiled_for(case, out):
        before = set(cache.rglob("formulas*.so"))
        sphlume.command("run", sphlume.write("case.xml", case), "--device=cpu", "-o", out, env=env)
        return len(set(cache.rglob("formulas*.so")) - before)

    added = tank_case('<Tools><Tool name="wind" type="each" after="rates">dudt.x += r.y;</Tool></Tools>')
    first = compiled_for(tank_case(), "first")
    assert 0 < compiled_for(added, "added") < first / 4
    for entry in cache.glob("*.cl"):
        entry.write_bytes(entry.read_bytes()[:-100])
    assert compiled_for(added, "afresh") >= first
    assert_same_bits(*(Results(sphlume.folder / out).frame("water") for out in ("added", "afresh")))
