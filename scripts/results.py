"""Runs sphlume, and reads the folder that it leaves."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("SPHLUME_PROGRAM", ROOT / "build/bin/sphlume"))

# The package is imported only once a file is read, so that a caller can first put a built one on the path.
# Failing that, the checkout's has all that reading needs.
sys.path.append(str(ROOT / "python"))

Array = NDArray[Any]
Columns = dict[str, Array]


def read_table(path: Path) -> Columns:
    from sphlume._arrays import parse_table

    return parse_table(path.read_bytes())


def mpirun(ranks: int, binding: str = "none") -> list[str]:
    """Open MPI's launcher, for any user and however few cores there are. docs/mpi.md explains hwloc."""
    return [
        "env",
        "HWLOC_COMPONENTS=-opencl",
        "mpirun",
        "--allow-run-as-root",
        "--oversubscribe",
        "--bind-to",
        binding,
        "-n",
        str(ranks),
    ]


@dataclass(frozen=True)
class Results:
    """An output folder as plain arrays, for machines that lack the pandas of `sphlume.read`."""

    folder: Path

    @property
    def summary(self) -> Any:
        return json.loads((self.folder / "summary.json").read_text())

    @property
    def totals(self) -> Columns:
        return read_table(self.folder / "totals.csv")

    @property
    def probes(self) -> Columns:
        return read_table(self.folder / "probes.csv")

    @property
    def bodies(self) -> Columns:
        return read_table(self.folder / "bodies.csv")

    def series(self, name: str) -> list[dict[str, Any]]:
        from sphlume._arrays import read_series

        return read_series(self.folder / f"{name}.hdf.series")

    def frame(self, name: str, number: int = -1) -> Columns:
        from sphlume._arrays import read_hdf

        return read_hdf(self.folder / self.series(name)[number]["name"])


@dataclass(frozen=True)
class Runner:
    """Runs cases with one program and one choice of device, each into its own folder under `work`."""

    program: Path
    work: Path
    options: Sequence[str] = ()
    launcher: Sequence[str] = ()

    def run(self, name: str, case: Path, *arguments: str) -> Results:
        folder = self.work / name
        command = [*self.launcher, str(self.program), "run", str(case), "-o", str(folder), "--overwrite"]
        subprocess.run([*command, *self.options, *arguments], check=True, stdout=subprocess.DEVNULL)
        return Results(folder)

    @staticmethod
    def add_arguments(parser: argparse.ArgumentParser, work: str) -> None:
        parser.add_argument("--program", type=Path, default=PROGRAM, help="the sphlume executable")
        parser.add_argument("--work", type=Path, default=ROOT / "build" / work, help="where the runs go")
        parser.add_argument("--device", help="gpu, cpu or P:D")
        parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="for every run")

    @staticmethod
    def from_arguments(arguments: argparse.Namespace) -> "Runner":
        options = ["--device", arguments.device] if arguments.device else []
        options += [f"--set={assignment}" for assignment in arguments.set]
        return Runner(arguments.program, arguments.work, options)


@dataclass(frozen=True)
class Check:
    """A measured value, which must lie within `tolerance` of `expected`."""

    what: str
    value: float
    expected: float
    tolerance: float

    @property
    def passed(self) -> bool:
        return bool(abs(self.value - self.expected) <= self.tolerance)

    def verdict(self, known_errors: Mapping[str, float]) -> str:
        """A miss is a known one while it is no larger than its known error."""
        if self.passed:
            return "pass"
        return "known miss" if abs(self.value - self.expected) <= known_errors.get(self.what, 0) else "FAIL"


def report(checks: Iterable[Check], known_errors: Mapping[str, float] | None = None) -> bool:
    """Prints a Markdown table, and returns whether none failed."""
    print("| Check | Sphlume | Reference | Tolerance | |\n| --- | --- | --- | --- | --- |")
    verdicts = []
    for check in checks:
        verdicts.append(check.verdict(known_errors or {}))
        figures = f"{check.value:.5g} | {check.expected:.5g} | {check.tolerance:.3g}"
        print(f"| {check.what} | {figures} | {verdicts[-1]} |", flush=True)
    return "FAIL" not in verdicts
