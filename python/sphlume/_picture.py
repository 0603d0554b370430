"""Draws frames of a run, all with one view and one scale of colours."""

import io
import os
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from ._arrays import Array
from ._columns import vectors
from ._files import replacing
from ._raster import Camera
from ._scene import Film, Scene, bounds_of
from ._units import field_units
from .errors import CaseError

# A name is text, and not TeX.
STYLE: Any = {"text.parse_math": False, "text.usetex": False, "font.size": 9, "svg.fonttype": "none"}
WATER = LinearSegmentedColormap.from_list("water", ["#0b4f9e", "#2a9bd8", "#8fe0e0", "#ffe680", "#f07820"])
SOLID_COLOURS = {
    "zone": (0.55, 0.5, 0.42),
    "rigid": (0.72, 0.52, 0.3),
    "shell": (0.62, 0.64, 0.68),
    "face": (0.78, 0.84, 0.88),
}
PALE_WATER = (0.82, 0.9, 0.96)
PROBE_COLOUR = "#d0103a"
DPI = 100


def values_of(particles: pd.DataFrame, field: str) -> Array:
    """A column, or the length of a vector."""
    if field in particles:
        return np.asarray(particles[field], dtype=float)
    vector = "u" if field == "speed" else field
    if f"{vector}.x" in particles:
        return np.asarray(np.linalg.norm(vectors(particles, vector), axis=1))
    names = ["speed"] * ("u.x" in particles) + list(particles)
    raise CaseError(f"The frames have no field '{field}'. Choose from: {', '.join(names)}.")


def usual_field(scenes: Sequence[Scene], rates: set[str]) -> str:
    """The first of these that varies: the fluid, a field of the case's own, the speed, the pressure."""
    if scenes[0].nodes and not any(len(scene.fluid) for scene in scenes):
        return "von_mises" if "von_mises" in pd.concat(scenes[0].nodes) else "speed"
    columns: list[str] = list(scenes[0].fluid)
    own = [name for name in columns if "." not in name and name not in field_units(3)]
    built_in = [name for name, column in (("speed", "u.x"), ("p", "p")) if column in columns]
    for name in ["particle.set", *(name for name in own if name not in rates), *built_in]:
        if len(np.unique(np.concatenate([values_of(scene.fluid, name) for scene in scenes]))) > 1:
            return name
    return "particle.set"


def is_of_nodes(field: str, scenes: Sequence[Scene]) -> bool:
    """Whether it colours the solids that bend: if there is no fluid, or that lacks it."""
    if not scenes[0].nodes:
        return False
    names = {field, f"{field}.x"}
    is_theirs_alone = names & set(pd.concat(scenes[0].nodes)) and not names & set(scenes[0].fluid)
    return bool(is_theirs_alone) or not any(len(scene.fluid) for scene in scenes)


def solid_colours(scenes: Sequence[Scene], bounds: Array) -> dict[str, tuple[float, ...] | None]:
    """In 3D an opening has none, and is like glass; so is a wall round much of the fluid or the view."""

    def hides(name: str, scene: Scene) -> bool:
        wall, fluid = vectors(scene.sets[name], "r"), vectors(scene.fluid, "r")
        if fills[name] == "zone":
            return True
        if len(bounds[0]) == 2 or not len(wall):
            return False
        if fills[name] != "shell":
            return bool(fills[name] != "rigid")
        is_inside = ((fluid > wall.min(axis=0)) & (fluid < wall.max(axis=0))).all(axis=1)
        volumes = 0.125 ** scene.levels(scene.fluid)
        return bool(volumes @ is_inside > volumes.sum() / 4 or np.ptp(wall[:, 0]) > np.ptp(bounds[:, 0]) / 2)

    fills = {entry["name"]: entry["fill"] for entry in scenes[0].setup["sets"]}
    return {
        name: None if any(hides(name, scene) for scene in scenes) else SOLID_COLOURS[fill]
        for name, fill in fills.items()
        if fill in SOLID_COLOURS
    }


class Painter:
    def __init__(self, film: Film, numbers: Sequence[int], field: str | None) -> None:
        """It is fitted to the frames of these numbers."""
        self.film = film
        scenes = film.survey(numbers)
        self.field = field or usual_field(scenes, film.rates)
        self.bounds = bounds_of(scenes)
        self.camera = Camera(np.array(list(product(*self.bounds.T))), film.setup["spacing"], (860, 520))
        self.solids = solid_colours(scenes, self.bounds)
        self.is_of_nodes = is_of_nodes(self.field, scenes)
        values = np.concatenate([values_of(self._coloured(scene), self.field) for scene in scenes])
        values = values[np.isfinite(values)]
        low, high = np.quantile(values, [0.002, 0.998]) if len(values) else (0, 0)
        if low == high or self.field == "particle.set":
            low, high = (values.min(), values.max()) if len(values) else (0, 0)
        self.colours = ScalarMappable(
            Normalize(0 if self.field == "speed" else low, high if high > low else low + 1), WATER
        )
        with matplotlib.rc_context(STYLE):
            self._lay_out()

    def paint(self, number: int, kind: str) -> bytes:
        """The content of a file of this kind, such as `png`."""
        scene = self.film.scene(number)
        coloured = self._coloured(scene)
        opaque, colours = [coloured], [self.colours.to_rgba(values_of(coloured, self.field))[:, :3]]
        glass = [coloured.iloc[:0]]
        plain = [
            (scene.sets[name], colour)
            for name, colour in self.solids.items()
            if not (self.is_of_nodes and name in scene.nodes)
        ]
        if self.is_of_nodes:
            plain.append((scene.fluid, PALE_WATER if self.camera.is_flat else None))
        for table, colour in plain:
            (opaque if colour else glass).append(table)
            colours += [np.tile(colour, (len(opaque[-1]), 1))] if colour else []

        def joined(tables: list[pd.DataFrame]) -> tuple[Array, Array]:
            points = np.concatenate([vectors(table, "r") for table in tables])
            return points, np.concatenate([scene.levels(table) for table in tables])

        image = self.camera.draw(*joined(opaque), np.concatenate(colours), *joined(glass))
        self.image.set_data(image.clip(0, 1))
        content = io.BytesIO()
        with matplotlib.rc_context(STYLE):
            self.axes.set_title(
                f"t = {scene.t:.3f} s" if self.film.times[-1] > 0.1 else f"t = {scene.t:.4g} s", loc="left"
            )
            marks = [artist for probe in self.film.probes(scene) for artist in self._mark(*probe)]
            self.figure.savefig(content, format=kind, dpi=DPI)
        for artist in marks:
            artist.remove()
        return content.getvalue()

    def _coloured(self, scene: Scene) -> pd.DataFrame:
        return pd.concat(scene.nodes.values()) if self.is_of_nodes else scene.fluid

    def _lay_out(self) -> None:
        """In pixels, so that the image is not scaled."""
        camera, (left, bottom, right, top) = self.camera, (64, 44, 100, 28)
        tall = max(camera.height, 120)
        size = np.array([left + camera.width + right, bottom + tall + top] * 2)
        self.figure = Figure(tuple(size[:2] / DPI), dpi=DPI)
        self.axes = self.figure.add_axes(tuple((left, bottom, camera.width, camera.height) / size))
        self.image = self.axes.imshow(
            np.ones((1, 1, 3)), extent=camera.extent, origin="lower", interpolation="nearest"
        )
        self.axes.set_autoscale_on(False)
        self.axes.ticklabel_format(useOffset=False, scilimits=(-5, 8))
        if camera.is_flat:
            self.axes.set(xlabel="x (m)", ylabel="y (m)")
        else:
            self._draw_box()
        if self.field != "particle.set":
            bar = self.figure.add_axes(tuple((left + camera.width + 16, bottom, 12, tall) / size))
            unit = field_units(self.film.setup["dims"]).get(self.field.partition(".")[0])
            self.figure.colorbar(self.colours, bar, label=f"{self.field} ({unit})" if unit else self.field)

    def _draw_box(self) -> None:
        """The three edges at the bottom left, with their lengths."""
        self.axes.set_axis_off()
        low, high = self.bounds
        edges = {"x": (low, 0), "y": (np.array([high[0], low[1], low[2]]), 1), "z": (low, 2)}
        for name, (start, axis) in edges.items():
            ends = self.camera.project(np.array([start, start + np.eye(3)[axis] * (high - low)]))[:, :2]
            self.axes.plot(*ends.T, color="0.45", linewidth=0.8)
            angle = np.arctan2(*(ends[1] - ends[0])[::-1])
            outwards = np.array([np.sin(angle), -np.cos(angle)]) * (-9 if name == "z" else 9)
            style_of_ends = ".0f" if max(abs(low[axis]), abs(high[axis])) >= 100 else ".3g"
            text = f"{name} from {low[axis]:{style_of_ends}} to {high[axis]:{style_of_ends}} m"
            style = {"ha": "center", "va": "center", "rotation": np.degrees(angle), "color": "0.3"}
            self.axes.annotate(text, ends.mean(axis=0), outwards, textcoords="offset points", **style)

    def _mark(self, name: str, at: Array, along: Array | None) -> list[Any]:
        """A gauge is a line, and any other probe a dot."""
        ends = [at] if along is None else [at, at + along * 0.92 * (self.bounds[1, -1] - at[-1])]
        seen = self.camera.project(np.array(ends))[:, :2]
        style: Any = (
            {"marker": "o", "markeredgecolor": "white"}
            if along is None
            else {"linestyle": "--", "linewidth": 1}
        )
        label = self.axes.annotate(name, seen[-1], (5, 4), textcoords="offset points", color=PROBE_COLOUR)
        label.set_path_effects([withStroke(linewidth=2.5, foreground="white")])
        return [*self.axes.plot(*seen.T, color=PROBE_COLOUR, **style), label]


class Picture:
    """One frame, drawn. A notebook shows it."""

    def __init__(self, film: Film, t: float | None, field: str | None) -> None:
        self._number = film.number_at(t)
        self._painter = Painter(film, [self._number], field)

    def save(self, path: str | os.PathLike[str]) -> None:
        path = Path(path)
        kind = path.suffix[1:].lower()
        if kind not in ("png", "jpg", "webp", "svg", "pdf"):
            raise CaseError(f"{path}: a picture's name must end in .png, .jpg, .webp, .svg or .pdf.")
        with replacing(path) as temporary:
            temporary.write_bytes(self._painter.paint(self._number, kind))

    def __repr__(self) -> str:
        return f"<Picture of {self._painter.field} at t = {self._painter.film.times[self._number]:g} s>"

    def _repr_png_(self) -> bytes:
        return self._painter.paint(self._number, "png")
