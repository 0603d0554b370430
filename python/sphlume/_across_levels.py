"""A refined case between its steps, with the particles that a frame has: each place's finest."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._callables import FLOW
from .sim import Sim

IDS_PER_LEVEL = 10**12


class AcrossLevels:
    """To a `Sim` it is the engine. What is no field is read from the coarsest level, and written to all."""

    def __init__(self, views: list[Any]) -> None:
        self._views = views

    def __getattr__(self, name: str) -> Any:
        return getattr(self._views[0], name)

    def count(self, sets: str) -> int:
        return int(self._shown(sets).sum())

    def length(self, name: str, sets: str) -> int:
        return self.count(sets) if self.describe(name).is_field else int(self._views[0].length(name, sets))

    def read(self, name: str, sets: str) -> Any:
        if not self.describe(name).is_field:
            return self._views[0].read(name, sets)
        return bytearray(self._joined(name, sets)[self._shown(sets)].tobytes())

    def write(self, name: str, sets: str, written: bytes) -> None:
        """Particles that are hidden go with the nearest that is shown, if that has changed.

        They take its value, or of the flow its change, since they have to keep their own balance.
        """
        if not self.describe(name).is_field:
            for view in self._views:
                view.write(name, sets, written)
            return
        shown, before = self._shown(sets), self._joined(name, sets)
        after = before.copy()
        after[shown] = np.frombuffer(written, before.dtype).reshape(before[shown].shape)
        leaders = self._nearest_shown(shown, sets)
        follows = ~shown & (after != before).any(axis=tuple(range(1, before.ndim)))[leaders]
        after[follows] = (before + (after - before)[leaders] if name in FLOW else after[leaders])[follows]
        ends = np.cumsum([view.count(sets) for view in self._views])
        for view, values in zip(self._views, np.split(after, ends[:-1]), strict=True):
            view.write(name, sets, values.tobytes())

    def _joined(self, name: str, sets: str) -> NDArray[Any]:
        """Of all particles, from the coarsest level on."""
        parts = [Sim(view, {}, sets)[name] for view in self._views]
        if name == "id":
            parts = [ids + np.uint64(level * IDS_PER_LEVEL) for level, ids in enumerate(parts)]
        return np.concatenate(parts)

    def _shown(self, sets: str) -> NDArray[np.bool_]:
        own, finer = (self._joined(f"model.{name}_weight", sets) for name in ("own", "finer"))
        return (own >= 0.5) & (finer < 0.5)

    def _nearest_shown(self, shown: NDArray[np.bool_], sets: str) -> NDArray[np.int64]:
        """For each particle, the row of one in its own set."""
        from scipy.spatial import KDTree

        r, numbers = self._joined("r", sets), self._joined("particle.set", sets)
        nearest = np.arange(len(r))
        for number in np.unique(numbers[shown]):
            candidates, hidden = np.flatnonzero(shown & (numbers == number)), ~shown & (numbers == number)
            nearest[hidden] = candidates[KDTree(r[candidates]).query(r[hidden])[1]]
        return nearest
