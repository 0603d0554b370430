"""The sections of the report that come from sphlume.analysis. A case gets those that apply to it."""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from . import analysis
from ._plots import Plot, body_plots, integral_unit, probe_plots
from ._wave_tank import WaveTank
from .analysis import AnalysisError, SeaState
from .analysis._record import Column, Interval
from .analysis._response import DOUBTFUL_MISFIT
from .analysis._wave_arrays import is_collinear
from .errors import CaseError, SphlumeWarning
from .results import Results

LOAD_UNITS = ("Pa", "N", "N/m", "N m", "N m/m")
# A load has peaks worth listing if it varies by this part of its probe's greatest value.
UNSTEADY = 0.1
# A level or a place that varies by less than this many spacings is the jostling of particles, and so is an
# angle that varies by less than this many radians.
LEAST_MOTION, LEAST_ANGLE = 0.25, 0.005
# By default a gauge's window opens this many periods after its first wave of half the greatest height.
SETTLING_PERIODS = 2
# What follows a probe's name in the column of the volume that it has seen, by its kind.
VOLUME_COLUMNS = {"Discharge": ".volume", "Volume": ""}
# More bodies than this are debris, whose responses nobody reads one by one.
MOST_BODIES = 4
# A spectrum is drawn up to this many times its peak frequency.
SPECTRUM_REACH = 4


@dataclass
class Finding:
    title: str
    method: str
    rows: list[dict[str, str]] = field(default_factory=list)  # by heading, which may end in ", UNIT"
    doubts: list[str] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)

    def add(self, row: Mapping[str, str | float]) -> None:
        self.rows.append({heading: cell_of(value) for heading, value in row.items()})

    @contextmanager
    def noting(self, subject: str = "") -> Iterator[None]:
        """What the analysis refuses or warns of goes into the page."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", SphlumeWarning)
            try:
                yield
            except AnalysisError as error:
                self.doubts.append(f"{subject}{error}")
        self.doubts += [f"{subject}{one.message}" for one in caught if one.category is SphlumeWarning]


def cell_of(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return "" if math.isnan(value) else f"{value:.0f}" if 1e3 <= abs(value) < 1e7 else f"{value + 0.0:.4g}"


def span_of(window: Interval) -> str:
    return f"{window[0]:.4g} to {window[1]:.4g}"


def range_of(column: Column) -> float:
    return float(column.max() - column.min())


def common_start(seas: Mapping[str, SeaState], gauges: Sequence[str]) -> float:
    return max(seas[name].window[0] for name in gauges)


def waves_of(
    tank: WaveTank, probes: pd.DataFrame, start: float | None
) -> tuple[Finding, dict[str, SeaState]]:
    finding = Finding(
        "Waves",
        "Of the surface as each gauge reads it, with any reflection. Waves are counted by down-crossings. "
        "A window opens once the waves have arrived, unless --from says when.",
    )
    seas = {}
    for name in tank.gauges:
        with finding.noting():
            level, opening = probes[name], start
            if range_of(level.truncate(start)) < LEAST_MOTION * tank.spacing_at(name):
                raise AnalysisError(f"'{name}' has no waves over {LEAST_MOTION} spacings high.")
            if opening is None:
                swing = (level - level.iloc[0]).abs()
                opening = (swing >= swing.max() / 2).idxmax() if swing.notna().any() else None
                rough = analysis.sea_state(level, start=opening)
                opening = rough.window[0] + SETTLING_PERIODS * rough.tp
            sea = seas[name] = analysis.sea_state(level, start=opening)
            finding.add(
                {
                    "Gauge": name,
                    "Window, s": span_of(sea.window),
                    "Hm0, m": sea.hm0,
                    "Tp, s": sea.tp,
                    "Tm-1,0, s": sea.tm_10,
                    "Waves": len(sea.waves),
                    "H1/3, m": sea.h13,
                    "Hmax, m": sea.hmax,
                    "Tz, s": sea.tz,
                    "Mean level, m": sea.mean_level,
                }
            )
    if seas:
        # The windows differ, and so do the frequencies. The longest has the finest.
        f = min((sea.spectrum.index for sea in seas.values()), key=lambda index: float(index[1]))
        f = f[f <= SPECTRUM_REACH / min(sea.tp for sea in seas.values())]
        spectra = {name: np.interp(f, sea.spectrum.index, sea.spectrum) for name, sea in seas.items()}
        finding.plots.append(Plot("Spectra", "m²/Hz", pd.DataFrame(spectra, f)))
    return finding, seas


@dataclass
class IncidentWave:
    """What has been separated from its reflection."""

    gauge: str  # at which it is given
    elevation: Column
    depth: float


def array_findings(
    tank: WaveTank, probes: pd.DataFrame, seas: Mapping[str, SeaState]
) -> tuple[list[Finding], list[IncidentWave]]:
    incident = []
    reflection = Finding(
        "Reflection",
        "By the least squares of Mansard and Funke. The window must open after the reflection has come back "
        "to the gauges: see the plot of both waves, and give --from if it does not.",
    )
    direction = Finding("Direction", "Towards which the waves go, from x towards y.")
    for gauges, depth in tank.arrays(list(seas), float(np.median([sea.tp for sea in seas.values()]))):
        for line in tank.lines(gauges):
            names = ", ".join(line)
            with reflection.noting(f"{names}: "):
                start = common_start(seas, list(line))
                found = analysis.reflection(probes[list(line)], line, depth, start=start, g=tank.g)
                reflection.add(
                    {
                        "Gauges": names,
                        "Window, s": span_of(found.window),
                        "Depth, m": depth,
                        "Incident Hm0, m": found.incident_hm0,
                        "Reflected Hm0, m": found.reflected_hm0,
                        "Coefficient": f"{found.coefficient:.3f}",
                        "Separated, %": f"{100 * found.coverage:.0f}",
                        "Misfit, %": f"{100 * found.misfit:.1f}",
                    }
                )
                incident.append(IncidentWave(next(iter(line)), found.incident, depth))
                series = pd.concat([found.incident, found.reflected], axis=1)
                reflection.plots += [
                    Plot(f"Separated waves at {next(iter(line))}", "m", series),
                    Plot("Their spectra", "m²/Hz", found.spectra.truncate(after=SPECTRUM_REACH / found.tp)),
                ]
        places = np.array([tank.places[name] for name in gauges])
        if places.shape[1] == 2 and not is_collinear(places):
            names = ", ".join(gauges)
            with direction.noting(f"{names}: "):
                start = common_start(seas, gauges)
                way = analysis.direction(probes[gauges], places, depth, start=start, g=tank.g)
                direction.add(
                    {
                        "Gauges": names,
                        "Window, s": span_of(way.window),
                        "Direction, °": f"{way.degrees:.1f}",
                        "Misfit, %": f"{100 * way.misfit:.1f}",
                    }
                )
    return [reflection, direction], incident


def motions_of(results: Results, tank: WaveTank) -> list[tuple[Column, str]]:
    """The coordinates and the angles that vary, with their units."""
    bodies = [entry["name"] for entry in results.setup["sets"] if entry["fill"] == "rigid"]
    table = results.bodies
    units = dict.fromkeys("xyz", "m") | dict.fromkeys(["angle", "roll", "pitch", "yaw"], "rad")
    return [
        (table[name], unit)
        for body in (bodies if len(bodies) <= MOST_BODIES else [])
        for part, unit in units.items()
        if (name := f"{body}.{part}") in table
        and range_of(table[name]) > (LEAST_MOTION * tank.spacing_at(body) if unit == "m" else LEAST_ANGLE)
    ]


def response_of(
    results: Results, tank: WaveTank, gauge: Column, sea: SeaState, incident: Sequence[IncidentWave]
) -> Finding:
    """Against the separated wave that is nearest to the maker, if there is one before the bodies."""
    motions, bodies, heading = motions_of(results, tank), results.bodies, tank.heading

    def distance_from(wave: IncidentWave, motion: Column) -> float:
        """Along the waves, to the body's mean position."""
        names = [f"{str(motion.name).rpartition('.')[0]}.{axis}" for axis in "xy"[: results.dims - 1]]
        place = bodies[names].truncate(*wave.elevation.index[[0, -1]]).mean().to_numpy()
        return float(np.sum((place - tank.places[wave.gauge]) * heading))

    before = [wave for wave in incident if all(distance_from(wave, motion) > 0 for motion, _ in motions)]
    wave = min(before, key=lambda wave: float(np.sum(tank.places[wave.gauge] * heading)), default=None)
    finding = Finding(
        "Response",
        "Response amplitude operators at the peak period, "
        + (
            f"against the incident wave that was separated at '{wave.gauge}'. The phase is that at the "
            "body's mean position, by linear theory."
            if wave
            else f"against the first gauge, '{gauge.name}', with its phase. That also reads the waves which "
            "the body sends back: to take those out, put three gauges in a line before the body."
        ),
    )
    for motion, unit in motions:
        with finding.noting(f"{motion.name}: "):
            operator = analysis.rao(wave.elevation if wave else gauge.truncate(*sea.window), motion)
            peak = operator.iloc[np.abs(operator["period"].to_numpy() - sea.tp).argmin()]
            amplitude, phase = f"{peak['amplitude']:.3g} {unit}/m", peak["phase"]
            if wave:
                k = float(analysis.wavenumber(1 / peak["period"], wave.depth, tank.g))
                phase = (phase + math.degrees(k * distance_from(wave, motion)) + 180) % 360 - 180
                amplitude += f", or {peak['amplitude'] / k:.3g} of the wave's slope" * (unit == "rad")
            finding.add(
                {
                    "Motion": motion.name,
                    "Period, s": peak["period"],
                    "Amplitude": amplitude,
                    "Phase, °": f"{phase:.0f}",
                    "Coherence": f"{peak['coherence']:.2f}",
                }
            )
            if len(operator) > 2:
                finding.plots.append(Plot(f"RAO of {motion.name}", f"{unit}/m", operator[["amplitude"]]))
    return finding


def decays_of(results: Results, tank: WaveTank, start: float | None, stop: float | None) -> Finding:
    finding = Finding("Decay", "Of each motion that is fitted by a linearly damped oscillation.")
    for motion, unit in motions_of(results, tank):
        # Most motions are no decay, and that needs no remark.
        with Finding("", "").noting():
            found = analysis.decay(motion, start=start, stop=stop)
            if found.misfit <= DOUBTFUL_MISFIT and found.damping_ratio > 0:
                finding.add(
                    {
                        "Motion": motion.name,
                        "Window, s": span_of(found.window),
                        "Period, s": found.period,
                        "Natural period, s": found.natural_period,
                        "Damping ratio": f"{found.damping_ratio:.3g}",
                        "Equilibrium": f"{found.equilibrium:.4g} {unit}",
                        "Misfit, %": f"{100 * found.misfit:.1f}",
                    }
                )
    return finding


def goes_to_and_fro(volume: Column) -> bool:
    """As through a section of the flume, which is no overtopping."""
    rise, fall = (volume - volume.cummin()).max(), (volume.cummax() - volume).max()
    return bool(min(rise, fall) > range_of(volume) / 2)


def overtopping_of(results: Results, probes: pd.DataFrame, gauge: str, sea: SeaState) -> Finding:
    unit = "m²" if results.dims == 2 else "m³"
    finding = Finding(
        "Overtopping",
        f"From {span_of(sea.window)} s, with the waves' mean period at the first gauge, '{gauge}'.",
    )
    for probe in results.setup["probes"]:
        name, suffix = probe["name"], VOLUME_COLUMNS.get(probe["kind"])
        if suffix is None or name + suffix not in probes:
            continue
        volume = probes[name + suffix].truncate(sea.window[0])
        if goes_to_and_fro(volume):
            continue
        with finding.noting():
            found = analysis.overtopping(volume=volume, period=sea.tz)
            finding.add(
                {
                    "Probe": name,
                    f"Mean discharge, {unit}/s": found.mean,
                    f"Total, {unit}": found.total,
                    "Waves that overtop": len(found.volumes),
                    "Of all waves, %": f"{100 * found.probability:.0f}",
                    f"Largest, {unit}": found.largest,
                }
            )
    return finding


def loads_of(results: Results, start: float | None, stop: float | None) -> Finding:
    finding = Finding(
        "Loads",
        "Peaks and impulses are measured from the load at the start of the run: upwards for a pressure, and "
        "else on the side to which it goes farthest. A peak counts from a fifth of the highest.",
    )
    for plot in [*probe_plots(results), *body_plots(results)]:
        if plot.unit not in LOAD_UNITS or len(plot.curves) < 2:
            continue
        size = plot.curves.abs().max().max()
        for name, load in plot.curves.items():
            inside, rest = load.truncate(start, stop), load.iloc[0]
            if not range_of(inside) > UNSTEADY * size:
                continue
            sign = 1 if plot.unit == "Pa" or inside.max() - rest >= rest - inside.min() else -1
            with finding.noting():
                found = analysis.loads(sign * inside, baseline=sign * rest)
                peaks = found.peaks.nlargest(1, "peak")
                whole = peaks[peaks["complete"]]
                impulses = {"Impulse": found.impulse, "Impulse of the peak": whole["impulse"].max()}
                finding.add(
                    {
                        "Load": f"{name} ({plot.unit})",
                        "At first": rest,
                        "Mean": sign * found.mean,
                        "Peak": sign * found.maximum,
                        "At, s": found.time_of_maximum,
                        "Rise time, s": peaks["rise_time"].max(),
                        "Peaks": len(found.peaks),
                    }
                    | {
                        heading: ""
                        if math.isnan(value)
                        else f"{cell_of(sign * value)} {integral_unit(plot.unit)}"
                        for heading, value in impulses.items()
                    }
                )
    return finding


def findings_of(results: Results, start: float | None, stop: float | None) -> list[Finding]:
    times = results.totals.index
    inside = (times >= (-math.inf if start is None else start)) & (
        times <= (math.inf if stop is None else stop)
    )
    if (start, stop) != (None, None) and inside.sum() < 2:
        extent = f", which go from {times[0]:g} to {times[-1]:g} s" if len(times) else ""
        raise CaseError(f"--from and --to leave fewer than two of the run's rows{extent}. Widen the window.")
    tank, probes = WaveTank(results), results.probes.truncate(after=stop)
    findings = []
    if not tank.has_waves:
        findings.append(decays_of(results, tank, start, stop))
    elif len(probes):
        waves, seas = waves_of(tank, probes, start)
        findings.append(waves)
        if seas:
            gauge, sea = next(iter(seas.items()))
            of_arrays, incident = array_findings(tank, probes, seas)
            findings += [
                *of_arrays,
                response_of(results, tank, probes[gauge], sea, incident),
                overtopping_of(results, probes, gauge, sea),
            ]
    findings.append(loads_of(results, start, stop))
    return [finding for finding in findings if finding.rows or finding.doubts]
