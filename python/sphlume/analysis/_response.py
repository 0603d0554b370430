"""How a body or a tank responds: its free decay, and its response amplitude operator in waves."""

import math
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from scipy import fft, optimize, signal

from ._record import (
    AnalysisError,
    Array,
    Column,
    Interval,
    Record,
    record_of,
    require_positive,
    rows_of,
    warn,
)
from ._spectra import Transform, detrended

# A motion has been released once it has moved by this part of its range.
RELEASED = 0.01
# With a misfit beyond these, a decay is doubtful, and is refused.
DOUBTFUL_MISFIT, WORST_MISFIT = 0.2, 0.5
# Welch's segments. The coherence of a single one is 1 whatever the signals, and of n about 1 / n by chance.
USUAL_SEGMENTS, LEAST_SEGMENTS = 8, 4
LEAST_PERIODS_IN_SEGMENT = 2
# A record that is too short for those will do if two harmonics have this part of the wave's variance.
LEAST_REGULAR_PERIODS, LEAST_HARMONIC_SHARE = 2, 0.98
# With less at the peak of the waves, an operator is doubtful.
LEAST_COHERENCE = 0.8
# An operator is given where the waves have this part of their peak density.
LEAST_DENSITY = 0.01


@dataclass(frozen=True, eq=False)
class Decay:
    period: float  # as observed, with the damping
    natural_period: float  # without it
    damping_ratio: float  # of the critical damping; negative if the motion grows
    amplitude: float  # of the envelope, at the start of `window`
    equilibrium: float
    misfit: float  # the RMS of the residual, over the motion's
    window: Interval  # from the release
    fit: Column = field(repr=False)


def decay(motion: Column, *, start: float | None = None, stop: float | None = None) -> Decay:
    """Fits c + a exp(-ζ ω t) cos(ω √(1 - ζ²) t + φ) by least squares."""
    t, values = rows_of(motion, start, stop)
    release = t[max(int(np.argmax(np.abs(values - values[0]) > RELEASED * np.ptp(values))) - 1, 0)]
    record = record_of([motion], release, stop)
    elapsed, values = record.t - record.t[0], record.values[0]

    def linear_fit(rate: float, frequency: float) -> tuple[Array, Array]:
        """The constant and the two amplitudes, and the curve that they give."""
        wave = np.exp((1j * frequency - rate) * elapsed)
        basis = np.column_stack([np.ones_like(elapsed), wave.real, wave.imag])
        coefficients = np.linalg.lstsq(basis, values, rcond=None)[0]
        return coefficients, basis @ coefficients

    size = 8 * len(values)
    peak = 1 + np.argmax(np.abs(fft.rfft(values - values.mean(), size))[1:])
    guess = 2 * math.pi * peak / (size * record.step)
    found = optimize.least_squares(
        lambda unknowns: (linear_fit(*unknowns)[1] - values) / values.std(),
        [0.02 * guess, guess],
        bounds=([-10 / record.duration, guess / 100], np.inf),
        x_scale=guess,
    )
    rate, frequency = map(float, found.x)
    coefficients, curve = linear_fit(rate, frequency)
    misfit = float(np.std(values - curve) / values.std())
    missed = f"A damped oscillation misses {record.label} by {100 * misfit:.0f} %."
    if misfit > WORST_MISFIT:
        raise AnalysisError(f"{missed} Choose a window that holds one free decay.")
    record.require_periods(2 * math.pi / frequency, least=1.5)
    if misfit > DOUBTFUL_MISFIT:
        warn(f"{missed} There may be several modes, a damping that is not linear, or waves that come back.")
    natural = math.hypot(rate, frequency)
    return Decay(
        period=2 * math.pi / frequency,
        natural_period=2 * math.pi / natural,
        damping_ratio=rate / natural,
        amplitude=math.hypot(*coefficients[1:]),
        equilibrium=float(coefficients[0]),
        misfit=misfit,
        window=record.window,
        fit=pd.Series(curve, pd.Index(record.t, name="t"), name="fit"),
    )


def rao(
    wave: Column,
    response: Column,
    *,
    start: float | None = None,
    stop: float | None = None,
    segment: float | None = None,
) -> pd.DataFrame:
    """The cross-spectrum over the wave's spectrum, by Welch's method (1967) with segments of so many seconds.

    The columns are `period`, `amplitude`, `phase` in degrees, negative for a lag, and `coherence`, by the
    frequency `f`. There are rows only where the wave has energy, and so one for a regular wave.
    """
    record = record_of([wave, response], start, stop)
    waves = Transform(replace(record, values=record.values[:1]), None, LEAST_REGULAR_PERIODS)
    table = transfer_function(record, waves, segment)
    coherence = table["coherence"].iloc[np.abs(table.index - waves.peak).argmin()]
    if coherence < LEAST_COHERENCE:
        warn(
            f"The coherence at the waves' peak is only {coherence:.2f}, so the RAO is rough. The response "
            "has other motion too, such as a slow drift or the start-up. Take a longer or a later window."
        )
    return table


def transfer_function(record: Record, waves: Transform, segment: float | None) -> pd.DataFrame:
    least_periods = LEAST_PERIODS_IN_SEGMENT * (LEAST_SEGMENTS + 1) / 2
    if segment is None and record.duration * waves.peak < least_periods:
        ratio, (of_wave, of_response) = first_harmonics(record, waves.peak)
        if of_wave > LEAST_HARMONIC_SHARE:
            return table_of(np.array([waves.peak]), np.array([ratio]), np.array([of_wave * of_response]))
    record.require_periods(1 / waves.peak, least_periods)
    longest = 2 * record.duration / (LEAST_SEGMENTS + 1)
    shortest = min(LEAST_PERIODS_IN_SEGMENT / waves.peak, longest)
    if segment is None:
        segment = max(2 * record.duration / (USUAL_SEGMENTS + 1), shortest)
    require_positive(segment=segment)
    if not shortest <= segment <= longest:
        raise AnalysisError(f"'segment' must be from {shortest:.3g} to {longest:.3g} s for this record.")

    length = 2 * int(segment / record.step / 2)
    is_regular = waves.is_regular
    options = {"fs": 1 / record.step, "nperseg": length, "nfft": 8 * length if is_regular else length}
    x, y = detrended(record)
    f, cross = signal.csd(x, y, detrend=False, **options)
    _, (of_wave, of_response) = signal.welch(np.stack([x, y]), detrend=False, **options)
    if is_regular:
        # Its neighbours hold only what has leaked from this frequency.
        rows, f = np.abs(f - waves.peak).argmin(keepdims=True), np.full_like(f, waves.peak)
    else:
        rows = np.flatnonzero((f > 0) & (of_wave >= LEAST_DENSITY * of_wave.max()))
    operator = cross[rows] / of_wave[rows]
    return table_of(f[rows], operator, np.abs(operator) ** 2 * of_wave[rows] / of_response[rows])


def first_harmonics(record: Record, frequency: float) -> tuple[complex, Array]:
    """The response's over the wave's, as fitted; and each one's share of variance in two harmonics."""
    elapsed = record.t - record.t[0]
    turn = np.exp(2j * math.pi * frequency * elapsed)
    trend = np.column_stack([np.ones_like(elapsed), elapsed])
    basis = np.column_stack([turn.real, -turn.imag, (turn**2).real, (turn**2).imag, trend])
    fit, misfit = np.linalg.lstsq(basis, record.values.T, rcond=None)[:2]
    variation = np.linalg.lstsq(trend, record.values.T, rcond=None)[1]
    wave, response = fit[0] + 1j * fit[1]
    return complex(response / wave), 1 - misfit / variation


def table_of(f: Array, operator: Array, coherence: Array) -> pd.DataFrame:
    columns = {
        "period": 1 / f,
        "amplitude": np.abs(operator),
        "phase": np.angle(operator, deg=True),
        "coherence": coherence,
    }
    return pd.DataFrame(columns, pd.Index(f, name="f"))
