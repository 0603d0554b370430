"""One frame, in any of its formats, as a table."""

from pathlib import Path

import pandas as pd

from ._arrays import Arrays, read_hdf
from ._columns import table_of
from ._vtk import vtk_module


def read_vtu(path: Path) -> Arrays:
    path.stat()  # VTK would only print that it is missing.
    reader = vtk_module("vtkIOXML").vtkXMLUnstructuredGridReader()
    reader.SetFileName(str(path))
    reader.Update()
    grid, to_numpy = reader.GetOutput(), vtk_module("util.numpy_support").vtk_to_numpy
    arrays = map(grid.GetPointData().GetArray, range(grid.GetPointData().GetNumberOfArrays()))
    return {"r": to_numpy(grid.GetPoints().GetData())} | {
        array.GetName(): to_numpy(array) for array in arrays
    }


def read_frame(path: Path, dims: int) -> pd.DataFrame:
    if path.suffix == ".csv":
        # As text, since ids have 64 bits, and the numbers that pandas parses by itself may be a bit off.
        table = pd.read_csv(path, dtype=object)
        table.columns = [*(f"r.{axis}" for axis in "xyz"[:dims]), *table.columns[dims:]]
        table = table.astype(dict.fromkeys(table, float) | {"id": "uint64"})
    else:
        table = table_of(read_hdf(path) if path.suffix == ".hdf" else read_vtu(path), dims)
    return table.set_index("id")
