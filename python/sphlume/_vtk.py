"""VTK, which is optional, and the series of its files."""

import json
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._columns import arrays_of, in_three_dimensions
from ._files import replacing
from .errors import CaseError, RunError


def vtk_module(name: str) -> Any:
    try:
        return import_module(f"vtkmodules.{name}")
    except ModuleNotFoundError:
        raise CaseError("This needs VTK for Python: apt install python3-vtk9, or pip install vtk.") from None


def add_array(data: Any, name: str, values: NDArray[Any]) -> None:
    array = vtk_module("util.numpy_support").numpy_to_vtk(np.ascontiguousarray(values, np.float32), deep=True)
    array.SetName(name)
    data.GetPointData().AddArray(array)


def add_fields(data: Any, table: pd.DataFrame) -> None:
    """Columns such as `u.x` and `u.y` become a vector again."""
    for name, values in arrays_of(table).items():
        add_array(data, name, in_three_dimensions(values))


def image_of(low: NDArray[Any], pitch: NDArray[Any], shape: Iterable[int]) -> Any:
    """A grid with no data. Its points go along x first."""
    image = vtk_module("vtkCommonDataModel").vtkImageData()
    image.SetOrigin([*low, 0][:3])
    image.SetSpacing([*pitch, 1][:3])
    image.SetDimensions([*shape, 1][:3])
    return image


def writer_of(kind: str) -> Any:
    if kind == "obj":
        return vtk_module("vtkIOGeometry").vtkOBJWriter()
    if kind in ("ply", "stl"):
        writer = (
            vtk_module("vtkIOPLY").vtkPLYWriter()
            if kind == "ply"
            else vtk_module("vtkIOGeometry").vtkSTLWriter()
        )
        writer.SetFileTypeToBinary()
        return writer
    writer = vtk_module("vtkIOXML").vtkXMLDataSetWriter()
    writer.SetDataModeToBinary()  # Some builds of ParaView 5.11 cannot read appended data.
    return writer


def write_file(data: Any, path: Path, kind: str) -> None:
    if kind in ("obj", "ply", "stl") and data.GetPoints() is None:
        # Their writers take a mesh with no triangles, but not one that lacks a list of points.
        data.SetPoints(vtk_module("vtkCommonCore").vtkPoints())
    writer = writer_of(kind)
    writer.SetInputData(data)
    writer.SetFileName(str(path))
    if not writer.Write():
        raise RunError(f"cannot write '{path}'.")


def write_series(folder: Path, name: str, kind: str, frames: Iterable[tuple[float, Any]]) -> Path:
    """As NAME/00000.KIND and so on, with NAME.KIND.series to list them. A frame is VTK's data, or a table."""
    (folder / name).mkdir(exist_ok=True)
    files = []
    for number, (t, data) in enumerate(frames):
        file = f"{name}/{number:05}.{kind}"
        files.append({"name": file, "time": t})
        with replacing(folder / file, f".{kind}") as temporary:
            data.to_csv(temporary, index=False) if kind == "csv" else write_file(data, temporary, kind)
    series = folder / f"{name}.{kind}.series"
    with replacing(series) as temporary:
        temporary.write_text(json.dumps({"file-series-version": "1.0", "files": files}, indent=1))
    return series
