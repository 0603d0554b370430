"""The frames of one set."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arrays import read_series
from ._frame_files import read_frame


class Series:
    """The frames of one set, as far as they had been written when this was made. Each is read on demand."""

    def __init__(self, path: Path, dims: int, owner: object, set_number: int | None = None) -> None:
        """A shared series is cut down to the set of this number. `owner` keeps a temporary folder alive."""
        self._dims, self._owner = dims, owner
        self._set_number = set_number
        files = read_series(path)
        self.paths: list[Path] = [path.parent / file["name"] for file in files]
        self.times: NDArray[np.float64] = np.array([file["time"] for file in files], dtype=float)

    def __len__(self) -> int:
        return len(self.paths)

    def __getitem__(self, number: int) -> pd.DataFrame:
        """A row for each particle, by `id`, with `r.x`, `u.x`, `p` and so on. Its time is `attrs["t"]`."""
        frame = read_frame(self.paths[number], self._dims)
        if self._set_number is not None:
            frame = frame[frame.pop("particle.set") == self._set_number]
        frame.attrs["t"] = float(self.times[number])
        return frame

    def __iter__(self) -> Iterator[pd.DataFrame]:
        return (self[number] for number in range(len(self)))

    def number_at(self, t: float | None) -> int:
        """That of the frame nearest to this time, or of the last."""
        return len(self) - 1 if t is None else int(np.abs(self.times - t).argmin())
