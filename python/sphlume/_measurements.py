"""A table of measurements, matched with the columns of a run and in SI units."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd


def units_for(wanted: str) -> dict[str, float]:
    """Those that a file may have in place of this SI unit, with their factors."""
    from . import _engine  # Nothing else in a report needs it.

    return {wanted: 1.0} | _engine.known_units().get(wanted, {})


def factor_of(unit: str, wanted: str) -> float:
    """Raises a ValueError with the remedy."""
    factors = units_for(wanted)
    if not unit or unit in factors:
        return factors.get(unit, 1)
    # Only an m at the start means something else in capitals: mPa and MPa.
    for name, factor in factors.items():
        if name.lower() == unit.lower() and not name.startswith("M"):
            return factor
    remedy = f"Choose from: {', '.join(factors)}." if wanted else "Give it in the run's unit, and name none."
    raise ValueError(remedy)


def key_of(name: str) -> str:
    """Without what the table's reader takes off, and with `load_x` as `load.x`."""
    return " ".join(name.replace('"', " ").replace("_", ".").casefold().split())


@dataclass
class Heading:
    """A cell of the header, and the name and unit that it was taken apart into."""

    name: str
    unit: str
    cell: str

    def is_called(self, name: str) -> bool:
        return key_of(name) in (key_of(self.name), key_of(self.cell))

    def time_unit(self) -> str | None:
        """Of a time by its name, as in `t`, `Time [ms]`, `time_s` or `time_exp`."""
        first, *others = re.split(r"[ ._]+", self.name.casefold())
        if first not in ("time", "t") or (first == "t" and others and others[-1] not in units_for("s")):
            return None
        return self.unit or (others[-1] if others and others[-1] in units_for("s") else "")


def name_in_run(heading: Heading, names: Iterable[str], pairs: Mapping[str, str]) -> str | None:
    """What --match says comes first, and then a name in its own letter case."""
    matched = [ours for ours, theirs in pairs.items() if heading.is_called(theirs)]
    alike = [name for name in names if name not in pairs and heading.is_called(name)]
    exact = [name for name in alike if name in (heading.name, heading.cell)]
    return next(iter(matched + exact + alike), None)


def read_measurements(
    path: Path, units: Mapping[str, str], pairs: Mapping[str, str]
) -> tuple[dict[str, "pd.Series[float]"], list[str]]:
    """Takes the unit of each of the run's columns, and the file's names for any of them or for `t`.

    Gives the curves under the run's names, and the file's columns that match none. Each curve has the times
    of the nearest column of times to its left, or else of the first.
    """
    from . import _engine

    def is_time(heading: Heading) -> bool:
        return heading.is_called(pairs.get("t", "t")) or heading.time_unit() is not None

    table = _engine.Table(
        path,
        lambda header: len(header) > 1 and any(is_time(Heading(*cell)) for cell in header),
        "a column 't' or 'time'",
        "Name the column of times, as in --match 't=Zeit'.",
    )
    header = [Heading(*cell) for cell in table.header()]
    found: dict[str, int] = {}
    times, unmatched = [], []
    for k, heading in enumerate(header):
        ours = name_in_run(heading, units, pairs)
        if ours == "t" or (is_time(heading) and (ours is None or key_of(heading.name) == "time")):
            times.append(k)
        elif ours is None:
            unmatched += [heading.name] if heading.name else []
        elif found.setdefault(ours, k) != k:
            table.refuse_header(f"two columns stand for '{ours}'. Rename one, or choose it with --match.")
    if chosen := [k for k in times if "t" in pairs and header[k].is_called(pairs["t"])]:
        times = chosen
    if not found or not times:
        example = f"{next(iter(units))}={(unmatched or ['NAME'])[0]}"
        table.refuse_header(
            f"none of the columns {', '.join(unmatched)} has the name of one of the run's: "
            f"{', '.join(units)}. Rename them, or pair them as in --match '{example}'."
        )

    def factor(k: int, unit: str, wanted: str) -> float:
        try:
            return factor_of(unit, wanted)
        except ValueError as remedy:
            table.refuse_header(f"the column '{header[k].name}' cannot be in '{unit}'. {remedy}")

    time_of = {k: max((time for time in times if time < k), default=times[0]) for k in found.values()}
    factors = {k: factor(k, header[k].time_unit() or header[k].unit, "s") for k in time_of.values()}
    for ours, k in found.items():
        # Brackets or a slash may be part of a probe's name.
        is_all_name = key_of(ours) == key_of(header[k].cell) != key_of(header[k].name)
        factors[k] = 1 if is_all_name else factor(k, header[k].unit, units[ours])
    columns = dict(zip(factors, table.read(list(factors)), strict=True))
    if not any(columns.values()):
        table.refuse_header("there are no rows under this header.")
    scaled = {k: factors[k] * np.array(values) for k, values in columns.items()}
    curves = {ours: pd.Series(scaled[k], scaled[time_of[k]]).dropna() for ours, k in found.items()}
    return {
        ours: curve[curve.index.notna()].sort_index(kind="stable") for ours, curve in curves.items()
    }, unmatched
