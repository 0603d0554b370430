"""How much of the room fluid and solids fill, on a grid that is finer across the finer levels."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.ndimage import gaussian_filter

from ._arrays import Array
from ._columns import vectors
from ._levels import affordable_pitch, coarser_share
from ._sampling import Cloud, clouds_of
from ._scene import SOLIDS, Scene
from .errors import CaseError

# In spacings. The blur hides the lattice, and keeps a sheet that is one particle thick.
BLUR, MARGIN = 0.55, 3
# The default pitch gives up the finest levels to keep within the first of these.
USUAL_CELLS, MOST_CELLS = 3 * 10**7, 5 * 10**8


@dataclass
class Patch:
    """An even grid round the fluid of a level and of all finer ones. It counts in pitches of the whole."""

    first: Array
    stride: int
    shape: Array

    def line(self, axis: int) -> Array:
        return np.asarray(self.first[axis] + self.stride * np.arange(self.shape[axis]))


class Grid:
    """It has every line of every patch, so one contour runs through all levels with no crack."""

    def __init__(self, scene: Scene, pitch: float) -> None:
        self.pitch, self.spacing = pitch, scene.setup["spacing"]
        points, levels = vectors(scene.fluid, "r"), scene.levels(scene.fluid)
        self.low = points.min(axis=0) - MARGIN * self.spacing
        finest = max(self.spacing / 2 ** levels.max(), 2 * pitch)
        self.patches = []
        for level in range(levels.max() + 1):
            own, spacing = points[levels >= level], self.spacing / 2**level
            stride = 2 ** max(int(np.log2(spacing / finest) + 1e-6), 0)
            first = (own.min(axis=0) - MARGIN * spacing - self.low) // (stride * pitch)
            last = (own.max(axis=0) + MARGIN * spacing - self.low) // (stride * pitch) + 1
            self.patches.append(Patch(first * stride, stride, last - first + 1))

    @property
    def cells(self) -> float:
        counts = self.patches[0].shape.copy()
        for coarser, patch in zip(self.patches, self.patches[1:], strict=False):
            counts += patch.shape * (1 - patch.stride / coarser.stride)
        return float(counts.prod())

    def has_finer(self, level: int) -> bool:
        return level + 1 < len(self.patches)

    def lines(self, levels: int | None = None) -> list[Array]:
        """Along each axis, in pitches from the corner: those of so many levels, or of all."""
        axes = range(len(self.low))
        return [np.unique(np.concatenate([patch.line(k) for patch in self.patches[:levels]])) for k in axes]

    def stretch(self, nodes: Array) -> Array:
        """What takes these rows from the numbers of nodes to pitches. It is 0 on an even grid."""
        shifts = np.zeros(nodes.shape)
        for axis, line in enumerate(self.lines()):
            numbers = np.arange(len(line))
            shifts[:, axis] = np.interp(nodes[:, axis], numbers, line - numbers)
        return shifts


def grid_of(scene: Scene, pitch: float | None) -> Grid:
    half = scene.setup["spacing"] / 2
    finest = half / 2 ** scene.levels(scene.fluid).max()
    grid = Grid(scene, pitch or affordable_pitch(finest, half, lambda p: Grid(scene, p).cells > USUAL_CELLS))
    if grid.cells > MOST_CELLS:
        raise CaseError(
            f"At t = {scene.t:.4g} s the surface needs {grid.cells:.3g} cells. Give a larger --pitch."
        )
    return grid


def fraction(cloud: Cloud, grid: Grid, level: int) -> Array:
    """How much of the room round each node of a level's patch these particles fill, with its blur."""
    patch = grid.patches[level]
    spacing, pitch, shape = grid.spacing / 2**level, grid.pitch * patch.stride, patch.shape.astype(int)
    places = (cloud.points - grid.low) / pitch - patch.first / patch.stride
    is_on_grid = ((places >= 0) & (places < shape - 1)).all(axis=1)
    places, room = places[is_on_grid], cloud.rooms_on(level)[is_on_grid]
    cells = places.astype(int)
    nodes = np.zeros(shape, np.float32)
    for corner in product((0, 1), repeat=len(shape)):
        np.add.at(nodes, tuple((cells + corner).T), room * np.abs(places - cells - 1 + corner).prod(axis=1))
    return np.asarray(gaussian_filter(nodes, BLUR * spacing / pitch) * float(spacing / pitch) ** len(shape))


def halved(cloud: Cloud, grid: Grid, level: int) -> Cloud:
    """With the particles of this level cut in two along each axis, so that they meet finer ones evenly."""
    dims, is_cut = len(grid.low), cloud.levels == level
    offsets = np.array(list(product((-0.25, 0.25), repeat=dims))) * grid.spacing / 2**level
    rows = np.append(np.flatnonzero(is_cut).repeat(len(offsets)), np.flatnonzero(~is_cut))
    points = np.append(
        (cloud.points[is_cut, None] + offsets).reshape(-1, dims), cloud.points[~is_cut], axis=0
    )
    return Cloud(points, cloud.rows[rows], (cloud.levels + is_cut)[rows], cloud.rooms[rows])


def sharpened(fraction: Array, grid: Grid, level: int) -> Array:
    """Tukey's twicing. The blur is left with no second moment, so it shrinks no drop and fills no corner."""
    width = np.hypot(BLUR, 0.25 * grid.has_finer(level)) * grid.spacing / 2**level
    # Sharing a particle among the nodes round it has blurred it too, and so has halving it.
    blur = np.hypot(width / (grid.pitch * grid.patches[level].stride), 6**-0.5)
    return np.asarray(2 * fraction - gaussian_filter(fraction, blur))


def interpolated(values: Array, lines: list[Array], new_lines: list[Array]) -> Array:
    for axis, (old, new) in enumerate(zip(lines, new_lines, strict=True)):
        places = np.interp(new, old, np.arange(len(old)))
        below = np.minimum(places.astype(int), len(old) - 2)
        part = np.expand_dims((places - below).astype(np.float32), tuple({*range(values.ndim)} - {axis}))
        values = values.take(below, axis) * (1 - part) + values.take(below + 1, axis) * part
    return values


def fractions_of(scene: Scene, grid: Grid, sharpen: bool = False) -> list[Array]:
    """Of fluid and of solid. Each level takes over from the coarser ones where they have no particles."""
    clouds = clouds_of(scene, SOLIDS, MARGIN)

    def on_patch(level: int) -> list[Array]:
        own = [cloud.where(cloud.levels >= level) for cloud in clouds]
        if grid.has_finer(level):
            own = [halved(cloud, grid, level) for cloud in own]
        found = [fraction(cloud, grid, level) for cloud in own]
        return [sharpened(values, grid, level) for values in found] if sharpen else found

    wholes = on_patch(0)
    coarser = np.zeros(wholes[0].shape, np.float32)
    box: tuple[slice, ...] = ()
    for level, patch in enumerate(grid.patches[1:], 1):
        for cloud in clouds:
            coarser[box] += fraction(cloud.where(cloud.levels == level - 1), grid, level - 1)
        before, lines = grid.lines(level), grid.lines(level + 1)
        coarser, *wholes = (interpolated(values, before, lines) for values in (coarser, *wholes))
        starts = map(np.searchsorted, lines, patch.first)
        box = tuple(slice(k, k + int(count)) for k, count in zip(starts, patch.shape, strict=True))
        share = coarser_share(coarser[box])
        for whole, own in zip(wholes, on_patch(level), strict=True):
            whole[box] = share * whole[box] + (1 - share) * own
    return wholes
