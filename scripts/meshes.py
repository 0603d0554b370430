"""A sphere of triangles, and STL files."""

from pathlib import Path

import numpy as np

from results import Array

STL_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def sphere(halvings: int) -> Array:
    """The unit sphere, from an octahedron whose edges are halved so often."""
    triangles = np.array([np.diag([x, y, z]) for x in (-1.0, 1.0) for y in (-1, 1) for z in (-1, 1)])
    for _ in range(halvings):
        middles = triangles + np.roll(triangles, -1, axis=1)
        middles /= np.linalg.norm(middles, axis=2, keepdims=True)
        tips = [np.stack([triangles[:, k], middles[:, k], middles[:, k - 1]], axis=1) for k in range(3)]
        triangles = np.concatenate([middles, *tips])
    return triangles


def write_stl(path: Path, triangles: Array) -> None:
    records = np.zeros(len(triangles), STL_RECORD)
    records["corners"] = triangles
    path.write_bytes(bytes(80) + len(triangles).to_bytes(4, "little") + records.tobytes())


def read_stl(path: Path) -> Array:
    return np.frombuffer(path.read_bytes(), STL_RECORD, offset=84)["corners"].astype(float)


def volume_round_origin(triangles: Array) -> float:
    """Of a convex mesh, whichever way its triangles face."""
    return float(np.abs(np.linalg.det(triangles)).sum() / 6)
