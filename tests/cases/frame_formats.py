"""The formats of frames, and what VTK makes of them."""

import json

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOHDF import vtkHDFReader
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

OUTPUTS = ['format="hdf"', 'compress="true"', 'format="vtu"', 'format="vtu" compress="true"', 'format="csv"']


def frame_path(results, name, number=-1):
    (series,) = results.folder.glob(f"{name}.*.series")
    return results.folder / json.loads(series.read_text())["files"][number]["name"]


def read_with_vtk(path):
    reader = vtkHDFReader() if path.suffix == ".hdf" else vtkXMLUnstructuredGridReader()
    errors = []
    reader.AddObserver("ErrorEvent", lambda *event: errors.append(event))
    reader.SetFileName(str(path))
    reader.Update()
    assert not errors
    grid = reader.GetOutput()
    assert grid.GetNumberOfCells() == grid.GetNumberOfPoints()
    data = grid.GetPointData()
    arrays = {data.GetArrayName(k): vtk_to_numpy(data.GetArray(k)) for k in range(data.GetNumberOfArrays())}
    return arrays | {"r": np.array([grid.GetPoint(k) for k in range(grid.GetNumberOfPoints())])}
