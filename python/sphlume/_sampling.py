"""The fluid's fields between its particles: at points, and on a grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from ._arrays import Array
from ._columns import vectors
from ._levels import affordable_pitch, coarser_share, finest_spacing
from ._scene import Film, Scene, bounds_of
from ._vtk import add_fields, image_of
from .errors import CaseError

SUPPORT = 2.5  # in spacings
# The default pitch gives up the finest levels to keep within the first of these.
USUAL_POINTS, MOST_POINTS = 10**6, 10**8
BATCH = 20_000


def with_images(points: Array, scene: Scene, reach: float) -> tuple[Array, Array]:
    """The points and their periodic images within `reach` of them, and the row that each comes from."""
    rows = np.arange(len(points))
    for axis, period in enumerate(scene.setup["period"]):
        if period > 0 and len(points):
            along, shift = points[:, axis], period * np.eye(points.shape[1])[axis]
            up, down = along + period < along.max() + reach, along - period > along.min() - reach
            points = np.concatenate([points, points[up] + shift, points[down] - shift])
            rows = np.concatenate([rows, rows[up], rows[down]])
    return points, rows


@dataclass
class Cloud:
    """Particles, with their periodic images."""

    points: Array
    rows: Array  # in the table that they come from
    levels: Array
    rooms: Array  # in cells of their own levels

    def where(self, chosen: Array) -> "Cloud":
        if chosen.all():
            return self
        return Cloud(self.points[chosen], self.rows[chosen], self.levels[chosen], self.rooms[chosen])

    def rooms_on(self, level: int) -> Array:
        """In cells of that level."""
        return np.asarray(self.rooms * 2.0 ** (self.points.shape[1] * (level - self.levels)))

    @cached_property
    def tree(self) -> KDTree:
        return KDTree(self.points)


def clouds_of(scene: Scene, solid_fills: tuple[str, ...], reach: float) -> tuple[Cloud, Cloud]:
    """The fluid and the solids, with images within so many of the case's spacings."""

    def cloud_of(particles: pd.DataFrame, rooms: Array) -> Cloud:
        points, rows = with_images(vectors(particles, "r"), scene, reach * scene.setup["spacing"])
        return Cloud(points, rows, scene.levels(particles)[rows], rooms[rows])

    solids = scene.of_fill(*solid_fills)
    return cloud_of(scene.fluid, scene.fluid_rooms), cloud_of(solids, np.ones(len(solids)))


def weights(points: Array, tree: KDTree, spacing: float) -> csr_array:
    """Wendland's kernel times a particle's volume, with a row for each point."""
    support = SUPPORT * spacing
    pairs = KDTree(points).sparse_distance_matrix(tree, support, output_type="ndarray")
    q = pairs["v"] / support
    peak = 7 / (np.pi * SUPPORT**2) if tree.m == 2 else 21 / (2 * np.pi * SUPPORT**3)
    return csr_array(
        (peak * (1 - q) ** 4 * (4 * q + 1), (pairs["i"], pairs["j"])), shape=(len(points), tree.n)
    )


def filled_by(cloud: Cloud, places: Array, level: int, spacing: float) -> Array:
    """How much of the room round each place, with the kernel of this level. The spacing is the case's."""
    near = weights(places, cloud.tree, spacing / 2**level)
    near.data *= cloud.rooms_on(level)[near.indices]
    return np.asarray(near.sum(axis=1))


def wetness(fluid: Array, solid: Array) -> Array:
    """The fluid's part of the room that solids leave."""
    return np.asarray(fluid / np.maximum(1 - solid, 0.1))


def shares_of(clouds: tuple[Cloud, Cloud], places: Array, spacing: float) -> Iterator[Array]:
    """The part that each level's kernel has in the mean at each place, from the coarsest on."""
    filled, taken = np.zeros(len(places)), np.zeros(len(places))
    for level in range(max(cloud.levels.max(initial=0) for cloud in clouds)):
        for own in (cloud.where(cloud.levels == level) for cloud in clouds):
            for batch in batches(taken < 1):
                filled[batch] += filled_by(own, places[batch], level, spacing)
        share = coarser_share(filled)
        yield share - taken
        taken = share
    yield 1 - taken


def batches(chosen: Array) -> list[Array]:
    rows = np.flatnonzero(chosen)
    return [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]


def sample(scene: Scene, points: ArrayLike, least_wetness: float = 0.5) -> pd.DataFrame:
    """Weighted means (Shepard 1968), and the column `fluid.fraction`."""
    dims, spacing = scene.setup["dims"], scene.setup["spacing"]
    places = np.atleast_2d(np.asarray(points, dtype=float))
    if places.ndim != 2 or places.shape[1] != dims or not np.isfinite(places).all():
        raise CaseError(f"each point must have {dims} finite coordinates, in a row of its own.")
    axes = [f"r.{axis}" for axis in "xyz"[:dims]]
    fields = scene.fluid.drop(columns=[*axes, "particle.set"])
    clouds, numbers = clouds_of(scene, ("shell", "rigid"), SUPPORT), fields.to_numpy(float)

    means, (total, walled) = np.zeros((len(places), fields.shape[1])), np.zeros((2, len(places)))
    for level, share in enumerate(shares_of(clouds, places, spacing)):
        fluid, solid = (cloud.where(cloud.levels >= level) for cloud in clouds)
        room = fluid.rooms_on(level)
        values = room[:, None] * numbers[fluid.rows]
        for batch in batches(share > 0):
            near = weights(places[batch], fluid.tree, spacing / 2**level)
            means[batch] += share[batch, None] * (near @ values)
            total[batch] += share[batch] * (near @ room)
            walled[batch] += share[batch] * filled_by(solid, places[batch], level, spacing)
    wet = wetness(total, walled)
    means /= np.where((wet >= least_wetness) & (total > 0), total, np.nan)[:, None]
    table = pd.DataFrame(np.column_stack([places, means, wet]), columns=[*axes, *fields, "fluid.fraction"])
    table.attrs["t"] = scene.t
    return table


def box_of(
    film: Film, low: list[float] | None, high: list[float] | None, planes: list[tuple[int, float]]
) -> Array:
    """The corners that are given, or else those of the whole scene, and flat along the axis of each plane."""
    dims, box = film.setup["dims"], bounds_of(film.survey(range(len(film.times))))
    for k, corner in enumerate((low, high)):
        if corner is not None and len(corner) != dims:
            raise CaseError(
                f"--min and --max take {dims} numbers, with commas between them and decimal points."
            )
        box[k] = corner or box[k]
    for axis, place in planes:
        if axis >= dims:
            raise CaseError("--plane: a case in 2D has no z. Leave the option out to get its whole plane.")
        box[:, axis] = place
    if not (np.isfinite(box).all() and (box[0] <= box[1]).all()):
        raise CaseError(
            f"The grid cannot reach from {box[0].tolist()} up to {box[1].tolist()}. Mend --min or --max."
        )
    return box


def sample_grid(
    film: Film, low: Array, high: Array, pitch: float | None, as_table: bool
) -> Iterator[tuple[float, Any]]:
    """Each frame on a grid that reaches from corner to corner, with about this pitch."""

    def counts_at(pitch: float) -> Array:
        return np.asarray(np.ceil((high - low) / pitch - 1e-9) + 1)

    pitch = pitch or affordable_pitch(
        finest_spacing(film.setup), film.setup["spacing"], lambda p: counts_at(p).prod() > USUAL_POINTS
    )
    counts = counts_at(pitch)
    if counts.prod() > MOST_POINTS:
        raise CaseError(f"This grid has {counts.prod():.3g} points. Give a larger --pitch, or a smaller box.")
    shape = counts.astype(int)
    lines = np.meshgrid(*map(np.linspace, low, high, shape), indexing="ij")
    points = np.column_stack([line.ravel(order="F") for line in lines])
    for number, t in enumerate(film.times):
        table = sample(film.scene(number), points)
        if as_table:
            yield t, table
        else:
            image = image_of(low, np.where(shape > 1, (high - low) / np.maximum(shape - 1, 1), pitch), shape)
            add_fields(image, table.iloc[:, len(shape) :])
            yield t, image
