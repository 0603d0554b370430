"""Draws the first columns of a table against the time, for a notebook."""

import io

import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from ._columns import groups_of
from ._picture import DPI, STYLE

MOST_PLOTS, IN_A_ROW = 6, 3


def histories_png(table: pd.DataFrame) -> bytes:
    """A plot for each column, or for the components of a vector."""
    groups = list(groups_of(table).items())
    shown = groups[:MOST_PLOTS]
    rows, columns = -(-len(shown) // IN_A_ROW), min(len(shown), IN_A_ROW)
    content = io.BytesIO()
    with matplotlib.rc_context(STYLE):
        figure = Figure((10, 2.4 * rows), layout="constrained")
        for number, (title, names) in enumerate(shown, 1):
            unit = table.attrs["units"].get(title)
            axes = figure.add_subplot(rows, columns, number, xlabel="t (s)")
            axes.set_title(f"{title} ({unit})" if unit else title, loc="left")
            lines = axes.plot(table.index.to_numpy(), table[names].to_numpy(), linewidth=1)
            if len(names) > 1:
                axes.legend(lines, [name.rpartition(".")[2] for name in names])
        if len(groups) > len(shown):
            figure.suptitle(f"The first {len(shown)} of {len(groups)}")
        figure.savefig(content, format="png", dpi=DPI)
    return content.getvalue()
