"""Runs sphlume, and reads the folder that it leaves."""

import argparse
import csv
import json
import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("SPHLUME_PROGRAM", ROOT / "build/bin/sphlume"))

Array = NDArray[Any]
Columns = dict[str, Array]


def read_table(path: Path) -> Columns:
    with path.open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header, np.array(rows, dtype=float).T, strict=True))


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

    def series(self, name: str) -> Any:
        return json.loads((self.folder / f"{name}.hdf.series").read_text())["files"]

    def frame(self, name: str, number: int = -1) -> Columns:
        """The point data of one set, and its positions as `r`."""
        with h5py.File(self.folder / self.series(name)[number]["name"], locking=False) as file:
            grid = file["VTKHDF"]
            return {"r": grid["Points"][:]} | {key: array[:] for key, array in grid["PointData"].items()}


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
