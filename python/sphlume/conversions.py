"""Hands a run's tables to PyVista and xarray, which are optional."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ._columns import arrays_of, in_three_dimensions, vectors
from ._units import field_units
from .errors import CaseError

if TYPE_CHECKING:
    import pyvista
    import xarray

__all__ = ["to_pyvista", "to_xarray"]

# What an `Average` puts after the name of a field.
STATISTIC = re.compile(r"_(mean|std|min|max)$")


@contextmanager
def optional_import() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This needs the package {error.name}. `pip install pyvista xarray` gives what Sphlume's extra "
            "`notebook` has for it.",
            name=error.name,
        ) from None


def grid_lines(table: pd.DataFrame) -> dict[str, Any] | None:
    """The coordinates along each axis, if the table is a whole `Average`. Its points go along x first."""
    shape = table.attrs.get("shape")
    if shape is None or not table.index.equals(pd.RangeIndex(math.prod(shape))):
        return None
    r = vectors(table, "r")
    return {"xyz"[k]: r[:: math.prod(shape[:k]), k][:count] for k, count in enumerate(shape)}


def to_pyvista(table: pd.DataFrame) -> "pyvista.PolyData | pyvista.ImageData":
    """A frame, a sample or some rows of one as a cloud of points, or an average as its grid.

    Every column is point data, and those of a vector or a matrix are one array with 3 or 9 components.
    """
    with optional_import():
        import pyvista

    arrays = {name: in_three_dimensions(values) for name, values in arrays_of(table).items()}
    if "r" not in arrays:
        raise CaseError("This table has no places. It needs the columns r.x and r.y, as a frame has them.")
    points, lines = arrays.pop("r"), grid_lines(table)
    if lines is None:
        mesh = pyvista.PolyData(points) if len(points) else pyvista.PolyData()
    else:
        shape = [*map(len, lines.values()), 1][:3]
        pitch = [np.ptp(points[:, k]) / (count - 1) if count > 1 else 1 for k, count in enumerate(shape)]
        mesh = pyvista.ImageData(dimensions=shape, spacing=pitch, origin=points[0])
    arrays |= {table.index.name: table.index.to_numpy()} if table.index.name else {}
    for name, values in arrays.items() if len(points) else ():
        mesh.point_data[name] = values
    if "t" in table.attrs:
        mesh.field_data["TimeValue"] = [table.attrs["t"]]
    return mesh


def to_xarray(table: pd.DataFrame) -> "xarray.Dataset":
    """Any table of a run, along its index, or an average along `x`, `y` and `z`.

    A vector lies along `component`, and a matrix along that and `column`. Units are the attribute `units`.
    """
    with optional_import():
        import xarray

    arrays, lines = arrays_of(table), grid_lines(table)
    dims = max((values.shape[1] for values in arrays.values() if values.ndim > 1), default=0)
    units = {"t": "s"} | table.attrs.get("units", field_units(dims) if "r" in arrays else {})
    if lines is None:
        lines = {table.index.name or "point": table.index.to_numpy()}
    else:
        del arrays["r"]
        units |= {name: units.get(STATISTIC.sub("", name)) for name in arrays} | dict.fromkeys(lines, "m")
    shape = [len(line) for line in lines.values()]

    dataset = xarray.Dataset(coords=lines | ({"t": table.attrs["t"]} if "t" in table.attrs else {}))
    for name, values in arrays.items():
        inner = {axis: list("xyz"[: values.shape[-1]]) for axis in ("component", "column")[: values.ndim - 1]}
        shaped = values.reshape(*shape, *values.shape[1:], order="F")
        array = xarray.DataArray(shaped, coords=inner, dims=[*lines, *inner])
        # The components that a table lacks are NaN.
        dataset[name] = array.reindex({axis: list("xyz"[:dims]) for axis in inner})
    for key, variable in dataset.variables.items():
        if unit := units.get(key):
            variable.attrs["units"] = unit
    dataset.attrs = {name: table.attrs[name] for name in ("from", "to", "samples") if name in table.attrs}
    return dataset
