#!/usr/bin/python3
"""Runs examples in double precision on one rank and on several, and prints how far apart they end."""

import argparse
import dataclasses
import sys
from collections.abc import Sequence
from pathlib import Path
from xml.sax.saxutils import quoteattr

import numpy as np

from results import ROOT, Check, Results, Runner, mpirun, read_table, report

# Each with a spacing at which it is quick.
CASES = {
    "dam-break": ("spheric2/spheric2.xml", 0.08),
    "heat": ("heat/heat.xml", 0.02),
    "periodic": ("validation/taylor_green.xml", 0.025),
    "body": ("floating/floating.xml", 0.02),
    "inlet": ("channel/jet.xml", 0.01),
}
TOLERANCE = 1e-9

IN_DOUBLE = """<Case precision="double">
  <Include file={file}/>
  <Tools>
    <Tool name="scales" type="report" file="scales.csv" once="true" values="spacing, model.c0, case.density"/>
  </Tools>
</Case>"""


def in_double(case: Path) -> str:
    """A case that also writes the scales which `distance` needs."""
    return IN_DOUBLE.format(file=quoteattr(str(case)))


def distance(one: Results, other: Results) -> float:
    """The largest difference in the last frames, each field in its own scale. Infinite if the ids differ."""
    scales = read_table(one.folder / "scales.csv")
    c0, rho0 = scales["model.c0"][0], scales["case.density"][0]
    units = {"r": scales["spacing"][0], "u": c0, "rho": rho0, "p": rho0 * c0**2}
    largest = 0.0
    for series in one.folder.glob("*.hdf.series"):
        ours, theirs = (results.frame(series.name.removesuffix(".hdf.series")) for results in (one, other))
        if not np.array_equal(ours.pop("id"), theirs["id"]):
            return np.inf
        for name, values in ours.items():
            if values.size > 0:
                unit = units.get(name) or np.ptp(values) or 1
                largest = np.maximum(largest, np.abs(values - theirs[name]).max() / unit)
    return largest


def compare(runner: Runner, name: str, counts: Sequence[int], steps: int = 200) -> list[Check]:
    example, spacing = CASES[name]
    runner.work.mkdir(parents=True, exist_ok=True)
    case = runner.work / f"{name}.xml"
    case.write_text(in_double(ROOT / "examples" / example))
    options = (f"--set=spacing={spacing}", f"--steps={steps}")
    one = runner.run(f"{name}-1", case, *options)
    checks = []
    for count in counts:
        several = dataclasses.replace(runner, launcher=mpirun(count)).run(f"{name}-{count}", case, *options)
        checks.append(
            Check(f"{name}, {several.summary['ranks']} ranks", distance(one, several), 0, TOLERANCE)
        )
    return checks


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "ranks")
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--ranks", nargs="+", type=int, default=[2, 3, 4])
    parser.add_argument("--steps", type=int, default=200)
    arguments = parser.parse_args()
    runner = Runner.from_arguments(arguments)
    checks = [
        check for name in arguments.only for check in compare(runner, name, arguments.ranks, arguments.steps)
    ]
    return 0 if report(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
