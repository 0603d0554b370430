"""The runs of a sweep, gathered into one table or one Dataset."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ._study_folder import SweepRun
from .attributes import frozen
from .conversions import optional_import, to_xarray
from .errors import CaseError
from .results import Results

if TYPE_CHECKING:
    import xarray


def label_of(value: object) -> str | float:
    """What stands for a value in an index. That of a vector is text, as in `(0, -9.81)`."""
    plain = frozen(value)
    return plain if isinstance(plain, str | int | float) else getattr(plain, "__name__", str(plain))


class Sweep:
    """What `sweep` has run. It prints as its `table`."""

    folder: Path
    runs: list[Results | None]
    """In the order of the table. One that has not started is None."""
    table: pd.DataFrame
    """A row for each run, by its values: `status`, `t`, `steps`, `seconds`, `folder` and `error`."""

    def __init__(
        self,
        folder: Path,
        labels: Sequence[Mapping[str, Any]],
        grid: Mapping[str, Sequence[Any]] | None,
        runs: Sequence[SweepRun],
    ) -> None:
        self.folder, self._grid = folder, grid
        self.runs = [Results(folder / run.folder) if run.has_started else None for run in runs]
        summaries = [{} if results is None else results.summary for results in self.runs]
        rows = [
            {"status": run.status, "t": own.get("t"), "steps": own.get("steps")}
            | {"seconds": own.get("loop_seconds"), "folder": run.folder, "error": run.error}
            for run, own in zip(runs, summaries, strict=True)
        ]
        self.table = pd.DataFrame(rows, pd.DataFrame(labels).set_index(list(labels[0])).index)

    def measure(self, function: Callable[[Results], Any]) -> "pd.Series[Any] | pd.DataFrame":
        """Calls it with each run that has finished. Numbers make a Series, and dicts of them a DataFrame.

        Either has the table's index, and NaN for the other runs.
        """
        found = {k: function(results) for k, results in self._finished().items()}
        has_columns = any(isinstance(each, Mapping | pd.Series) for each in found.values())
        gathered = pd.DataFrame([*map(dict, found.values())], [*found]) if has_columns else pd.Series(found)
        return gathered.reindex(range(len(self.runs))).set_axis(self.table.index, axis=0)

    def to_xarray(self, table: str = "probes", times: ArrayLike | None = None) -> "xarray.Dataset":
        """A table of all runs, as `Results.to_xarray` gives that of one. It is NaN in those not finished.

        Each name of a grid of values is a dimension, and rows of values lie along `run`. Runs have their
        rows at different times, so each is interpolated linearly: to `times`, or to those of the longest.
        """
        with optional_import():
            import xarray

        tables = {k: results.table(table) for k, results in self._finished().items()}
        if not any(len(own) for own in tables.values()):
            raise CaseError(f"{self.folder}: no run that has finished has rows in '{table}'.")
        longest = max((own.index for own in tables.values() if len(own)), key=lambda t: (t[-1], len(t)))
        index = longest if times is None else pd.Index(np.asarray(times, float), name="t")
        columns = list(dict.fromkeys(name for own in tables.values() for name in own))
        units = {name: unit for own in tables.values() for name, unit in own.attrs.get("units", {}).items()}

        def resampled(own: pd.DataFrame) -> "xarray.Dataset":
            curves = {name: np.interp(index, own.index, own[name], np.nan, np.nan) for name in own}
            even = pd.DataFrame(curves, index).reindex(columns=columns)
            even.attrs["units"] = units
            return to_xarray(even)

        each = [resampled(tables.get(k, pd.DataFrame())) for k in range(len(self.runs))]
        dataset = xarray.concat(each, "run", data_vars="all", join="exact")
        dataset.coords["status"] = "run", self.table["status"].to_numpy(str)
        if self._grid is None:
            levels = self.table.index.to_frame()
            return dataset.assign_coords({name: ("run", levels[name].to_numpy()) for name in levels})
        lines = {name: pd.Index(map(label_of, own)).to_numpy() for name, own in self._grid.items()}
        numbers = np.arange(len(self.runs)).reshape([len(line) for line in lines.values()])
        return dataset.isel(run=xarray.DataArray(numbers, lines, list(lines)))

    def __repr__(self) -> str:
        return str(self.table.to_string())

    def _repr_html_(self) -> str:
        return str(self.table.to_html(notebook=True))

    def _finished(self) -> dict[int, Results]:
        pairs = enumerate(zip(self.runs, self.table["status"], strict=True))
        return {k: results for k, (results, status) in pairs if results and status == "finished"}
