"""The levels of spacing in a refined case. Level 0 is the coarsest, and all that any other case has."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# Coarser particles that fill this much of the room round a point impose their kernel on all that are there.
IMPOSING = 0.05


def levels_of(particles: pd.DataFrame, spacing: float) -> NDArray[np.int64]:
    """Of each particle, given the case's spacing. Nodes may have any, and get the level above that."""
    if "spacing" not in particles:
        return np.zeros(len(particles), np.int64)
    halvings = np.log2(spacing / particles["spacing"].to_numpy(float))
    return np.asarray(np.floor(np.nan_to_num(halvings) + 0.01).clip(0), np.int64)


def spacings_of(particles: pd.DataFrame, spacing: float) -> NDArray[np.float64]:
    return np.asarray(spacing / 2.0 ** levels_of(particles, spacing))


def finest_spacing(setup: Mapping[str, Any]) -> float:
    return float(setup.get("finest_spacing", setup["spacing"]))


def coarser_share(filled: NDArray[Any]) -> NDArray[Any]:
    """How far a level gives way to the coarser ones, whose particles fill this much of the room.

    Kernels of two widths do not add up to 1 across an edge: they would leave a ridge and a trough along it.
    """
    return np.asarray(np.minimum(filled / IMPOSING, 1))


def affordable_pitch(finest: float, coarsest: float, is_too_fine: Callable[[float], bool]) -> float:
    """The finest, doubled as often as need be, up to the coarsest."""
    pitch = finest
    while 1.5 * pitch < coarsest and is_too_fine(pitch):
        pitch *= 2
    return pitch
