"""Series of files in time, such as the frames of one set."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arrays import read_series
from ._frame_files import read_frame
from ._templates import notebook_html
from ._units import field_units
from .conversions import optional_import, to_xarray

if TYPE_CHECKING:
    import xarray

Item = TypeVar("Item")


class FileSeries(Sequence[Item]):
    """As far as the files had been written when this was made. Each is read on demand."""

    def __init__(self, path: Path, dims: int, owner: object) -> None:
        """`owner` keeps a temporary folder alive."""
        self._name, self._dims, self._owner = path.name, dims, owner
        files = read_series(path)
        self.paths: list[Path] = [path.parent / file["name"] for file in files]
        self.times: NDArray[np.float64] = np.array([file["time"] for file in files], dtype=float)

    @abstractmethod
    def _read(self, number: int) -> Item: ...

    def __len__(self) -> int:
        return len(self.paths)

    @overload
    def __getitem__(self, number: int) -> Item: ...
    @overload
    def __getitem__(self, number: slice) -> list[Item]: ...
    def __getitem__(self, number: int | slice) -> Item | list[Item]:
        return (
            [*map(self._read, range(len(self))[number])] if isinstance(number, slice) else self._read(number)
        )

    def number_at(self, t: float | None) -> int:
        """That of the file nearest to this time, or of the last."""
        return len(self) - 1 if t is None else int(np.abs(self.times - t).argmin())

    def __repr__(self) -> str:
        span = f", from t = {self.times[0]:g} to {self.times[-1]:g} s" if self.paths else ""
        return f"<{self._name}: {len(self)} frames{span}>"


class Series(FileSeries[pd.DataFrame]):
    """The frames of one set. Each has a row for each particle, by `id`, with `r.x`, `u.x`, `p` and so on.

    Its time is `attrs["t"]`.
    """

    def __init__(self, path: Path, dims: int, owner: object, set_number: int | None = None) -> None:
        """A shared series is cut down to the set of this number."""
        super().__init__(path, dims, owner)
        self._set_number = set_number

    def _read(self, number: int) -> pd.DataFrame:
        frame = read_frame(self.paths[number], self._dims)
        if self._set_number is not None:
            frame = frame[frame.pop("particle.set") == self._set_number]
        frame.attrs["t"] = float(self.times[number])
        return frame

    def to_xarray(self) -> "xarray.Dataset":
        """All frames, along `t` and `id`. A particle is NaN in those that lack it."""
        with optional_import():
            import xarray

        return xarray.concat([to_xarray(frame) for frame in self], "t", data_vars="all", join="outer")

    def _repr_html_(self) -> str:
        last, units = self[-1], field_units(self._dims)
        rows = [
            (name, units.get(name.partition(".")[0], ""), *map(float, (own.min(), own.mean(), own.max())))
            for name, own in last.items()
        ]
        return notebook_html("series", repr(self).strip("<>"), len(last), rows)
