"""What every study works with."""

import csv
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from matplotlib.figure import Figure

from results import ROOT, Array, Check, Columns, Results, Runner, read_table

EXAMPLES = ROOT / "examples"
CASES = EXAMPLES / "validation"


@dataclass
class Study:
    runner: Runner
    reference: Path | None = None
    # Every spacing is this many times the case's own.
    coarseness: float = 1
    figure: Figure = field(default_factory=lambda: Figure(figsize=(10, 3.4), layout="constrained"))

    def run(self, name: str, case: Path, spacing: float, *arguments: str) -> Results:
        return self.runner.run(name, case, "--set", f"spacing={spacing * self.coarseness}", *arguments)

    def measured(self, name: str) -> Columns | None:
        return read_table(self.reference / f"{name}.csv") if self.reference else None

    def curves(self, name: str, *labels: str) -> dict[tuple[str, ...], Columns]:
        """Those of a table that has several under each other, by their cells in the columns `labels`."""
        if self.reference is None:
            return {}
        stacked: dict[tuple[str, ...], list[dict[str, str]]] = {}
        with (self.reference / f"{name}.csv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file):
                stacked.setdefault(tuple(row.pop(label) for label in labels), []).append(row)
        return {
            key: {column: np.array([float(row[column]) for row in rows]) for column in rows[0]}
            for key, rows in stacked.items()
        }

    def with_motion(self, case: Path, table: Path) -> Path:
        """A copy of the case, whose one Motion follows the table."""
        tree = ElementTree.parse(case)
        motion = next(tree.iter("Motion"))
        del motion.attrib["rotate"]
        motion.set("file", str(table.resolve()))
        return self.copy_of(case, tree)

    def with_model(self, case: Path, **attributes: str) -> Path:
        """A copy of the case, with a Model of these attributes."""
        tree = ElementTree.parse(case)
        ElementTree.SubElement(tree.getroot(), "Model", attributes)
        return self.copy_of(case, tree)

    def without(self, case: Path, name: str) -> Path:
        tree = ElementTree.parse(case)
        tree.getroot().remove(next(each for each in tree.getroot() if each.get("name") == name))
        return self.copy_of(case, tree)

    def copy_of(self, case: Path, tree: Any) -> Path:
        tree.write(self.runner.work / case.name)
        return self.runner.work / case.name

    def panels(self, rows: int, columns: int) -> Any:
        self.figure.set_figheight(1 + 2.4 * rows)
        return self.figure.subplots(rows, columns, squeeze=False).flatten()


def within(what: str, value: float, expected: float, part: float) -> Check:
    return Check(what, value, expected, part * abs(expected))


def between(what: str, value: float, least: float, most: float) -> Check:
    return Check(what, value, (least + most) / 2, (most - least) / 2)


def harmonics(t: Array, values: Array, period: float, count: int = 3) -> Array:
    """Complex amplitudes, by least squares over the last four periods."""
    last = t >= t[-1] - 4 * period
    waves = np.exp(2j * np.pi / period * np.outer(t[last], np.arange(-count, count + 1)))
    return np.asarray(2 * np.linalg.lstsq(waves, values[last], rcond=None)[0][count + 1 :])


def period_of(t: Array, values: Array) -> float:
    """From the times at which a swing rises through its mean."""
    values = values - values.mean()
    rising = np.flatnonzero((values[:-1] < 0) & (values[1:] >= 0) & (t[1:] > t[-1] / 20))
    times = t[rising] - values[rising] * np.diff(t)[rising] / np.diff(values)[rising]
    return float(np.diff(times).mean())


def mean_over(t: Array, values: Array, start: float, end: float) -> float:
    return float(np.interp(np.linspace(start, end, 10_001), t, values).mean())


def mass_rate(results: Results, column: str, start: float) -> float:
    """The slope of a column of mass in totals.csv, from `start` on."""
    totals = results.totals
    late = totals["t"] >= start
    return float(np.polyfit(totals["t"][late], totals[column][late], 1)[0])


def first_above(t: Array, values: Array, threshold: float, start: float = 0) -> float:
    above = t[(values > threshold) & (t >= start)]
    return float(above[0]) if len(above) else np.inf
