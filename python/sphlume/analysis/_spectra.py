"""The Fourier transform of a whole record, and the spectra that are smoothed from it."""

import math
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import fft, signal

from ._record import AnalysisError, Array, Column, Interval, Record

# Each end of a record is faded over this many periods, and over at most a quarter of the record.
TAPER_PERIODS = 2
# A record is padded with zeros to this many times its length, so that filters do not wrap round.
PADDING = 4
# The standard deviation of the Gaussian that smooths a spectrum, over the peak frequency. JONSWAP's peak
# has 0.07 and 0.09.
SMOOTHING = 0.03
# Waves are regular if their envelope varies by less than this part of its mean. A random sea's does by 0.52.
REGULAR = 0.05
# The band that holds a regular wave and not its harmonics, over its frequency.
FIRST_HARMONIC = (0.5, 1.5)


def detrended(record: Record) -> Array:
    """The fit of the line has Hann's weights, so that a broken wave at either end does not tilt it."""
    x = np.linspace(-1, 1, len(record.t))
    slope, mean = np.polyfit(x, record.values.T, 1, w=np.cos(np.pi / 2 * x))
    return np.asarray(record.values - mean[:, None] - slope[:, None] * x)


class Transform:
    """Of each column, without its trend and with Tukey's taper. The peak is sought within `band`, in Hz."""

    def __init__(self, record: Record, band: Interval | None, least_periods: float) -> None:
        self.record, self.elevations = record, detrended(record)
        count = len(record.t)
        self._size = fft.next_fast_len(PADDING * count)
        self.f: Array = fft.rfftfreq(self._size, record.step)
        self.in_band = self.within(band or (0, math.inf))
        if self.in_band.sum() < PADDING:
            raise AnalysisError(
                f"The band {band} holds none of the record's frequencies, {1 / record.duration:.3g} to "
                f"{self.f[-1]:.3g} Hz. Give its lowest and its highest frequency, in Hz."
            )

        # The weight f keeps a slow drift from setting the scales of the taper and of the smoothing.
        untapered = np.sum(np.abs(fft.rfft(self.elevations, self._size)) ** 2, axis=0)
        self._scale = float(self.f[np.argmax(self.in_band * self.f * untapered)])
        self.faded = round(min(TAPER_PERIODS / self._scale / record.step, count / 4))  # rows at each end
        taper = signal.windows.tukey(count, 2 * self.faded / count)
        self.amplitudes: Array = fft.rfft(self.elevations * taper, self._size)
        self.power: Array = np.sum(np.abs(self.amplitudes) ** 2, axis=0)

        smooth = self.smoothed(self.power * self.in_band)
        top = int(np.argmax(smooth * self.in_band))
        # The vertex of the parabola through the highest value and its neighbours.
        below, at, above = np.pad(smooth, 1)[top : top + 3]
        shift = np.clip((above - below) / (2 * (2 * at - above - below)), -0.5, 0.5)
        self.peak = float((top + shift) * self.f[1])
        record.require_periods(1 / self.peak, least_periods)

    def within(self, band: Interval) -> Array:
        return np.asarray((self.f > 0) & (self.f >= band[0]) & (self.f <= band[1]))

    def around_peak(self, factors: Interval) -> Interval:
        return factors[0] * self.peak, factors[1] * self.peak

    def smoothed(self, power: Array) -> Array:
        deviation = SMOOTHING * self._scale / self.f[1]
        kernel = signal.windows.gaussian(2 * math.ceil(4 * deviation) + 1, deviation)
        return np.asarray(np.maximum(signal.fftconvolve(power, kernel / kernel.sum(), "same"), 0))

    def spectrum(self, power: Array, variance: float) -> Column:
        """The smoothed density, with this variance as its area."""
        smooth = self.smoothed(power)
        density = variance * smooth / (smooth.sum() * self.f[1]) if variance else smooth
        return pd.Series(density, pd.Index(self.f, name="f"))

    def band_passed(self) -> Array:
        """The elevations, untapered."""
        kept = fft.rfft(self.elevations, self._size) * self.in_band
        return np.asarray(fft.irfft(kept, self._size)[:, : len(self.record.t)])

    def analytic(self, amplitudes: Array) -> Array:
        """The analytic signal. Its real part is the series, its modulus the envelope."""
        return np.asarray(2 * fft.ifft(amplitudes, self._size)[..., : len(self.record.t)])

    @cached_property
    def is_regular(self) -> bool:
        first_harmonic = self.amplitudes * self.within(self.around_peak(FIRST_HARMONIC))
        envelope = np.linalg.norm(self.analytic(first_harmonic), axis=0)[self.faded : -self.faded]
        return bool(envelope.std() < REGULAR * envelope.mean())
