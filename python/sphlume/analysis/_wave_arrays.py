"""What several gauges on a level floor tell by linear wave theory: reflection, and direction."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import optimize

from ._record import AnalysisError, Array, Column, Interval, record_of, require_positive, warn
from ._spectra import FIRST_HARMONIC, Transform

Places = ArrayLike | Mapping[str, ArrayLike]

GRAVITY = 9.81
# The frequencies of an irregular sea, over that of its peak. A wave maker's go from 0.5 to 3.
SEA_BAND = (1 / 3, 3.5)
# Goda and Suzuki (1976) keep a pair of gauges 0.05 wavelengths or more from a singular spacing. A frequency
# is kept if the gauges magnify noise no more than such a pair.
LEAST_CONDITIONING = 2 * math.sin(2 * math.pi * 0.05) ** 2
# With less than these parts of the variance separated, a reflection is refused, and is doubtful.
LEAST_COVERAGE, GOOD_COVERAGE = 0.5, 0.9
# With fewer periods of irregular waves, the ends of the window can cost the coefficient more than 0.05.
IRREGULAR_PERIODS = 30
# The limits of misfit beyond which there is a warning.
REFLECTION_MISFIT, DIRECTION_MISFIT = 0.1, 0.3
# Gauges are in a line if they spread across it by less than this part of their spread along it.
COLLINEAR = 0.05


def wavenumber(frequency: ArrayLike, depth: float, g: float = GRAVITY) -> Array:
    """The root k of ω² = g k tanh(k depth), in rad/m, for frequencies in Hz."""
    require_positive(depth=depth, g=g)
    deep = np.maximum((2 * np.pi * np.asarray(frequency, float)) ** 2 * depth / g, 1e-300)
    kh = deep / np.sqrt(np.tanh(deep))  # Within 5 %, from where Newton's method needs four steps.
    for _ in range(4):
        tanh = np.tanh(kh)
        kh = kh - (kh * tanh - deep) / (tanh + kh * (1 - tanh**2))
    return np.asarray(kh / depth)


def group_velocity(frequency: float, depth: float, g: float) -> float:
    below, above = wavenumber([0.999 * frequency, 1.001 * frequency], depth, g)
    return float(2 * math.pi * 0.002 * frequency / (above - below))


def columns_and_places(gauges: pd.DataFrame, places: Places, dims: int) -> tuple[list[Column], Array]:
    """The places are measured from the first gauge, a row to each."""
    if not isinstance(gauges, pd.DataFrame) or gauges.shape[1] <= dims:
        raise AnalysisError(
            f"Expected a table of {dims + 1} gauges or more, as in run.probes[['a', 'b', 'c']]."
        )
    if isinstance(places, Mapping | pd.Series):
        if missing := [str(name) for name in gauges if name not in places]:
            raise AnalysisError(f"No place is given for {', '.join(missing)}. Pass only the gauges' columns.")
        points = np.array([places[name] for name in gauges], float)
    else:
        points = np.asarray(places, float)
    count = gauges.shape[1]
    if points.shape != ((count,) if dims == 1 else (count, dims)) or not np.isfinite(points).all():
        each = "a distance along the line" if dims == 1 else "an x and a y"
        raise AnalysisError(f"Each of the {count} gauges needs {each}, and the places are {points.tolist()}.")
    return [column for _, column in gauges.items()], points - points[0]


def band_of_free_waves(transform: Transform) -> Interval:
    """The harmonics of a regular wave are bound to it. At their speed they would pass for a reflection."""
    return transform.around_peak(FIRST_HARMONIC if transform.is_regular else SEA_BAND)


def wave_frequencies(transform: Transform) -> Array:
    """Round the peak of a regular wave there is only what has leaked from it, and that has its wavelength."""
    has_leaked = transform.is_regular & transform.within(transform.around_peak(FIRST_HARMONIC))
    return np.where(has_leaked, transform.peak, transform.f)


@dataclass(frozen=True, eq=False)
class Reflection:
    """The figures are those of the separated frequencies, over `window`."""

    coefficient: float  # the ratio of the next two
    reflected_hm0: float
    incident_hm0: float
    tp: float  # of the gauges together
    coverage: float  # the part of the gauges' variance, or of that in a given band, that was separated
    misfit: float  # the RMS that the two waves leave unexplained, over the gauges'; NaN with two gauges
    band: Interval
    window: Interval  # without the tapered ends
    incident: Column = field(repr=False)  # the elevation at the first gauge
    reflected: Column = field(repr=False)
    spectra: pd.DataFrame = field(repr=False)  # `incident` and `reflected` in m²/Hz, NaN where left out


def reflection(
    gauges: pd.DataFrame,
    x: Places,
    depth: float,
    *,
    start: float | None = None,
    stop: float | None = None,
    band: Interval | None = None,
    g: float = GRAVITY,
) -> Reflection:
    """Separates incident from reflected waves by the least squares of Mansard and Funke (1980).

    `x` has the gauges' places, by name or in the columns' order. It rises the way the incident waves go.
    """
    columns, places = columns_and_places(gauges, x, dims=1)
    transform = Transform(record_of(columns, start, stop), band, least_periods=5)
    band = band or band_of_free_waves(transform)

    # At each frequency, gauge j reads I exp(-i k x_j) + R exp(i k x_j). These are the normal equations, over
    # the number of gauges. For a pair the determinant is sin²(k Δx).
    phase = np.exp(1j * np.outer(places, wavenumber(wave_frequencies(transform), depth, g)))
    overlap = np.mean(phase**2, axis=0)
    determinant = 1 - np.abs(overlap) ** 2
    kept = transform.within(band) & (len(places) * determinant >= LEAST_CONDITIONING)
    inverse = np.divide(1, determinant, out=np.zeros_like(determinant), where=kept)
    forward = np.mean(transform.amplitudes * phase, axis=0)
    backward = np.mean(transform.amplitudes / phase, axis=0)
    incident = inverse * (forward - overlap * backward)
    reflected = inverse * (backward - overlap.conj() * forward)

    coverage = float(transform.power[kept].sum() / transform.power[transform.in_band].sum())
    wavelength = 2 * math.pi / float(wavenumber(transform.peak, depth, g))
    in_band = transform.power[transform.within(band)].sum() / transform.power[transform.in_band].sum()
    left_out = (
        f"Only {100 * coverage:.0f} % of the gauges' variance can be separated. Most of the rest is "
        + (
            f"outside {band[0]:.3g} to {band[1]:.3g} Hz, as harmonics and seiches are. A `band` skips it."
            if 1 - in_band > in_band - coverage
            else "where the spacings are near multiples of half a wavelength. At the peak that is "
            f"{wavelength:.3g} m long: try gauges at 0, {0.1 * wavelength:.2g} and {0.27 * wavelength:.2g} m."
        )
    )
    if coverage < LEAST_COVERAGE:
        raise AnalysisError(left_out)
    if coverage < GOOD_COVERAGE:
        warn(left_out)

    # The taper fades all gauges at once, as no travelling wave does. So the figures are taken between the
    # tapers, less the time that an irregular sea takes to pass the gauges.
    record = transform.record
    crossing = 0 if transform.is_regular else float(np.ptp(places)) / group_velocity(transform.peak, depth, g)
    margin = transform.faded + round(crossing / record.step)
    rows = slice(margin, len(record.t) - margin)
    if (len(record.t) - 2 * margin) * record.step < 1 / transform.peak:
        raise AnalysisError(
            f"The waves take {crossing:.3g} s to pass the gauges, which leaves less than a period of the "
            "window. Take a longer one, or gauges that are closer together."
        )

    if not transform.is_regular and record.duration * transform.peak < IRREGULAR_PERIODS:
        warn(
            f"These waves are not regular, and {record.duration * transform.peak:.0f} periods of them give "
            f"only rough figures. Take {IRREGULAR_PERIODS} or more, or a window in which they are steady."
        )

    def envelope_variance(amplitudes: Array) -> float:
        """From the envelope, to which a broken wave at either end makes no difference."""
        return float(np.mean(np.abs(transform.analytic(amplitudes)[..., rows]) ** 2) / 2)

    readings = transform.amplitudes * kept
    unexplained = envelope_variance(readings - incident / phase - reflected * phase)
    misfit = math.sqrt(unexplained / envelope_variance(readings)) if len(places) > 2 else math.nan
    if misfit > REFLECTION_MISFIT:
        warn(
            f"Two linear waves miss the gauges by {100 * misfit:.0f} %. Check the places and the depth, and "
            "that the waves do not break, fade or ride on a current there."
        )

    parts = {"incident": incident, "reflected": reflected}
    variance = {name: envelope_variance(part) for name, part in parts.items()}
    coefficient = math.sqrt(variance["reflected"] / variance["incident"])
    if coefficient > 1.1:
        warn(f"The reflection is {coefficient:.3g} times the incident wave. Does x rise the way that goes?")
    spectra = pd.DataFrame(
        {name: transform.spectrum(np.abs(part) ** 2, variance[name]) for name, part in parts.items()}
    )
    spectra.loc[~kept] = math.nan
    t = pd.Index(record.t[rows], name="t")
    return Reflection(
        coefficient=coefficient,
        reflected_hm0=4 * math.sqrt(variance["reflected"]),
        incident_hm0=4 * math.sqrt(variance["incident"]),
        tp=1 / transform.peak,
        coverage=coverage,
        misfit=misfit,
        band=band,
        window=(float(t[0]), float(t[-1])),
        incident=pd.Series(transform.analytic(incident)[rows].real, t, name="incident"),
        reflected=pd.Series(transform.analytic(reflected)[rows].real, t, name="reflected"),
        spectra=spectra,
    )


@dataclass(frozen=True)
class Direction:
    degrees: float  # towards which the waves go, from x towards y, within ±180
    misfit: float  # the RMS that a long-crested wave leaves unexplained, over that of the gauges' differences
    window: Interval


def is_collinear(points: Array) -> bool:
    along, across = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    return bool(across <= COLLINEAR * along)


def direction(
    gauges: pd.DataFrame,
    xy: Places,
    depth: float,
    *,
    start: float | None = None,
    stop: float | None = None,
    band: Interval | None = None,
    g: float = GRAVITY,
) -> Direction:
    """The direction of the long-crested waves that fit three or more gauges best, by least squares.

    `xy` has the gauges' places in the plane, by name or in the order of the columns.
    """
    columns, places = columns_and_places(gauges, xy, dims=2)
    if is_collinear(places):
        raise AnalysisError("Gauges in a line cannot tell one side of it from the other. Add one beside it.")
    transform = Transform(record_of(columns, start, stop), band, least_periods=5)
    kept = transform.within(band or band_of_free_waves(transform))
    k, amplitudes = wavenumber(wave_frequencies(transform)[kept], depth, g), transform.amplitudes[:, kept]
    differences = amplitudes.var(axis=0).sum()
    if differences <= 1e-12 * transform.power.sum():
        raise AnalysisError("All the gauges read the same, so no wave travels between them.")

    def unexplained(degrees: float) -> float:
        """With each gauge's delay undone, a wave from the right direction reads the same in all."""
        distances = places @ [math.cos(math.radians(degrees)), math.sin(math.radians(degrees))]
        return float((amplitudes * np.exp(1j * np.outer(distances, k))).var(axis=0).sum() / differences)

    angles = np.arange(-180.0, 180.0)
    scan = np.array([unexplained(angle) for angle in angles])
    fits = [
        optimize.minimize_scalar(unexplained, bounds=(angle - 1, angle + 1), method="bounded")
        for angle in angles[(scan <= np.roll(scan, 1)) & (scan < np.roll(scan, -1))]
    ]
    best, *others = sorted(fits, key=lambda fit: float(fit.fun))
    misfit = math.sqrt(best.fun)
    if others and math.sqrt(others[0].fun) < misfit + 0.1:
        raise AnalysisError(
            f"Waves towards {best.x:.0f}° and towards {others[0].x:.0f}° fit about as well. They may be "
            "standing, or the gauges over half a wavelength apart."
        )
    if misfit > DIRECTION_MISFIT:
        warn(
            f"A wave from one direction misses the gauges' differences by {100 * misfit:.0f} %. Check the "
            "places and the depth. The sea may be short-crested, or reflected."
        )
    return Direction((float(best.x) + 180) % 360 - 180, misfit, transform.record.window)
