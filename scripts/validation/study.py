"""What every study works with."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from results import ROOT, Array, Columns, Results, Runner, read_table

CASES = ROOT / "examples/validation"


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

    def panels(self, rows: int, columns: int) -> Any:
        self.figure.set_figheight(1 + 2.4 * rows)
        return self.figure.subplots(rows, columns, squeeze=False).flatten()


def mean_over(t: Array, values: Array, start: float, end: float) -> float:
    return float(np.interp(np.linspace(start, end, 10_001), t, values).mean())


def first_above(t: Array, values: Array, threshold: float, start: float = 0) -> float:
    above = t[(values > threshold) & (t >= start)]
    return float(above[0]) if len(above) else np.inf
