"""All the sets of a run at one time, with the probes where they are then."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol
from xml.etree import ElementTree

import numpy as np
import pandas as pd

from ._arrays import Array
from ._carrying import motion_across_levels, rigid_motion
from ._columns import vectors
from ._levels import levels_of, spacings_of
from ._series import Series
from .errors import CaseError

# The fills of the sets that are shown as fluid, and of the others.
FLUIDS = ("volume", "file")
SOLIDS = ("shell", "rigid", "face")


class Run(Protocol):
    """What a film needs of an output folder."""

    folder: Path

    @property
    def setup(self) -> dict[str, Any]: ...

    @property
    def sets(self) -> list[str]: ...

    def frames(self, name: str) -> Series: ...


@dataclass
class Scene:
    t: float
    setup: dict[str, Any]
    sets: dict[str, pd.DataFrame]

    def of_fill(self, *fills: str) -> pd.DataFrame:
        """The particles of the sets with these fills, with the number of each one's as `particle.set`."""
        tables = [
            self.sets[entry["name"]].assign(**{"particle.set": number})
            for number, entry in enumerate(self.setup["sets"])
        ]
        chosen = [
            table for table, entry in zip(tables, self.setup["sets"], strict=True) if entry["fill"] in fills
        ]
        return pd.concat(chosen) if chosen else tables[0].iloc[:0]

    def with_only(self, fluid: str | None) -> "Scene":
        """Without the other fluids, if one is named."""
        others = {entry["name"] for entry in self.setup["sets"] if fluid and entry["fill"] in FLUIDS} - {
            fluid
        }
        return Scene(
            self.t,
            self.setup,
            {name: table.iloc[:0] if name in others else table for name, table in self.sets.items()},
        )

    @cached_property
    def fluid(self) -> pd.DataFrame:
        """A failed run's last frame may have particles that are nowhere."""
        particles = self.of_fill(*FLUIDS)
        return particles[np.isfinite(vectors(particles, "r")).all(axis=1)]

    @cached_property
    def nodes(self) -> dict[str, pd.DataFrame]:
        """The sets that bend."""
        return {entry["name"]: self.sets[entry["name"]] for entry in self.setup["sets"] if "nodes" in entry}

    def levels(self, particles: pd.DataFrame) -> Array:
        return levels_of(particles, self.setup["spacing"])

    def spacings(self, particles: pd.DataFrame) -> Array:
        return spacings_of(particles, self.setup["spacing"])

    @cached_property
    def fluid_rooms(self) -> Array:
        """The room that each particle of `fluid` takes up, in cells of its own level.

        It grows as one goes in among pores, and in a refined case the masses differ.
        """
        fluid = self.fluid
        if not ({"m", "rho"} <= set(fluid) and {"model.solid_fraction", "spacing"} & set(fluid)):
            return np.ones(len(fluid))
        bulk = fluid["m"] / fluid["rho"] / (1 - fluid.get("model.solid_fraction", 0))
        dims = self.setup["dims"]
        return np.asarray(bulk / self.setup["spacing"] ** dims * 2.0 ** (dims * self.levels(fluid)), float)


def series_names(setup: dict[str, Any]) -> list[str]:
    return list(dict.fromkeys(entry.get("series", entry["name"]) for entry in setup["sets"]))


class Film:
    """The frames that every set has. A run that is going may be half way through writing the next."""

    def __init__(self, results: Run) -> None:
        self.setup = results.setup
        names = series_names(self.setup)
        if not names or not set(names) <= set(results.sets):
            raise CaseError(f"{results.folder}: this run has no frames.")
        self._series = {name: results.frames(name) for name in names}
        case = results.folder / "case.xml"
        fields = ElementTree.parse(case).iter("Field") if case.exists() else iter(())
        self.rates = {field.get("rate", "") for field in fields}
        shortest = min(self._series.values(), key=len)
        self.times, self.number_at = shortest.times, shortest.number_at

    def scene(self, number: int) -> Scene:
        frames = {name: series[number] for name, series in self._series.items()}
        sets = {}
        for set_number, entry in enumerate(self.setup["sets"]):
            frame = frames[entry.get("series", entry["name"])]
            sets[entry["name"]] = frame[frame["particle.set"] == set_number] if "series" in entry else frame
        return Scene(float(self.times[number]), self.setup, sets)

    def check_fluid(self, name: str | None, option: str) -> None:
        fluids = [entry["name"] for entry in self.setup["sets"] if entry["fill"] in FLUIDS]
        if name not in (None, *fluids):
            raise CaseError(f"{option}: there is no fluid '{name}'. Choose from: {', '.join(fluids)}.")

    @cached_property
    def first(self) -> Scene:
        return self.scene(0)

    def survey(self, numbers: Sequence[int]) -> list[Scene]:
        """Enough of these frames to choose a view and a scale by."""
        return [thinned(self.scene(number)) for number in {*numbers[:: 1 + len(numbers) // 24], numbers[-1]}]

    def probes(self, scene: Scene) -> list[tuple[str, Array, Array | None]]:
        """The name and the point of each, and a gauge's direction. A force has no point."""
        marks = []
        for probe in self.setup["probes"]:
            turn, shift = self._motion_of(probe.get("with"), scene)
            if "at" in probe:
                marks.append(
                    (
                        probe["name"],
                        turn @ probe["at"] + shift,
                        turn @ probe["along"] if "along" in probe else None,
                    )
                )
        return marks

    def _motion_of(self, host: str | None, scene: Scene) -> tuple[Array, Array]:
        """The turn and then the shift of this set since the first frame."""
        dims = self.setup["dims"]
        if host in scene.sets and "spacing" in scene.sets[host]:
            number, axes = self.number_at(scene.t), [f"r.{axis}" for axis in "xyz"[:dims]]
            known = {0: self.first, number: scene}
            return motion_across_levels(lambda k: (known.get(k) or self.scene(k)).sets[host][axes], 0, number)
        start, now = (vectors(s.sets[host], "r") if host in s.sets else None for s in (self.first, scene))
        if start is not None and now is not None and start.shape == now.shape and len(now):
            return rigid_motion(start, now)
        return np.eye(dims), np.zeros(dims)


def bounds_of(scenes: Sequence[Scene]) -> Array:
    """The lowest and the highest corner of the solids and of all the fluid but its farthest drops."""
    points = [vectors(scene.of_fill(*SOLIDS), "r") for scene in scenes]
    for scene in scenes:
        fluid, levels = vectors(scene.fluid, "r"), scene.levels(scene.fluid)
        points += [np.quantile(fluid[levels == k], [0.0005, 0.9995], axis=0) for k in np.unique(levels)]
    every = np.concatenate(points)
    every = every[np.isfinite(every).all(axis=1)]
    if not len(every):
        return np.array([scenes[0].setup["domain"][corner] for corner in ("min", "max")])
    return np.array([every.min(axis=0), every.max(axis=0)])


def thinned(scene: Scene) -> Scene:
    sets = {
        name: table.sample(20_000, random_state=0) if len(table) > 20_000 else table
        for name, table in scene.sets.items()
    }
    return Scene(scene.t, scene.setup, sets)
