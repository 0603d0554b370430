"""Between arrays of vectors and matrices, and tables with a column for each component, such as `u.x`."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arrays import Arrays


def components(dims: int, rank: int) -> list[str]:
    """Those of a vector, which has the rank 1, or of a matrix by its rows."""
    return ["".join(axes) for axes in product("xyz"[:dims], repeat=rank)]


def table_of(arrays: Arrays, dims: int) -> pd.DataFrame:
    """The arrays are as VTK has them, with 3 or 9 components in 2D too."""
    columns = {}
    for name, values in arrays.items():
        if values.ndim == 1 or values.shape[1] == 1:
            columns[name] = values.ravel()
            continue
        for k, axes in enumerate(components(3, 1 if values.shape[1] == 3 else 2)):
            if dims == 3 or "z" not in axes:
                columns[f"{name}.{axes}"] = values[:, k]
    return pd.DataFrame(columns)


def groups_of(columns: Iterable[str]) -> dict[str, list[str]]:
    """The columns of each vector and each matrix, by its name. Any other column is a group by itself."""
    names = dict.fromkeys(columns)
    shapes = [components(dims, rank) for rank, dims in product((1, 2), (3, 2))]
    groups: dict[str, list[str]] = {}
    for name in names:
        stem = name.rpartition(".")[0]
        wholes = ([f"{stem}.{axes}" for axes in shape] for shape in shapes if stem and stem not in names)
        whole = next((each for each in wholes if name in each and all(map(names.__contains__, each))), None)
        groups |= {name: [name]} if whole is None else {stem: whole}
    return groups


def arrays_of(table: pd.DataFrame) -> Arrays:
    """A vector gets one axis more than a scalar, and a matrix two."""
    shapes = {1: (), 2: (2,), 3: (3,), 4: (2, 2), 9: (3, 3)}
    return {
        name: table[columns].to_numpy(copy=True).reshape(len(table), *shapes[len(columns)])
        for name, columns in groups_of(table).items()
    }


def in_three_dimensions(values: NDArray[Any]) -> NDArray[Any]:
    """One of those arrays as VTK has it."""
    if values.ndim == 1:
        return values
    padded = np.pad(values, [(0, 0), *((0, 3 - length) for length in values.shape[1:])])
    return np.ascontiguousarray(padded.reshape(len(values), 3 ** (values.ndim - 1)))


def vectors(table: pd.DataFrame, name: str) -> NDArray[Any]:
    return np.asarray(table[[column for axis in "xyz" if (column := f"{name}.{axis}") in table]], dtype=float)
