"""The mean, the extremes and the impulse of each probe in a window of time, with their error bars."""

import math
import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ._arrays import Array
from ._gci import FLAT, Estimate, estimate
from ._plots import Plot, body_plots, homes_of, integral_unit, probe_plots
from .errors import CaseError
from .results import Results

Window = tuple[float, float]

# The window is cut into this many batches, to measure noise.
BATCHES = 10
# Scatter is this many standard deviations: some 95 %, which the grid convergence index aims at too.
COVERAGE = 2.0
# Sums over neighbours and over steps lose about two digits.
ROUNDING = {"single": 100 * 2.0**-23, "double": 100 * 2.0**-52}
# Bodies are studied one by one if they are no more than this. A pile of them has no one answer.
MOST_BODIES = 8


def studied_plots(run: Results) -> list[Plot]:
    """The probes; and the positions and angles of bodies, with the loads in their lines and joints."""
    columns = run.bodies.columns
    bodies = [entry for entry in run.setup.get("sets", []) if f"{entry['name']}.x" in columns]
    plots = body_plots(run) if len(bodies) <= MOST_BODIES else []
    return probe_plots(run) + [
        plot for plot in plots if not re.search(r"[._](velocity|quaternion(\.w)?)$", plot.title)
    ]


def curves_of(run: Results) -> dict[str, "pd.Series[float]"]:
    return {name: plot.curves[name] for name, plot in homes_of(studied_plots(run)).items()}


class Signal:
    """A column of a run within a window. It is linear between its rows, which may be unevenly spaced."""

    def __init__(self, column: "pd.Series[float]", window: Window) -> None:
        t, values = column.index.to_numpy(float), column.to_numpy(float)
        self.t: Array = np.concatenate([window[:1], t[(t > window[0]) & (t < window[1])], window[1:]])
        self.values: Array = np.interp(self.t, t, values)

    def at(self, t: Array) -> Array:
        return np.asarray(np.interp(t, self.t, self.values))

    def batch_means(self) -> Array:
        edges = np.linspace(self.t[0], self.t[-1], BATCHES + 1)
        t = np.union1d(self.t, edges)
        values = self.at(t)
        integral = np.concatenate([[0], np.cumsum(np.diff(t) * (values[:-1] + values[1:]) / 2)])
        return np.asarray(np.diff(np.interp(edges, t, integral)) / np.diff(edges))


# Noise is measured on the difference of the two finest runs. What they share, such as a wave or a transient,
# is no noise. Each run is taken to have half of that difference's variance.


def scatter_of_mean(fine: Signal, medium: Signal) -> float:
    """By batch means, which allow for correlated rows. Successive differences leave out a slow trend."""
    differences = fine.batch_means() - medium.batch_means()
    variance = np.mean(np.diff(differences) ** 2) / 2
    return COVERAGE * math.sqrt(variance / 2 / BATCHES)


def scatter_of_extreme(fine: Signal, medium: Signal, row: int) -> float:
    """The noise about a straight line, in one batch's length of time round this row of the fine run."""
    near = np.abs(fine.t - fine.t[row]) <= (fine.t[-1] - fine.t[0]) / BATCHES / 2
    t = fine.t[near]
    differences = fine.values[near] - medium.at(t)
    if len(t) < 3 or not np.isfinite(differences).all():
        return 0.0
    offsets = t - fine.t[row]
    residuals = differences - np.polyval(np.polyfit(offsets, differences, 1), offsets)
    return COVERAGE * math.sqrt(np.sum(residuals**2) / (len(t) - 2) / 2)


def figures_of(signals: Sequence[Signal]) -> dict[str, tuple[list[float], float]]:
    """For each figure, its value in each run and its scatter. The finest run is first."""
    fine, medium = signals[:2]
    duration = float(fine.t[-1] - fine.t[0])
    means, scatter = [float(signal.batch_means().mean()) for signal in signals], scatter_of_mean(fine, medium)
    figures = {"mean": (means, scatter)}
    for name, find in (("min", np.argmin), ("max", np.argmax)):
        extremes = [float(signal.values[find(signal.values)]) for signal in signals]
        figures[name] = extremes, scatter_of_extreme(fine, medium, int(find(fine.values)))
    return figures | {"impulse": ([duration * mean for mean in means], duration * scatter)}


def scales_of(plots: Sequence[Plot], window: Window, spacing: float) -> dict[str, float]:
    """The size of each column's signal. One that vanishes, as by symmetry, takes that of its whole probe."""

    def size_of(column: "pd.Series[float]") -> float:
        values = Signal(column, window).values
        return float(np.abs(values[np.isfinite(values)]).max(initial=0))

    sizes = {plot.title: {name: size_of(plot.curves[name]) for name in plot.curves} for plot in plots}
    scales: dict[str, float] = {}
    for title, columns in sizes.items():
        whole = max(columns.values())
        if title.endswith(".moment") and (force := sizes.get(title.removesuffix(".moment"))):
            # A moment is compared with that of its force on an arm of one spacing.
            whole = max(whole, spacing * max(force.values()))
        scales |= {name: whole if size < FLAT * whole else size for name, size in columns.items()}
    return scales


def window_in(runs: Sequence[Results], start: float, stop: float) -> Window:
    """It ends sooner if a tool or a hook has stopped a run."""
    reached = min(float(curve.index[-1]) for run in runs for curve in curves_of(run).values())
    if reached <= start:
        raise CaseError(f"A run stopped at {reached:g} s, before the window. Give an earlier --from.")
    return start, min(stop, reached)


def row_of(
    values: Sequence[float], found: Estimate, unit: str = "", scatter: float = math.nan
) -> dict[str, object]:
    return {
        "value": values[0],
        "error": found.error,
        "unit": unit,
        # A part of a value that the bar cannot tell from zero would mean nothing.
        "relative": found.error / abs(values[0]) if found.error < abs(values[0]) else math.nan,
        "verdict": found.verdict,
        "order": found.order,
        "extrapolated": found.extrapolated,
        "scatter": scatter,
        "medium": values[1],
        "coarse": values[2],
    }


def table_of_measures(runs: Sequence[Results], measures: Sequence[Mapping[str, float]]) -> pd.DataFrame:
    """A row for each of the numbers that have been taken from every run."""
    spacings, rounding = [run.setup["spacing"] for run in runs], ROUNDING[runs[0].setup["precision"]]
    rows = {}
    for name in dict(measures[0]):
        values = [float(each[name]) for each in measures]
        rows[name] = row_of(values, estimate(spacings, values, may_jitter=True, rounding=rounding))
    return pd.DataFrame.from_dict(rows, orient="index").drop(columns=["unit", "scatter"])


def table_of(runs: Sequence[Results], window: Window) -> pd.DataFrame:
    """A row for each figure of each column that is studied. Takes the finest run first."""
    spacings = [run.setup["spacing"] for run in runs]
    tables, plots = [curves_of(run) for run in runs], studied_plots(runs[0])
    scales = scales_of(plots, window, spacings[0])
    rows = []
    for column, plot in homes_of(plots).items():
        with np.errstate(invalid="ignore"):
            figures = figures_of([Signal(table[column], window) for table in tables])
        for figure, (values, scatter) in figures.items():
            is_integral = figure == "impulse"
            found = estimate(
                spacings,
                values,
                scatter=scatter,
                scale=scales[column] * (window[1] - window[0] if is_integral else 1),
                rounding=ROUNDING[runs[0].setup["precision"]],
            )
            unit = integral_unit(plot.unit) if is_integral else plot.unit
            rows.append({"probe": column, "figure": figure} | row_of(values, found, unit, scatter))
    return pd.DataFrame(rows).set_index(["probe", "figure"])
