"""The extremes of a load, and its peaks with their impulses. A load is linear between its rows."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import integrate

from ._record import FLAT, AnalysisError, Array, Column, Interval, label_of, rows_of, warn

# The default threshold, as a part of the way from the baseline to the maximum.
THRESHOLD = 0.2
PEAK_COLUMNS = {
    "t": float,
    "peak": float,
    "rise_time": float,
    "duration": float,
    "impulse": float,
    "complete": bool,
    "resolved": bool,
}


@dataclass(frozen=True, eq=False)
class Loads:
    maximum: float
    time_of_maximum: float
    minimum: float
    time_of_minimum: float
    mean: float  # over time, and not over rows
    impulse: float  # of the load less the baseline, over the window
    window: Interval
    peaks: pd.DataFrame = field(repr=False)  # a row for each, by its time


def peak_rows(excess: Array, threshold: float) -> list[int]:
    """The highest row of each stretch above half the threshold, if it is above the whole."""
    edges = np.flatnonzero(np.diff(np.pad(excess > threshold / 2, 1))).reshape(-1, 2)
    tops = (int(first + excess[first:last].argmax()) for first, last in edges)
    return [top for top in tops if excess[top] > threshold]


def flank(t: Array, excess: Array) -> tuple[float, float, bool]:
    """Takes rows that lead away from a peak.

    Gives the time and the impulse up to the baseline, or else to the last row, and whether it was reached.
    """
    elapsed = np.abs(t - t[0])
    if not (reached := excess <= 0).any():
        return float(elapsed[-1]), float(integrate.trapezoid(excess, elapsed)), False
    row = int(reached.argmax())
    end = float(np.interp(0, excess[[row, row - 1]], elapsed[[row, row - 1]]))
    return end, float(integrate.trapezoid([*excess[:row], 0], [*elapsed[:row], end])), True


def loads(
    load: Column,
    *,
    start: float | None = None,
    stop: float | None = None,
    baseline: float = 0.0,
    threshold: float | None = None,
) -> Loads:
    """The extremes, and each peak above `threshold`. For those below the baseline, pass the negative.

    A peak lasts from `baseline` to `baseline`, or to the lowest load between it and the next. It is not
    `complete` if the window cuts it off, and not `resolved` if the row before or after has under half of it.
    """
    t, values = rows_of(load, start, stop)
    excess = values - baseline
    if threshold is not None and not threshold > baseline:
        raise AnalysisError(f"The threshold, {threshold:g}, must be above the baseline, {baseline:g}.")
    least = THRESHOLD * excess.max() if threshold is None else threshold - baseline
    rounding = FLAT * np.abs(values).max()
    tops = peak_rows(excess, max(least, rounding)) if np.ptp(values) > rounding else []
    lows = [0, *(a + int(excess[a:b].argmin()) for a, b in pairwise(tops)), len(t) - 1]

    rows = []
    for top, (first, last) in zip(tops, pairwise(lows), strict=False):
        rise, rising, has_start = flank(t[first : top + 1][::-1], excess[first : top + 1][::-1])
        fall, falling, has_end = flank(t[top : last + 1], excess[top : last + 1])
        complete = (has_start or first > 0) and (has_end or last < len(t) - 1)
        resolved = excess[max(top - 1, 0) : top + 2].min() >= excess[top] / 2
        rows.append((t[top], values[top], rise, rise + fall, rising + falling, complete, resolved))
    peaks = pd.DataFrame(rows, columns=list(PEAK_COLUMNS)).astype(PEAK_COLUMNS).set_index("t")
    if len(peaks) and not peaks["resolved"][highest := peaks["peak"].idxmax()]:
        warn(
            f"The peak of {label_of(load)} at {highest:.4g} s rises or falls by half within a row, so its "
            "height and impulse depend on when the rows fell. Write probes more often."
        )

    impulse = float(integrate.trapezoid(excess, t))
    return Loads(
        maximum=float(values.max()),
        time_of_maximum=float(t[values.argmax()]),
        minimum=float(values.min()),
        time_of_minimum=float(t[values.argmin()]),
        mean=baseline + impulse / float(t[-1] - t[0]),
        impulse=impulse,
        window=(float(t[0]), float(t[-1])),
        peaks=peaks,
    )
