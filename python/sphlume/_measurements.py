"""A table of measurements, matched with the columns of a run and in SI units."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from .errors import CaseError

# For each SI unit, those that a file may have in its place.
FACTORS: dict[str, dict[str, float]] = {
    "s": {"sec": 1, "ms": 1e-3, "min": 60},
    "Pa": {"hPa": 100, "kPa": 1e3, "MPa": 1e6, "mbar": 100, "bar": 1e5, "psi": 6894.757293168},
    "m": {"cm": 0.01, "mm": 1e-3},
    "m/s": {"cm/s": 0.01, "mm/s": 1e-3},
    "N": {"kN": 1e3, "MN": 1e6},
    "N/m": {"kN/m": 1e3},
    "N m": {"Nm": 1, "kN m": 1e3, "kNm": 1e3},
    "N m/m": {"N": 1, "Nm/m": 1, "kN": 1e3},
    "J": {"kJ": 1e3},
    "kg": {"g": 1e-3},
    "rad": {"deg": np.pi / 180, "°": np.pi / 180},
}


def factor_of(unit: str, wanted: str, column: str, place: str) -> float:
    factors = {wanted: 1.0} | FACTORS.get(wanted, {})
    if not unit or unit in factors:
        return factors.get(unit, 1)
    # Only an m at the start means something else in capitals: mPa and MPa.
    for name, factor in factors.items():
        if name.lower() == unit.lower() and not name.startswith("M"):
            return factor
    remedy = f"Choose from: {', '.join(factors)}." if wanted else "Give it in the run's unit, and name none."
    raise CaseError(f"{place}: the column '{column}' cannot be in '{unit}'. {remedy}")


def key_of(name: str) -> str:
    """Without what the table's reader takes off, and with `load_x` as `load.x`."""
    return " ".join(name.replace('"', " ").replace("_", ".").casefold().split())


def is_time(name: str) -> bool:
    return key_of(name) in ("t", "time")


def read_measurements(
    path: Path, units: Mapping[str, str], pairs: Mapping[str, str]
) -> tuple[pd.DataFrame, list[str]]:
    """Takes the unit of each of the run's columns, and the file's names for any of them.

    Gives the table under the run's names, and the file's columns that match none.
    """
    from . import _engine  # Nothing else in a report needs it.

    table = _engine.Table(
        path,
        lambda header: len(header) > 1 and any(is_time(name) for name, _ in header),
        "a column 't' or 'time'",
    )
    header, place = table.header(), table.place()
    names = {pairs.get(name, name): name for name in units} | {theirs: ours for ours, theirs in pairs.items()}
    loose = {key_of(theirs): ours for theirs, ours in reversed(names.items())}
    found: dict[str, tuple[int, float]] = {}
    unmatched = []
    for k, (name, unit) in enumerate(header):
        whole = loose.get(key_of(f"{name} ({unit})")) or loose.get(key_of(f"{name}({unit})"))
        ours = "t" if is_time(name) else names.get(name) or loose.get(key_of(name)) or whole
        if ours is None:
            unmatched += [name] if name else []
        elif ours in found:
            raise CaseError(f"{place}: two columns stand for '{ours}'. Rename one.")
        else:
            is_in_name = key_of(ours) == key_of(f"{name} ({unit})") or key_of(ours) == key_of(
                f"{name}({unit})"
            )
            found[ours] = k, 1 if is_in_name else factor_of(unit, units.get(ours, "s"), name, place)
    if len(found) == 1:
        example = f"{next(iter(units))}={(unmatched or ['NAME'])[0]}"
        raise CaseError(
            f"{place}: none of the columns {', '.join(unmatched)} has the name of one of the run's: "
            f"{', '.join(units)}. Rename them, or pair them as in --match '{example}'."
        )
    columns = table.read([k for k, _ in found.values()])
    if not columns[0]:
        raise CaseError(f"{place}: there are no rows under this header.")
    scaled = {
        name: factor * np.array(values)
        for (name, (_, factor)), values in zip(found.items(), columns, strict=True)
    }
    return pd.DataFrame(scaled).set_index("t").sort_index(kind="stable"), unmatched
