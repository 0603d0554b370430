"""How a wall or a body has moved between two frames, from its particles."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ._arrays import Array

# Fewer particles than this may lie in a line, and so tell no turn.
LEAST_IN_COMMON = 16


def rigid_motion(start: Array, now: Array) -> tuple[Array, Array]:
    """The turn and then the shift that take one cloud to the other (Kabsch 1976)."""
    left, _, right = np.linalg.svd((now - now.mean(axis=0)).T @ (start - start.mean(axis=0)))
    left[:, -1] *= np.sign(np.linalg.det(left @ right))
    turn = left @ right
    return turn, now.mean(axis=0) - turn @ start.mean(axis=0)


def motion_across_levels(places: Callable[[int], pd.DataFrame], first: int, last: int) -> tuple[Array, Array]:
    """Likewise, for a solid whose particles come and go. `places` gives them by id, in a frame."""
    start, now = places(first), places(last)
    common = start.index.intersection(now.index)
    if len(common) >= max(min(LEAST_IN_COMMON, len(start)), 1):
        return rigid_motion(start.loc[common].to_numpy(float), now.loc[common].to_numpy(float))
    if last - first < 2:  # It has changed its level at one stroke, so only the shift can be told.
        return np.eye(start.shape[1]), np.nan_to_num((now.mean() - start.mean()).to_numpy(float))
    middle = (first + last) // 2
    turn, shift = motion_across_levels(places, first, middle)
    next_turn, next_shift = motion_across_levels(places, middle, last)
    return next_turn @ turn, next_turn @ shift + next_shift
