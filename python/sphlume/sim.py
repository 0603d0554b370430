"""The `sim` that a hook gets."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


class Sim:
    """The running case, or the part of it that is in some sets."""

    def __init__(self, engine: Any, state: dict[Any, Any], sets: str = "") -> None:
        self._engine = engine
        self._state = state
        self._sets = sets
        self._layouts: dict[str, tuple[np.dtype[Any], tuple[int, ...], bool]] = {}

    def __getitem__(self, name: str) -> Any:
        """A copy: a number, or a NumPy array. A field's rows are in id order."""
        dtype, shape, is_scalar = self._layout(name)
        values = np.frombuffer(self._engine.read(name, self._sets), dtype)
        if not is_scalar:
            return values.reshape(-1, *shape)
        return values.reshape(shape) if shape else values.item()

    def __setitem__(self, name: str, value: ArrayLike) -> None:
        """Takes the shape that reading gives, or one value for every element."""
        dtype, shape, is_scalar = self._layout(name)
        values = np.asarray(value)
        whole = shape if is_scalar else (self._engine.length(name, self._sets), *shape)
        if values.shape != whole and values.shape != shape:
            raise ValueError(f"'{name}' has the shape {whole}, but this value has {values.shape}.")
        if values.dtype.kind not in ("biuf" if dtype.kind == "f" else "biu"):
            raise TypeError(f"'{name}' holds {dtype}, and cannot take {values.dtype}.")
        stored = values.astype(dtype)
        if dtype.kind != "f" and (np.any(stored != values) or np.any((stored < 0) != (values < 0))):
            raise ValueError(f"'{name}' holds {dtype}, whose range this value is outside.")
        self._engine.write(
            name, self._sets, (stored if values.shape == whole else np.broadcast_to(stored, whole)).tobytes()
        )

    def __contains__(self, name: str) -> bool:
        try:
            self._layout(name)
        except KeyError:
            return False
        return True

    def __len__(self) -> int:
        """The number of particles."""
        return int(self._engine.count(self._sets))

    def on(self, sets: str) -> "Sim":
        """A view whose fields have only the particles of these sets, which are listed as in a tool's `on`."""
        self._engine.count(sets)
        return Sim(self._engine, self._state, sets)

    @property
    def sets(self) -> list[str]:
        """The names of all the case's sets."""
        return list(self._engine.set_names())

    @property
    def folder(self) -> Path | None:
        """The output folder, or None in a check."""
        folder: Path | None = self._engine.folder()
        return folder

    @property
    def state(self) -> dict[Any, Any]:
        """The hook's own. It goes into checkpoints, so a resumed run finds it as it was."""
        return self._state

    @state.setter
    def state(self, values: dict[Any, Any]) -> None:
        values = dict(values)
        self._state.clear()
        self._state.update(values)

    @property
    def rank(self) -> int:
        """For a hook with ranks="each", the rank whose particles it sees. Any other is rank 0 of 1."""
        return int(self._engine.rank())

    @property
    def ranks(self) -> int:
        return int(self._engine.ranks())

    def gather(self, value: Any) -> list[Any]:
        """What each of those ranks passes to this call, which all of them must make."""
        return [pickle.loads(each) for each in self._engine.gather(pickle.dumps(value))]

    def stop(self) -> None:
        """Ends the run after this step, as finished."""
        self._engine.stop()

    def _layout(self, name: str) -> tuple[np.dtype[Any], tuple[int, ...], bool]:
        if name not in self._layouts:
            try:
                info = self._engine.describe(name)
            except IndexError as error:
                raise KeyError(str(error)) from None
            self._layouts[name] = np.dtype(info.dtype), tuple(info.shape), info.is_scalar
        return self._layouts[name]
