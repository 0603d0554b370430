#!/usr/bin/python3
"""Runs every example in double precision with two builds, and prints how far apart they end.

It shows that a change to the engine has left the results alone.
"""

import argparse
import dataclasses
import re
import sys
from pathlib import Path

import numpy as np

from compare_ranks import distance, in_double
from results import ROOT, Check, Results, Runner, read_table, report

EXAMPLES = ROOT / "examples"
# A part of other cases, and those that need a script or a plug-in to be built.
NO_CASES = {"validation/still", "benchmark_dam_break/verlet", "plugin/cap", "steering/steering"}
# Those that would be slow at their own spacing.
SPACINGS = {
    "benchmark_dam_break/case": 0.03,
    "benchmark_dam_break/disturbed": 0.03,
    "dam_break/dam_break": 0.04,
    "speed/body": 0.04,
    "speed/conduction": 0.04,
    "speed/dam_break_2d": 0.006,
    "speed/output": 0.04,
    "speed/spray": 0.04,
    "speed/tank": 0.04,
    "spheric2/spheric2": 0.05,
    "validation/heaving_sphere": 0.05,
    "validation/moving_square": 0.1,
    "validation/run_up": 0.02,
    "validation/slam": 0.016,
    "validation/sloshing_3d": 0.0124,
    "validation/still_3d": 0.04,
    "validation/still_sphere": 0.04,
    "validation/wave_packet": 0.02,
    "validation/wedge": 0.02,
    "vessel/vessel": 0.04,
}
# Rounding errors grow by some powers of ten in 200 steps.
FIELD_TOLERANCE, TABLE_TOLERANCE = 1e-8, 1e-6


def example_names() -> list[str]:
    names = {str(path.relative_to(EXAMPLES).with_suffix("")) for path in EXAMPLES.rglob("*.xml")}
    return sorted(names - NO_CASES)


def table_distance(one: Results, other: Results) -> float:
    """The largest difference in any column, over 1 plus its vector's size. Infinite if the rows differ."""
    largest = 0.0
    for path in one.folder.glob("*.csv"):
        ours, theirs = read_table(path), read_table(other.folder / path.name)
        if [(name, len(ours[name])) for name in ours] != [(name, len(theirs[name])) for name in theirs]:
            return np.inf
        for name, values in ours.items():
            stem = re.sub(r"\.[xyz]$", "", name)
            size = max(np.abs(ours.get(stem + part, 0)).max() for part in ("", ".x", ".y", ".z"))
            largest = np.maximum(largest, np.abs(values - theirs[name]).max() / (1 + size))
    return largest


def compare(runner: Runner, earlier: Path, name: str, steps: int) -> list[Check]:
    """The earlier build's run is kept in the folder of runs, and made only once."""
    label = f"{name.replace('/', '-')}-{steps}"
    runner.work.mkdir(parents=True, exist_ok=True)
    case = runner.work / f"{label}.xml"
    case.write_text(in_double(EXAMPLES / f"{name}.xml"))
    options = [f"--steps={steps}", *([f"--set=spacing={SPACINGS[name]}"] if name in SPACINGS else [])]
    before = Results(runner.work / f"{label}-earlier")
    if not (before.folder / "summary.json").exists():
        dataclasses.replace(runner, program=earlier).run(before.folder.name, case, *options)
    now = runner.run(label, case, *options)
    return [
        Check(f"{name}, frames", distance(before, now), 0, FIELD_TOLERANCE),
        Check(f"{name}, tables", table_distance(before, now), 0, TABLE_TOLERANCE),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path, help="the sphlume executable to compare with")
    Runner.add_arguments(parser, "builds")
    parser.add_argument("--only", nargs="+", choices=example_names(), default=example_names(), metavar="NAME")
    parser.add_argument("--steps", type=int, default=200)
    arguments = parser.parse_args()
    runner = Runner.from_arguments(arguments)
    checks = (
        check
        for name in arguments.only
        for check in compare(runner, arguments.earlier, name, arguments.steps)
    )
    return 0 if report(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
