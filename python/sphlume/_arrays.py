"""The files of an output folder as plain arrays. The scripts use this where there is no pandas."""

import csv
import io
import json
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]


def parse_table(content: bytes) -> Arrays:
    """The columns of a CSV file of numbers, by the names in its header. An empty cell is NaN."""
    header, *rows = filter(None, csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    values = np.array([[float(cell or "nan") for cell in row] for row in rows])
    return dict(zip(header, values.reshape(len(rows), len(header)).T, strict=True))


def read_series(path: Path) -> list[dict[str, Any]]:
    """The `name` and the `time` of each frame. The name is a path from the series' folder."""
    return list(json.loads(path.read_bytes())["files"])


def read_hdf(path: Path) -> Arrays:
    """A frame's point data, and its positions as `r`."""
    # Given a file object, HDF5 takes no lock, which many clusters refuse. With `locking=False` it would fail
    # on a frame that the user has open too.
    with path.open("rb") as stream, h5py.File(stream) as file:
        grid = file["VTKHDF"]
        return {"r": grid["Points"][:]} | {name: array[:] for name, array in grid["PointData"].items()}
