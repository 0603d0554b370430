"""Particles as pixels. Plotting them one by one would take too long for millions."""

import numpy as np
from scipy.ndimage import gaussian_filter

from ._arrays import Array

GLASS_GREY = np.array([0.42, 0.45, 0.5])


class Camera:
    """Looks at the plane in 2D, and in 3D from the front, a little from the right and from above."""

    def __init__(self, corners: Array, spacing: float, most: tuple[int, int]) -> None:
        self.is_flat = corners.shape[1] == 2
        around, above = np.radians(25), np.radians(24)
        right = [np.cos(around), np.sin(around), 0]
        near = [np.sin(around) * np.cos(above), -np.cos(around) * np.cos(above), np.sin(above)]
        self.axes = np.eye(3)[:, :2] if self.is_flat else np.array([right, np.cross(near, right), near])
        seen = self.project(corners)[:, :2]
        margin = 0.03 * np.ptp(seen, axis=0).max() + spacing
        self.low, sides = seen.min(axis=0) - margin, np.ptp(seen, axis=0) + 2 * margin
        self.scale = float((most / sides).min())
        self.width, self.height = np.ceil(sides * self.scale).astype(int)
        self.cell = spacing * self.scale

    @property
    def extent(self) -> tuple[float, float, float, float]:
        (left, bottom), scale = self.low, self.scale
        return left, left + self.width / scale, bottom, bottom + self.height / scale

    def project(self, points: Array) -> Array:
        """To the right, up, and towards the eye."""
        return np.asarray(points @ self.axes.T)

    def draw(self, points: Array, levels: Array, colours: Array, glass: Array, glass_levels: Array) -> Array:
        """The rows go upwards. The particles of `glass` only darken what is behind them."""
        seen = self.project(points)
        nearest = self._nearest(seen, levels)
        image = np.append(colours, [[1, 1, 1]], axis=0).astype(np.float32)[nearest]
        if self.is_flat:
            return np.asarray(image)
        depth, shown = np.append(seen[:, 2], -np.inf)[nearest], np.append(levels, -1)[nearest]
        for level in np.unique(levels):
            image[shown == level] *= self._light(depth, self.cell / 2**level)[shown == level, None]
        return self._behind_glass(image, depth, self.project(glass), glass_levels)

    def _pixels(self, seen: Array) -> tuple[Array, Array]:
        """The rows of those points that are in view, and their pixels."""
        pixels = (seen[:, :2] - self.low) * self.scale
        (rows,) = np.nonzero(((pixels >= 0) & (pixels < (self.width, self.height))).all(axis=1))
        return rows, pixels[rows].astype(int)

    def _nearest(self, seen: Array, levels: Array) -> Array:
        """For each pixel, the row of the nearest point whose disc covers it, or -1."""
        rows, pixels = self._pixels(seen)
        order = np.argsort(seen[rows, 2], kind="stable")
        halvings = 2 ** np.arange(levels.max(initial=0) + 1)
        radii = np.minimum(0.72 * self.cell / halvings, 40) + 0.75
        reach = int(radii[0])
        wide = self.width + 2 * reach
        down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        centres = (pixels[order, 1] + reach) * wide + pixels[order, 0] + reach
        ranks = np.full(wide * (self.height + 2 * reach), -1)
        distances = np.hypot(down, across)
        of_level = [np.flatnonzero(levels[rows[order]] == level) for level in range(len(radii))]
        # In 2D a pixel goes to the particle whose centre is fewest spacings away, as the last drawn there.
        for stamp in np.argsort(-np.multiply.outer(halvings, distances), axis=None):
            level, k = divmod(stamp, distances.size)
            if distances.flat[k] <= radii[level]:
                rank = of_level[level]
                covered = centres[rank] + down.flat[k] * wide + across.flat[k]
                ranks[covered] = rank if self.is_flat else np.maximum(ranks[covered], rank)
        ranks = ranks.reshape(-1, wide)[reach : reach + self.height, reach : reach + self.width]
        return np.asarray(np.append(rows[order], -1)[ranks])

    def _light(self, depth: Array, cell: float) -> Array:
        covered = np.isfinite(depth)
        blur = max(0.8 * cell, 1)
        smooth = gaussian_filter(np.where(covered, depth, 0), blur) / np.maximum(
            gaussian_filter(1.0 * covered, blur), 1e-6
        )
        up, right = np.gradient(smooth * self.scale)
        facing = (0.35 * right - 0.7 * up + 0.6) / np.sqrt(right**2 + up**2 + 1)
        return np.where(covered, 0.62 + 0.45 * facing.clip(0, 1), 1)

    def _behind_glass(self, image: Array, depth: Array, glass: Array, levels: Array) -> Array:
        rows, pixels = self._pixels(glass)
        places = pixels[:, 1] * self.width + pixels[:, 0]
        is_in_front, layers = glass[rows, 2] > depth.ravel()[places], np.zeros(depth.shape)
        for level in np.unique(levels):
            own, cell = places[is_in_front & (levels[rows] == level)], self.cell / 2**level
            counts = np.bincount(own, minlength=depth.size).reshape(depth.shape)
            layers += gaussian_filter(counts * cell**2, max(0.7 * cell, 1.5))
        opacity = 1 - np.exp(-0.028 * layers[..., None])
        return np.asarray((image * (1 - opacity) + GLASS_GREY * opacity).clip(0, 1))
