"""The whole boundary of the fluid, as watertight triangles that face out."""

from typing import Any

import numpy as np

from ._arrays import Array
from ._fractions import Grid, fractions_of, grid_of
from ._sampling import sample, wetness
from ._scene import Scene
from ._surface import contour_of, points_of
from ._vtk import add_fields, image_of, vtk_module

# No node's value is nearer to the level than this, so no two vertices meet, even in single precision.
LEAST_MARGIN = 0.005


def depth_in_fluid(scene: Scene, grid: Grid) -> Array:
    """Values on the grid and on a rim round it, which are positive in the fluid and negative at the rim."""
    spacing, low, pitch = scene.setup["spacing"], grid.low, grid.pitch
    fluid, solid = fractions_of(scene, grid, sharpen=True)
    # The particles of a plate take up less room than they seem to, so fluid that is there counts.
    depth = np.maximum(fluid, np.minimum(wetness(fluid, solid), 1 - solid)) - 0.5
    for axis in np.flatnonzero(scene.setup["period"]):
        places = low[axis] + pitch * grid.lines()[axis] - scene.setup["domain"]["min"][axis]
        inside = np.minimum(places, scene.setup["period"][axis] - places) / (2 * max(pitch, spacing))
        depth = np.minimum(depth, np.expand_dims(inside, tuple({*range(depth.ndim)} - {axis})))
    depth[np.abs(depth) < LEAST_MARGIN] = LEAST_MARGIN
    return np.pad(depth, 1, constant_values=-0.5)


def boundary_of(scene: Scene, pitch: float | None) -> tuple[Array, Array]:
    """Vertices and triangles. In 2D it is that of a slab, one spacing thick."""
    if scene.fluid.empty:
        return np.zeros((0, 3)), np.zeros((0, 3), int)
    grid = grid_of(scene, pitch)
    low, depth = grid.low - grid.pitch, depth_in_fluid(scene, grid)
    if len(low) == 2:
        depth = np.stack([np.full_like(depth, -0.5), depth, depth, np.full_like(depth, -0.5)], axis=2)
    # In the grid's own numbers, which single precision holds wherever the case lies.
    mesh = contour_of(image_of(np.zeros(3), np.ones(3), depth.shape), depth, 0)
    nodes = points_of(mesh, 3).astype(float)
    to_numpy = vtk_module("util.numpy_support").vtk_to_numpy
    triangles = to_numpy(mesh.GetPolys().GetConnectivityArray()).reshape(-1, 3)
    if np.linalg.det(nodes[triangles]).sum() < 0:
        triangles = triangles[:, ::-1]
    vertices = np.append(low, 0)[:3] + grid.pitch * (nodes + grid.stretch(nodes - 1))
    if len(low) == 2:
        vertices[:, 2] = scene.setup["spacing"] * (np.clip(nodes[:, 2], 1, 2) - 1.5)
    return vertices, triangles


def closed_surface_of(scene: Scene, pitch: float | None, with_fields: bool) -> Any:
    vertices, triangles = boundary_of(scene, pitch)
    support, model = vtk_module("util.numpy_support"), vtk_module("vtkCommonDataModel")
    mesh, points, faces = model.vtkPolyData(), vtk_module("vtkCommonCore").vtkPoints(), model.vtkCellArray()
    points.SetData(support.numpy_to_vtk(vertices, deep=True))
    faces.SetData(3, support.numpy_to_vtkIdTypeArray(triangles.astype(np.int64).ravel(), deep=True))
    mesh.SetPoints(points)
    mesh.SetPolys(faces)
    if with_fields and len(vertices):
        dims = scene.setup["dims"]
        add_fields(mesh, sample(scene, vertices[:, :dims], 0).iloc[:, dims:-1])
    return mesh
