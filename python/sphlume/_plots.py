"""The histories of a run, grouped into plots, and packed for the page with whatever is laid over them."""

import base64
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ._columns import groups_of
from ._units import total_units
from .results import Results

# Of a curve in the page, where each takes 11 bytes.
MOST_POINTS = 20_000


@dataclass
class Plot:
    title: str
    unit: str
    curves: pd.DataFrame  # by the time `t`, or by the frequency `f`


@dataclass
class Overlay:
    name: str
    curves: dict[tuple[str, str], "pd.Series[float]"]  # by the plot's title and the column's name
    is_measured: bool


def grouped(table: pd.DataFrame, units: Mapping[str, str]) -> list[Plot]:
    """A plot for each column, or for the components of a vector."""
    return [
        Plot(title, units.get(title, units.get(re.sub(r"\.[xyz]$", "", title), "")), table[names])
        for title, names in groups_of(table).items()
    ]


def homes_of(plots: Iterable[Plot]) -> dict[str, Plot]:
    """The first plot that has each column."""
    homes: dict[str, Plot] = {}
    for plot in plots:
        homes |= {name: plot for name in plot.curves if name not in homes}
    return homes


def probe_plots(results: Results) -> list[Plot]:
    return grouped(results.probes, results.setup["units"])


def body_plots(results: Results) -> list[Plot]:
    """The coordinates of a position get a plot each, as they lie far apart."""
    sets = {entry["name"] for entry in results.setup["sets"]}
    plots = []
    for plot in grouped(results.bodies, results.setup["units"]):
        apart = [Plot(name, plot.unit, plot.curves[[name]]) for name in plot.curves]
        plots += apart if plot.title in sets else [plot]
    return plots


def total_plots(results: Results) -> list[Plot]:
    totals = results.totals
    if totals.empty:
        return []
    units = total_units(results.dims)
    whose = " of the coarsest level" if "finest_spacing" in results.setup else ""
    potential = totals["potential"] - totals["potential"].iloc[0]
    energy = {
        "kinetic": totals["kinetic"],
        "potential gained": potential,
        "their sum": totals["kinetic"] + potential,
    }
    return [
        Plot("Energy", units["kinetic"], pd.DataFrame(energy)),
        Plot("Mass", units["mass"], totals[["mass"]]),
        Plot(f"Fluid particles{whose}", "", totals[["particles"]]),
    ]


def sections_of(results: Results) -> Mapping[str, list[Plot]]:
    return {
        "Probes": probe_plots(results),
        "Bodies": body_plots(results),
        "Energy and mass": total_plots(results),
    }


def integral_unit(unit: str) -> str:
    if unit == "m/s":
        return "m"
    return f"{unit.removesuffix('/m')} s{'/m' * unit.endswith('/m')}" if unit else ""


def decimated(curve: "pd.Series[float]") -> "pd.Series[float]":
    """Keeps the lowest and the highest row of each stretch, so that no peak is lost."""
    if len(curve) <= MOST_POINTS:
        return curve
    length = -(-2 * len(curve) // MOST_POINTS)
    stretches = np.pad(curve.to_numpy(float), (0, -len(curve) % length), "edge").reshape(-1, length)
    starts, is_gap = np.arange(0, len(curve), length), np.isnan(stretches)
    lowest = starts + np.where(is_gap, np.inf, stretches).argmin(axis=1)
    highest = starts + np.where(is_gap, -np.inf, stretches).argmax(axis=1)
    return curve.iloc[np.unique([0, *lowest, *highest, len(curve) - 1])]


def packed(numbers: ArrayLike) -> str:
    with np.errstate(over="ignore"):
        return base64.b64encode(np.asarray(numbers).astype("<f4").tobytes()).decode()


def base_of(curve: "pd.Series[float]") -> float:
    """What its values count from, so that single precision keeps the digits of a place on a map."""
    finite = curve[np.isfinite(curve)]
    return float(np.clip(0, finite.min(), finite.max())) if len(finite) else 0.0


def drawn_curves(plot: Plot, overlays: Sequence[Overlay]) -> list[dict[str, str]]:
    """As plots.js takes them."""
    curves = [(name, curve, "dots" if len(curve) < 3 else "solid") for name, curve in plot.curves.items()]
    for overlay in overlays:
        for name in plot.curves:
            if (curve := overlay.curves.get((plot.title, name))) is not None:
                style = "dots" if overlay.is_measured and len(curve) < 200 else "dashed"
                curves.append((f"{name}, {overlay.name}", curve, style))
    return [
        {"name": name, "style": style, "x": packed(kept.index), "y": packed(kept - base), "base": repr(base)}
        for name, curve, style in curves
        for kept in [decimated(curve)]
        for base in [base_of(kept)]
    ]
