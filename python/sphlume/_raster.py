"""Particles as pixels. Plotting them one by one would take too long for millions."""

import numpy as np
from scipy.ndimage import gaussian_filter

from ._scene import Array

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

    def draw(self, points: Array, colours: Array, glass: Array) -> Array:
        """The rows go upwards. The particles of `glass` only darken what is behind them."""
        seen = self.project(points)
        nearest = self._nearest(seen)
        image = np.append(colours, [[1, 1, 1]], axis=0).astype(np.float32)[nearest]
        if self.is_flat:
            return np.asarray(image)
        depth = np.append(seen[:, 2], -np.inf)[nearest]
        image *= self._light(depth)[..., None]
        return self._behind_glass(image, depth, self.project(glass))

    def _pixels(self, seen: Array) -> tuple[Array, Array]:
        """The rows of those points that are in view, and their pixels."""
        pixels = (seen[:, :2] - self.low) * self.scale
        (rows,) = np.nonzero(((pixels >= 0) & (pixels < (self.width, self.height))).all(axis=1))
        return rows, pixels[rows].astype(int)

    def _nearest(self, seen: Array) -> Array:
        """For each pixel, the row of the nearest point whose disc covers it, or -1."""
        rows, pixels = self._pixels(seen)
        order = np.argsort(seen[rows, 2], kind="stable")
        radius = min(0.72 * self.cell, 40) + 0.75
        reach = int(radius)
        wide = self.width + 2 * reach
        down, across = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        centres = (pixels[order, 1] + reach) * wide + pixels[order, 0] + reach
        ranks = np.full(wide * (self.height + 2 * reach), -1)
        distances = np.hypot(down, across)
        # In 2D a pixel goes to the particle whose centre is nearest, as the last to be drawn there.
        for k in np.argsort(-distances, axis=None):
            if distances.flat[k] <= radius:
                covered = centres + down.flat[k] * wide + across.flat[k]
                rank = np.arange(len(centres))
                ranks[covered] = rank if self.is_flat else np.maximum(ranks[covered], rank)
        ranks = ranks.reshape(-1, wide)[reach : reach + self.height, reach : reach + self.width]
        return np.asarray(np.append(rows[order], -1)[ranks])

    def _light(self, depth: Array) -> Array:
        covered = np.isfinite(depth)
        blur = max(0.8 * self.cell, 1)
        smooth = gaussian_filter(np.where(covered, depth, 0), blur) / np.maximum(
            gaussian_filter(1.0 * covered, blur), 1e-6
        )
        up, right = np.gradient(smooth * self.scale)
        facing = (0.35 * right - 0.7 * up + 0.6) / np.sqrt(right**2 + up**2 + 1)
        return np.where(covered, 0.62 + 0.45 * facing.clip(0, 1), 1)

    def _behind_glass(self, image: Array, depth: Array, glass: Array) -> Array:
        rows, pixels = self._pixels(glass)
        places = pixels[:, 1] * self.width + pixels[:, 0]
        in_front = places[glass[rows, 2] > depth.ravel()[places]]
        counts = np.bincount(in_front, minlength=depth.size).reshape(depth.shape)
        layers = gaussian_filter(counts * self.cell**2, max(0.7 * self.cell, 1.5))
        opacity = 1 - np.exp(-0.028 * layers[..., None])
        return np.asarray((image * (1 - opacity) + GLASS_GREY * opacity).clip(0, 1))
