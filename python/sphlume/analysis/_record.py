"""Columns as users pass them: checked, cut to a window of time, and resampled at even steps."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline

from ..errors import CaseError, SphlumeWarning

Array = NDArray[Any]
Column: TypeAlias = "pd.Series[float]"
Interval = tuple[float, float]

# A signal that varies by less than this part of its size is the rounding of single precision.
FLAT = 1e-6
# A cubic spline loses about 1 % of a wave's height at five rows in a period, and fast more with fewer.
ROWS_PER_PERIOD = 5


class AnalysisError(CaseError):
    """The rows cannot give the figure that was asked for."""


def warn(message: str) -> None:
    """Call it from a public function, so that it names the user's line."""
    warnings.warn(message, SphlumeWarning, stacklevel=3)


def label_of(column: Column) -> str:
    return "The column" if column.name is None else f"'{column.name}'"


def require_positive(**numbers: float) -> None:
    for name, number in numbers.items():
        if not 0 < number < math.inf:
            raise AnalysisError(f"'{name}' must be positive and finite, and is {number:g}.")


def rows_of(column: Column, start: float | None, stop: float | None, least: int = 2) -> tuple[Array, Array]:
    """The times and the values in the window. The times rise, and the values are finite."""
    if not isinstance(column, pd.Series):
        raise AnalysisError(
            f"Expected one column, such as run.probes['NAME'], and got a {type(column).__name__}. "
            "Make one from arrays with pandas.Series(values, index=times)."
        )
    label, index = label_of(column), column.index
    counts_rows = index.dtype.kind in "iu" and index.name is None
    if counts_rows or index.dtype.kind not in "iuf":
        raise AnalysisError(f"{label} needs the time in seconds as its index. Use table.set_index('t').")
    t, values = index.to_numpy(float), column.to_numpy(float)
    if not (rises := np.diff(t) > 0).all():
        raise AnalysisError(
            f"{label} has times that do not rise, after {t[rises.argmin()]:g} s. Sort the rows, and drop "
            "repeated ones."
        )
    inside = (t >= (-math.inf if start is None else start)) & (t <= (math.inf if stop is None else stop))
    if inside.sum() < least:
        extent = f" Its rows go from {t[0]:g} to {t[-1]:g} s." if len(t) else ""
        raise AnalysisError(f"{label} has {inside.sum()} rows in the window, and needs {least}.{extent}")
    t, values = t[inside], values[inside]
    if len(missing := t[~np.isfinite(values)]):
        raise AnalysisError(
            f"{label} is NaN or infinite in {len(missing)} rows, from {missing[0]:g} to {missing[-1]:g} s. "
            "Choose a window without them, or bridge short gaps with dropna()."
        )
    return t, values


@dataclass
class Record:
    """Columns that oscillate, at the same even times."""

    label: str
    t: Array
    values: Array  # by column and time
    widest_gap: float  # between the original rows

    @property
    def step(self) -> float:
        return float(self.t[1] - self.t[0])

    @property
    def window(self) -> Interval:
        return float(self.t[0]), float(self.t[-1])

    @property
    def duration(self) -> float:
        return float(self.t[-1] - self.t[0])

    def require_periods(self, period: float, least: float) -> None:
        # The period is an estimate, and a window of just so many must do.
        if self.duration < 0.98 * least * period:
            periods = math.floor(10 * self.duration / period) / 10
            raise AnalysisError(
                f"{self.label} has {periods:.1f} periods of {period:.3g} s in the window, and "
                f"needs {least:g}. Take a longer window, or one in which the signal does not drift."
            )
        if self.widest_gap > period / ROWS_PER_PERIOD:
            raise AnalysisError(
                f"{self.label} has rows up to {self.widest_gap:.3g} s apart, too far for a period of "
                f"{period:.3g} s. Write probes more often, unless the signal is only noise."
            )


def record_of(columns: Sequence[Column], start: float | None, stop: float | None) -> Record:
    """Over the time that all the columns cover, with about as many rows as the densest has."""
    rows = [rows_of(column, start, stop, least=8) for column in columns]
    first, last = max(t[0] for t, _ in rows), min(t[-1] for t, _ in rows)
    counts = [np.count_nonzero((t >= first) & (t <= last)) for t, _ in rows]
    if min(counts) < 8:
        raise AnalysisError(f"{' and '.join(map(label_of, columns))} have too little time in common.")
    even = np.linspace(first, last, max(counts))
    resampled, widest_gap = [], 0.0
    for column, (t, values) in zip(columns, rows, strict=True):
        line = np.polyval(np.polyfit(t - first, values, 1), t - first)
        if np.ptp(values - line) <= FLAT * np.abs(values).max():
            raise AnalysisError(
                f"{label_of(column)} is flat from {first:g} to {last:g} s: nothing oscillates."
            )
        gaps = np.diff(t)
        widest_gap = max(widest_gap, gaps[(t[1:] > first) & (t[:-1] < last)].max())
        # A run's last row may follow another at once. The noise between such a pair would bend the spline.
        apart = np.append(gaps > 0.1 * np.median(gaps), True)
        resampled.append(CubicSpline(t[apart], values[apart])(even))
    return Record(label_of(columns[0]), even, np.array(resampled), widest_gap)
