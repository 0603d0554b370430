"""The spectral and the zero-crossing figures of one gauge."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd

from ._record import Array, Column, Interval, record_of
from ._spectra import Transform

# A crossing counts once the surface has been this many times the noise beyond the mean level on both sides,
# so that noise makes no waves of its own. A fixed margin would lose the small waves of a clean record.
HYSTERESIS = 4


@dataclass(frozen=True, eq=False)
class SeaState:
    """Heights are in the gauge's unit, and periods in seconds. A figure is NaN for want of waves."""

    hm0: float
    tp: float
    tm_10: float  # m₋₁ / m₀, the energy period
    tm01: float
    tm02: float
    h13: float  # the mean of the highest third of the waves
    t13: float  # their mean period
    hmax: float
    hmean: float
    tz: float  # the mean period of all waves
    mean_level: float
    window: Interval
    spectrum: Column = field(repr=False)  # in m²/Hz, by the frequency `f` in Hz
    waves: pd.DataFrame = field(repr=False)  # `height`, `period`, `crest` and `trough`, by each one's start


def down_crossing_waves(t: Array, elevation: Array) -> pd.DataFrame:
    # Fourth differences leave little of the waves, and 70 times the variance of white noise.
    noise = np.diff(elevation, 4).std() / math.sqrt(70)
    clear = np.flatnonzero(np.abs(elevation) > min(HYSTERESIS * noise, elevation.std() / 2))
    first_below = clear[1:][(elevation[clear[:-1]] > 0) & (elevation[clear[1:]] < 0)]
    crossings = np.flatnonzero((elevation[:-1] > 0) & (elevation[1:] <= 0))
    rows = crossings[np.searchsorted(crossings, first_below) - 1]
    times = t[rows] + (t[rows + 1] - t[rows]) * elevation[rows] / (elevation[rows] - elevation[rows + 1])

    def top(values: Array, first: int, last: int) -> float:
        """The vertex of the parabola through the highest row and its neighbours."""
        row = first + 1 + int(values[first + 1 : last + 1].argmax())
        before, at, after = values[row - 1 : row + 2]
        return float(at + (after - before) ** 2 / (8 * (2 * at - before - after)))

    inverted = -elevation
    crests = np.array([top(elevation, *wave) for wave in pairwise(rows)])
    troughs = -np.array([top(inverted, *wave) for wave in pairwise(rows)])
    columns = {"height": crests - troughs, "period": np.diff(times), "crest": crests, "trough": troughs}
    return pd.DataFrame(columns, pd.Index(times[:-1], name="t"))


def sea_state(
    gauge: Column, *, start: float | None = None, stop: float | None = None, band: Interval | None = None
) -> SeaState:
    """The figures of a level about its linear trend. `band` keeps only those frequencies, in Hz."""
    record = record_of([gauge], start, stop)
    transform = Transform(record, band, least_periods=3)
    elevation = (transform.band_passed() if band else transform.elevations)[0]
    variance = float(elevation.var())

    # Less than a cycle in the window is drift, which 1 / f would magnify.
    kept = transform.in_band & (transform.f >= 1 / record.duration)
    f, power = transform.f[kept], transform.power[kept]
    moment = {order: float(np.average(f**order, weights=power)) for order in (-1, 1, 2)}

    waves = down_crossing_waves(record.t, elevation)
    highest = waves.nlargest(len(waves) // 3, "height")
    return SeaState(
        hm0=4 * math.sqrt(variance),
        tp=1 / transform.peak,
        tm_10=moment[-1],
        tm01=1 / moment[1],
        tm02=1 / math.sqrt(moment[2]),
        h13=float(highest["height"].mean()),
        t13=float(highest["period"].mean()),
        hmax=float(waves["height"].max()),
        hmean=float(waves["height"].mean()),
        tz=float(waves["period"].mean()),
        mean_level=float(np.mean(record.values - transform.elevations)),
        window=record.window,
        spectrum=transform.spectrum(transform.power * transform.in_band, variance).rename(gauge.name),
        waves=waves,
    )
