#!/usr/bin/python3
"""Times `pair-histogram` and a Python hook. Exits with 1 if the histogram differs from SciPy's."""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
from scipy.spatial import cKDTree

from results import Array, Results, Runner, read_table

BINS = 50
STEPS = 20_000


def run_case(runner: Runner, name: str, body: str) -> Results:
    """Twice, so that the second finds its kernels compiled."""
    case = runner.work / f"{name}.xml"
    case.write_text(f'<Case dims="3">{body}</Case>')
    runner.run(name, case, "--steps", "1")
    return runner.run(name, case)


def write_cloud(path: Path, count: int) -> Array:
    points = np.random.default_rng(1).random((count, 3))
    np.savetxt(path, points, delimiter=",", header="x,y,z", comments="")
    return points


def histogram(runner: Runner, reach: float) -> tuple[Array, float]:
    results = run_case(
        runner,
        "pairs",
        f"""<Particles name="cloud" file="cloud.csv"/><Time steps="1"/><Tools>
          <Tool name="pairs" type="pair-histogram" max="{reach}" bins="{BINS}" file="pairs.csv"/></Tools>""",
    )
    return read_table(results.folder / "pairs.csv")["count"], results.summary["loop_seconds"]


def time_all_pairs(runner: Runner, count: int) -> bool:
    write_cloud(runner.work / "cloud.csv", count)
    counts, seconds = histogram(runner, 1.75)
    pairs = count * (count - 1) // 2
    print(f"All pairs of {count:,} points: {seconds:.3f} s, {pairs / seconds:.3g} pairs a second")
    return bool(counts.sum() == pairs)


def time_near_pairs(runner: Runner, count: int) -> bool:
    points = write_cloud(runner.work / "cloud.csv", count)
    reach = (200 / (4 / 3 * np.pi * count)) ** (1 / 3)
    counts, seconds = histogram(runner, reach)
    start = time.perf_counter()
    tree = cKDTree(points)
    expected = tree.count_neighbors(tree, np.linspace(0, reach, BINS + 1), cumulative=False)[1:] / 2
    scipy_seconds = time.perf_counter() - start
    print(f"{counts.sum():.3g} near pairs of {count:,} points: {seconds:.3f} s; SciPy {scipy_seconds:.3f} s")
    return bool(np.abs(counts - expected).sum() <= 1e-4 * expected.sum())


def time_hook(runner: Runner) -> None:
    write_cloud(runner.work / "cloud.csv", 1000)
    (runner.work / "hook.py").write_text('def main(sim):\n    sim["gain"] = 0.5 * sim["gain"] + 1\n')
    seconds = []
    for hook in ("", '<Tool name="hook" type="python" path="hook.py"/>'):
        body = f"""<Variables><Variable name="gain"/><Field name="w"/></Variables>
          <Particles name="cloud" file="cloud.csv"/><Time steps="{STEPS}"/>
          <Tools><Tool name="use" type="each" on="all">w += gain;</Tool>{hook}</Tools>"""
        seconds.append(run_case(runner, "hook", body).summary["loop_seconds"])
    without, hooked = (1e6 * each / STEPS for each in seconds)
    print(f"A step: {without:.1f} µs, and {hooked:.1f} µs with a hook that reads and sets a scalar")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "benchmark")
    parser.add_argument("--points", type=int, default=1_000_000)
    parser.add_argument("--jobs", nargs="+", choices=["all", "near", "hook"], default=["all", "near", "hook"])
    arguments = parser.parse_args()
    runner = Runner.from_arguments(arguments)
    runner.work.mkdir(parents=True, exist_ok=True)
    right = "all" not in arguments.jobs or time_all_pairs(runner, arguments.points)
    right &= "near" not in arguments.jobs or time_near_pairs(runner, arguments.points)
    if "hook" in arguments.jobs:
        time_hook(runner)
    if not right:
        print("The counts are wrong, so no timing counts.")
    return 0 if right else 1


if __name__ == "__main__":
    sys.exit(main())
