"""The free surface as a mesh: triangles in 3D, and lines in 2D."""

from typing import Any

import numpy as np
from scipy.ndimage import map_coordinates

from ._arrays import Array
from ._columns import vectors
from ._fractions import fractions_of, grid_of
from ._sampling import sample, wetness
from ._scene import Scene
from ._vtk import add_array, add_fields, image_of, vtk_module


def set_scalars(data: Any, values: Array) -> None:
    add_array(data, "scalars", values)
    data.GetPointData().SetActiveScalars("scalars")


def points_of(mesh: Any, dims: int) -> Array:
    if mesh.GetNumberOfPoints() == 0:
        return np.zeros((0, dims))
    return np.asarray(vtk_module("util.numpy_support").vtk_to_numpy(mesh.GetPoints().GetData())[:, :dims])


def contour_of(image: Any, values: Array, level: float) -> Any:
    set_scalars(image, values.ravel(order="F"))
    contour = vtk_module("vtkFiltersCore").vtkContourFilter()
    contour.SetInputData(image)
    contour.SetValue(0, level)
    contour.Update()
    return contour.GetOutput()


def surface_of(scene: Scene, wanted_pitch: float | None) -> Any:
    """Where the fluid fills half of the room that solids leave, with its fields there."""
    own = vectors(scene.fluid, "r")
    if not len(own):
        return vtk_module("vtkCommonDataModel").vtkPolyData()
    grid = grid_of(scene, wanted_pitch)
    fluid, solid = fractions_of(scene, grid)
    low, pitch, shape = grid.low, grid.pitch, fluid.shape
    wet = wetness(fluid, solid)
    # The fluid has no surface at the ends of a period either.
    for axis in np.flatnonzero(scene.setup["period"]):
        beyond = np.abs(
            low[axis] + pitch * grid.lines()[axis] - (own[:, axis].min() + own[:, axis].max()) / 2
        )
        np.moveaxis(solid, axis, 0)[beyond > scene.setup["period"][axis] / 2] = 1

    # VTK's contours have single precision, so they count from the grid's corner until the end.
    whole = contour_of(image_of(0 * low, np.full(len(shape), pitch), shape), wet, 0.5)
    places = points_of(whole, len(shape)).T / pitch
    set_scalars(whole, map_coordinates(solid, places, order=1, mode="nearest"))
    clip = vtk_module("vtkFiltersCore").vtkClipPolyData()
    clip.SetInputData(whole)
    clip.SetValue(0.5)
    clip.InsideOutOn()
    clip.Update()

    mesh = clip.GetOutput()
    mesh.GetPointData().RemoveArray("scalars")
    if mesh.GetNumberOfPoints() > 0:
        even = points_of(mesh, 3)
        placed = even + np.array([*low, 0][:3]) + pitch * grid.stretch(even / pitch)
        mesh.GetPoints().SetData(vtk_module("util.numpy_support").numpy_to_vtk(placed, deep=True))
    add_fields(mesh, sample(scene, points_of(mesh, len(shape)), 0).iloc[:, len(shape) : -1])
    return mesh
