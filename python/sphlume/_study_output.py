"""A convergence study as text for a terminal, as a CSV file, and as the page converge.html."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from ._figures import Window, curves_of, studied_plots, table_of_measures
from ._gci import VERDICTS
from ._levels import finest_spacing
from ._plots import Overlay, Plot, drawn_curves, homes_of
from ._study_folder import RUNS, ConvergenceFolder
from ._templates import template
from .results import Results


@dataclass(repr=False, eq=False)
class Convergence:
    """What `converge` has found. It prints as the command's table."""

    table: pd.DataFrame  # by `probe` and `figure`, as converge.csv
    spacings: list[float]  # the finest first
    runs: list[Results]  # likewise
    window: Window
    warnings: list[dict[str, str]]  # each with its `run`, `kind` and `message`
    folder: Path
    _owner: object = field(default=None)  # of a temporary folder

    @property
    def finest_spacings(self) -> list[float]:
        """Of each run's finest level. Without `Refine` they are `spacings`."""
        return [finest_spacing(run.setup) for run in self.runs]

    @property
    def page(self) -> Path:
        return self.folder / ConvergenceFolder.PAGE

    def measure(self, function: Callable[[Results], Mapping[str, float]]) -> pd.DataFrame:
        """Error bars on numbers of your own, such as RAOs. `function` gives them for one run, by name."""
        return table_of_measures(self.runs, [function(run) for run in self.runs])

    def __repr__(self) -> str:
        return text_of(self)


def shown_to(value: float, error: float) -> str:
    """Down to the second digit of the error."""
    if not (0 < error < math.inf and math.isfinite(value)):
        return f"{value:.6g}"
    decimals = 1 - math.floor(math.log10(error))
    rounded = round(value, decimals) + 0.0  # Adding zero takes the sign off -0.
    return f"{rounded:.{max(decimals, 0)}f}" if decimals <= 7 else f"{rounded:.9g}"


def cells_of(table: pd.DataFrame) -> list[dict[str, str]]:
    """The rows as people read them, by the headings of their columns."""

    def cells(probe: str, figure: str, row: Any) -> dict[str, str]:
        has_bar = not math.isnan(row.error)
        part = (
            "spans 0" if math.isnan(row.relative) else f"{shown_to(100 * row.relative, 100 * row.relative)} %"
        )
        return {
            "probe": probe,
            "figure": figure,
            "coarse": shown_to(row.coarse, row.error),
            "medium": shown_to(row.medium, row.error),
            "fine": shown_to(row.value, row.error),
            "error": f"± {shown_to(row.error, row.error)}" if has_bar else "",
            "unit": row.unit,
            "relative": part if has_bar else "",
            "order": "" if math.isnan(row.order) else f"{row.order:.1f}",
            "verdict": row.verdict,
        }

    return [cells(probe, figure, row) for (probe, figure), row in table.iterrows()]


def verdicts_in(table: pd.DataFrame) -> dict[str, str]:
    return {verdict: meaning for verdict, meaning in VERDICTS.items() if verdict in set(table["verdict"])}


def text_of(study: Convergence) -> str:
    rows = cells_of(study.table)
    rows.insert(0, {heading: heading for heading in rows[0]})
    widths = {heading: max(len(row[heading]) for row in rows) for heading in rows[0]}
    words = ("probe", "figure", "unit", "verdict")
    spacings, finest = (
        ", ".join(f"{spacing:g}" for spacing in reversed(each))
        for each in (study.spacings, study.finest_spacings)
    )
    refined = "" if finest == spacings else f", refined to {finest} m"
    lines = [f"From {study.window[0]:g} to {study.window[1]:g} s, at spacings of {spacings} m{refined}:", ""]
    for row in rows:
        padded = (f"{cell:{'<' if name in words else '>'}{widths[name]}}" for name, cell in row.items())
        lines.append("  ".join(padded).rstrip())
    lines += ["", *(f"{verdict}: {meaning}" for verdict, meaning in verdicts_in(study.table).items())]
    return "\n".join(lines)


def csv_of(table: pd.DataFrame) -> str:
    rows = table.reset_index()
    # As in a run's tables, an apostrophe keeps a spreadsheet from taking a name for a formula.
    rows["probe"] = rows["probe"].str.replace(r"^(?=[-=+@\t\r])", "'", regex=True)
    return str(rows.to_csv(index=False))


def page_of(study: Convergence) -> str:
    # A plot for each column: a vector's components in three runs would be too many curves for one.
    homes = homes_of(studied_plots(study.runs[0]))
    plots = [Plot(column, home.unit, home.curves[[column]]) for column, home in homes.items()]
    overlays = [
        Overlay(name, {(column, column): curve for column, curve in curves_of(run).items()}, False)
        for name, run in zip(RUNS[1:], study.runs[1:], strict=True)
    ]
    end = float(plots[0].curves.index[-1])
    rows = cells_of(study.table)
    return template("converge.html", curves=partial(drawn_curves, overlays=overlays)).render(
        name=study.folder.resolve().name,
        study=study,
        runs=dict(zip(RUNS, study.runs, strict=True)),
        probes=[(plot, [row for row in rows if row["probe"] == plot.title]) for plot in plots],
        unconverged=[row for row in rows if not row["error"]],
        verdicts=verdicts_in(study.table),
        end=end,
    )
