"""The histories of a run, grouped into plots, and drawn with whatever is laid over them."""

import io
from collections.abc import Mapping
from dataclasses import dataclass

import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from ._picture import STYLE
from .results import Results

# Where the axes lie across a plot, for the page to mark the time of its animation.
LEFT, RIGHT = 0.09, 0.8


@dataclass
class Plot:
    title: str
    unit: str
    curves: pd.DataFrame


@dataclass
class Overlay:
    name: str
    curves: dict[tuple[str, str], "pd.Series[float]"]  # by the plot's title and the column's name
    is_measured: bool


def grouped(table: pd.DataFrame, units: Mapping[str, str]) -> list[Plot]:
    """A plot for each column, or for the components of a vector."""
    groups: dict[str, list[str]] = {}
    for name in table:
        stem, _, axis = name.rpartition(".")
        groups.setdefault(stem if stem and axis in ("x", "y", "z") else name, []).append(name)
    return [Plot(title, units.get(title, ""), table[names]) for title, names in groups.items()]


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
    per = "/m" if results.dims == 2 else ""
    potential = totals["potential"] - totals["potential"].iloc[0]
    energy = {
        "kinetic": totals["kinetic"],
        "potential gained": potential,
        "their sum": totals["kinetic"] + potential,
    }
    return [
        Plot("Energy", f"J{per}", pd.DataFrame(energy)),
        Plot("Mass", f"kg{per}", totals[["mass"]]),
        Plot("Fluid particles", "", totals[["particles"]]),
    ]


def sections_of(results: Results) -> Mapping[str, list[Plot]]:
    return {
        "Probes": probe_plots(results),
        "Bodies": body_plots(results),
        "Energy and mass": total_plots(results),
    }


def svg_of(plot: Plot, overlays: list[Overlay], end: float) -> str:
    with matplotlib.rc_context(STYLE):
        figure = Figure((9.6, 2.3))
        axes = figure.add_axes((LEFT, 0.19, RIGHT - LEFT, 0.72))
        lines, labels = [], []
        for name, curve in plot.curves.items():
            lines += axes.plot(
                curve.index.to_numpy(), curve.to_numpy(), linewidth=1, marker="." * (len(curve) < 3)
            )
            labels.append(name)
        for overlay in overlays:
            for name in plot.curves:
                if (curve := overlay.curves.get((plot.title, name))) is None:
                    continue
                dots = overlay.is_measured and len(curve) < 200
                lines += axes.plot(
                    curve.index.to_numpy(), curve.to_numpy(), "o" if dots else "--", linewidth=1, markersize=3
                )
                labels.append(f"{name}, {overlay.name}")
        axes.set(xlim=(0, end), xlabel="t (s)", ylabel=plot.unit)
        axes.ticklabel_format(axis="y", useOffset=False, scilimits=(-4, 6))
        axes.grid(color="0.9")
        # A label that starts with an underscore would be left out, so the texts go in afterwards.
        legend = axes.legend(
            lines, ["x"] * len(lines), loc="upper left", bbox_to_anchor=(1, 1), frameon=False
        )
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)
        content = io.StringIO()
        figure.savefig(content, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return "<svg" + content.getvalue().partition("<svg")[2]
