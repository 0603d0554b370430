"""Overtopping, in the mean and wave by wave."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import integrate, signal

from ._record import FLAT, AnalysisError, Column, Interval, label_of, require_positive, rows_of, warn

# In periods: the time over which the discharge is averaged, and the least time between two waves' peaks.
AVERAGING, SEPARATION = 0.25, 0.5
# By default, a volume counts as a wave's if it is over this part of the largest.
SMALLEST = 0.001
# A discharge comes in bursts, which fewer rows in a period would miss.
ROWS_PER_PERIOD = 20


@dataclass(frozen=True, eq=False)
class Overtopping:
    """Volumes are net, in m³, or in m² in 2D."""

    mean: float  # the discharge q, as a volume a second
    total: float
    largest: float  # of `volumes`, or 0
    probability: float  # the number of `volumes` over that of the periods in the window
    backflow: float  # the most that the volume has fallen from an earlier value
    window: Interval
    volumes: Column = field(repr=False)  # of each wave that overtops, by the time of its greatest discharge


def overtopping(
    *,
    period: float,
    discharge: "Column | None" = None,
    volume: "Column | None" = None,
    start: float | None = None,
    stop: float | None = None,
    smallest: float | None = None,
) -> Overtopping:
    """From either the `discharge` over a crest or the `volume` caught behind it.

    `period` is the mean period of the incident waves. A wave counts if its volume is over `smallest`, which
    by default is no less than the backflow, so that sloshing in the catch tank counts for none.
    """
    column = volume if discharge is None else discharge
    if column is None or (discharge is not None and volume is not None):
        raise AnalysisError("Give either 'discharge' or 'volume'.")
    require_positive(period=period)
    t, values = rows_of(column, start, stop)
    label, duration, widest_gap = label_of(column), float(t[-1] - t[0]), np.diff(t).max()
    if duration < period:
        raise AnalysisError(
            f"{label} has {duration:.3g} s in the window, less than a period of {period:g} s."
        )
    caught = values - values[0] if discharge is None else integrate.cumulative_trapezoid(values, t, initial=0)
    total, backflow = float(caught[-1]), float(np.max(np.maximum.accumulate(caught) - caught))
    rounding = FLAT * np.abs(values).max() if discharge is None else 0.0
    if -total > max(2 * np.max(caught - np.minimum.accumulate(caught)), rounding):
        raise AnalysisError(
            f"By {label}, {-total:.3g} flows back. If it faces the other way, change its sign."
        )
    if backflow > max(0.1 * total, rounding):
        warn(f"By {label}, up to {backflow:.3g} flows back, and {total:.3g} stays. Smaller waves are missed.")
    if widest_gap > period * (AVERAGING if discharge is None else 1 / ROWS_PER_PERIOD):
        warn(
            f"{label} has rows up to {widest_gap:.3g} s apart, which may miss waves. Write probes more often."
        )

    # What has come to stay never falls. It is shared out at the lulls between the peaks of its rate.
    staying = np.minimum.accumulate(caught[::-1])[::-1]
    even, step = np.linspace(t[0], t[-1], len(t), retstep=True)
    half = AVERAGING * period / 2
    rate = np.interp(even + half, t, staying) - np.interp(even - half, t, staying)
    peaks = signal.find_peaks(np.pad(rate, 1), distance=max(SEPARATION * period / float(step), 1))[0] - 1
    lulls = [first + int(rate[first:second].argmin()) for first, second in pairwise(peaks)]
    shares = np.diff(np.interp(even[[0, *lulls, -1]], t, staying))[: len(peaks)]
    if smallest is None:
        smallest = max(backflow, rounding, SMALLEST * shares.max(initial=0))
    counts = shares > smallest
    return Overtopping(
        mean=total / duration,
        total=total,
        largest=float(shares[counts].max(initial=0)),
        probability=float(counts.sum() * period / duration),
        backflow=backflow,
        window=(float(t[0]), float(t[-1])),
        volumes=pd.Series(shares[counts], pd.Index(even[peaks[counts]], name="t"), name=column.name),
    )
