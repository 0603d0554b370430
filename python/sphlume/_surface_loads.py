"""What a `Loads` element has written."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ._arrays import parse_table, read_vtk_xml
from ._columns import table_of
from ._series import FileSeries
from .conversions import optional_import

if TYPE_CHECKING:
    import pyvista


@dataclass(frozen=True)
class SurfaceLoads:
    """The loads on a surface at one time."""

    t: float
    nodes: pd.DataFrame
    """The table of nodal forces, by `node`."""
    faces: pd.DataFrame
    """By `face`: its nodes as `corner.1`…, its centroid `r`, `normal`, `area`, `pressure` and `shear`."""
    path: Path
    _owner: object = field(repr=False)  # of a temporary folder

    def to_pyvista(self) -> "pyvista.PolyData":
        """The mesh, with `pressure` and `shear` on its faces and `force` on its vertices."""
        with optional_import():
            import pyvista

        return pyvista.PolyData(self.path)


def read_loads(path: Path, dims: int, owner: object) -> SurfaceLoads:
    mesh = read_vtk_xml(path)
    corners = mesh["Lines" if dims == 2 else "Polys"]["connectivity"].reshape(-1, dims)
    points = mesh["Points"]["Points"][corners]
    other_side = [0, 0, 1] if dims == 2 else (points[:, 2] - points[:, 0]) / 2
    outward = np.cross(points[:, 1] - points[:, 0], other_side)
    area = np.linalg.norm(outward, axis=1)
    faces = table_of(
        {f"corner.{k + 1}": corners[:, k] + 1 for k in range(dims)}
        | {"r": points.mean(axis=1), "normal": outward / np.maximum(area, 1e-300)[:, None], "area": area}
        | mesh["CellData"],
        dims,
    )
    nodes = pd.DataFrame(parse_table(path.with_suffix(".csv").read_bytes())).astype({"node": int})
    return SurfaceLoads(
        float(mesh["FieldData"]["TimeValue"][0]),
        nodes.drop(columns="t").set_index("node"),
        faces.set_index(pd.RangeIndex(1, len(faces) + 1, name="face")),
        path,
        owner,
    )


class LoadSeries(FileSeries[SurfaceLoads]):
    def _read(self, number: int) -> SurfaceLoads:
        return read_loads(self.paths[number], self._dims, self._owner)
