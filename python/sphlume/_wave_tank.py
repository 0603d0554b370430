"""What the report needs to know of a wave tank: its makers, its gauges, and the water between them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
from scipy.sparse.csgraph import connected_components

from ._arrays import Array
from ._columns import vectors
from ._levels import finest_spacing
from ._scene import FLUIDS, Film, Scene
from .analysis import wavenumber
from .errors import CaseError
from .results import Results

# In spacings: the radius of a column of water that is sounded, and how far a level floor may vary.
SOUNDING, UNEVENNESS = 1.5, 0.75
# Gauges are near within the first of these numbers of wavelengths that makes any group. Waves fade as they
# go, so a stray gauge would spoil a compact group.
NEAR = (0.5, 1)
# The kinds of waves that make no sea state.
SINGLE_EVENTS = ("solitary", "focused")


class WaveTank:
    def __init__(self, results: Results) -> None:
        self._results, setup = results, results.setup
        path = results.folder / "case.xml"
        case = ElementTree.parse(path).getroot() if path.exists() else ElementTree.Element("Case")
        self._makers = [maker for maker in case.iter("Waves") if maker.get("kind") not in SINGLE_EVENTS]
        has_paddle = case.find(".//Motion") is not None and case.find(".//Absorber") is not None
        self.has_waves = bool(self._makers) or has_paddle
        self.spacing = float(setup["spacing"])
        self.g = float(np.linalg.norm(setup["gravity"]))
        levels = [probe for probe in setup["probes"] if probe["kind"] == "Level"]
        self.gauges: list[str] = [probe["name"] for probe in levels]
        # Of the gauges that stand still, without the last axis.
        self.places = {probe["name"]: np.array(probe["at"][:-1]) for probe in levels if "with" not in probe}

    @cached_property
    def heading(self) -> "Array | None":
        """The unit vector along which all the makers send their waves, if it is written as no formula."""
        texts = {maker.get("direction", "x").strip() for maker in self._makers}
        if len(texts) != 1:
            return None
        text, dims = texts.pop(), self._results.dims
        axes = {"x": "1, 0", "+x": "1, 0", "-x": "-1, 0", "y": "0, 1", "+y": "0, 1", "-y": "0, -1"}
        try:
            vector = np.array(axes.get(text, text).split(",")[: dims - 1], float)
        except ValueError:
            return None
        return np.asarray(vector / np.linalg.norm(vector))

    @cached_property
    def _start(self) -> Scene | None:
        try:
            return Film(self._results).first
        except CaseError:  # The run has no frames.
            return None

    @cached_property
    def _water(self) -> tuple[Array, Array]:
        """The places and spacings of its particles at the start. With several fluids there are none."""
        if sum(entry["fill"] in FLUIDS for entry in self._results.setup["sets"]) == 1 and self._start:
            return vectors(self._start.fluid, "r"), self._start.spacings(self._start.fluid)
        return np.empty((0, self._results.dims)), np.empty(0)

    def spacing_at(self, name: str) -> float:
        """That of a body, or of the surface at a gauge, at the start. The finest, if it cannot be told."""
        finest = finest_spacing(self._results.setup)
        if finest == self.spacing or not (start := self._start):
            return finest
        if name not in self.gauges:
            return float(start.spacings(start.sets[name]).min(initial=self.spacing))
        at = next(probe["at"] for probe in self._results.setup["probes"] if probe["name"] == name)
        points, spacings = self._water
        is_near = np.linalg.norm(points[:, :-1] - at[:-1], axis=1) < spacings
        return float(spacings[is_near][points[is_near, -1].argmax()]) if is_near.any() else finest

    def depth_between(self, one: str, other: str) -> float | None:
        """None unless the floor is level from one gauge to the other, and nothing stands or floats there."""
        ends, reach = np.array([self.places[one], self.places[other]]), SOUNDING * self.spacing
        points, spacings = self._water
        plan = points[:, :-1]
        (near,) = np.nonzero(
            ((plan > ends.min(axis=0) - reach) & (plan < ends.max(axis=0) + reach)).all(axis=1)
        )
        near = near[np.argsort(points[near, -1])]
        plan, spacings, step = plan[near], spacings[near], spacings[near].min(initial=self.spacing)
        soundings = []
        for point in np.linspace(ends[0], ends[1], 2 + int(np.linalg.norm(ends[1] - ends[0]) / step)):
            is_sounded = np.linalg.norm(plan - point, axis=1) < SOUNDING * spacings
            heights, sizes = points[near[is_sounded], -1], spacings[is_sounded]
            if len(heights) < 2 or (np.diff(heights) > SOUNDING * np.maximum(sizes[1:], sizes[:-1])).any():
                return None
            soundings.append((heights[0] - sizes[0] / 2, heights[-1] + sizes[-1] / 2))
        if np.ptp(soundings, axis=0).max() > UNEVENNESS * self.spacing:
            return None
        floor, surface = np.mean(soundings, axis=0)
        return float(surface - floor)

    def arrays(self, gauges: Sequence[str], period: float) -> list[tuple[list[str], float]]:
        """The groups of three or more gauges that are near each other on a level floor, with its depth."""
        names = [name for name in gauges if name in self.places]
        if len(names) < 3:
            return []
        deep_wavelength = self.g * period**2 / (2 * np.pi)
        depths, wavelengths_apart = np.zeros((len(names),) * 2), np.full((len(names),) * 2, np.inf)
        for (i, one), (j, other) in combinations(enumerate(names), 2):
            distance = np.linalg.norm(self.places[one] - self.places[other])
            if distance <= deep_wavelength and (depth := self.depth_between(one, other)):
                depths[i, j] = depth
                wavelengths_apart[i, j] = distance * wavenumber(1 / period, depth, self.g) / (2 * np.pi)
        for reach in NEAR:
            count, labels = connected_components(wavelengths_apart <= reach, directed=False)
            groups = [np.flatnonzero(labels == label) for label in range(count)]
            if groups := [group for group in groups if len(group) >= 3]:
                break
        return [([names[k] for k in group], float(depths[np.ix_(group, group)].max())) for group in groups]

    def lines(self, gauges: Sequence[str]) -> list[dict[str, float]]:
        """Those of three or more of these gauges along the waves, with the distance of each, in order."""
        if (heading := self.heading) is None:
            return []
        lines: list[dict[str, float]] = []
        for name in sorted(gauges, key=lambda name: float(self.places[name] @ heading)):
            for line in lines:
                offset = self.places[name] - self.places[next(iter(line))]
                if np.linalg.norm(offset - (offset @ heading) * heading) < self.spacing:
                    line[name] = float(offset @ heading)
                    break
            else:
                lines.append({name: 0.0})
        return [line for line in lines if len(line) >= 3]
