"""Runs the Python tools of an AQUAgpusph case, and gives them that program's module `aquagpusph`."""

import importlib
import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._hooks import explained
from .errors import HookError


class Module:
    """One serves all tools, with the engine of whichever is running."""

    def __init__(self) -> None:
        self.engine: Any = None
        # A vector is handed out as a live view. Each is kept with the bytes that the engine last had.
        self._views: dict[str, tuple[NDArray[Any], bytes]] = {}
        self._unfinished = ""
        self._level = 0

    def get(self, varname: str, offset: int = 0, n: int = 0) -> Any:
        info = self._describe(varname)
        if not info.is_scalar:
            rows, columns = self._shape(info, offset, n)
            return np.frombuffer(self.engine.read_part(varname, offset, rows), info.dtype).reshape(
                rows, columns
            )
        if varname in self._views:
            return self._views[varname][0]
        values = np.frombuffer(self.engine.read(varname, ""), info.dtype)
        if not info.shape:
            return values.item()
        self._views[varname] = values, values.tobytes()
        return values

    def set(self, varname: str, value: Any, offset: int = 0, n: int = 0) -> None:
        info = self._describe(varname)
        values = np.asarray(value)
        shape = tuple(info.shape) if info.is_scalar else self._shape(info, offset, n)
        if values.shape != shape:
            raise ValueError(f"'{varname}' takes the shape {shape}, and this value has {values.shape}.")
        if values.dtype.kind not in ("biuf" if np.dtype(info.dtype).kind == "f" else "biu"):
            raise ValueError(f"'{varname}' holds {info.dtype}, and cannot take {values.dtype}.")
        if not info.is_scalar:
            self.engine.write_part(varname, offset, values.astype(info.dtype).tobytes())
        elif varname in self._views:
            self._views[varname][0][:] = values
        else:
            self.engine.write(varname, "", values.astype(info.dtype).tobytes())

    def log(self, log_level: int, message: str) -> None:
        *lines, self._unfinished = (self._unfinished + message).split("\n")
        self._level = log_level
        for line in lines:
            self.engine.log(log_level, line)

    def enter(self, engine: Any) -> None:
        self.engine = engine
        for name, (view, _) in self._views.items():
            view[:] = np.frombuffer(engine.read(name, ""), view.dtype)
            self._views[name] = view, view.tobytes()

    def leave(self) -> None:
        for name, (view, before) in self._views.items():
            if view.tobytes() != before:
                self.engine.write(name, "", view.tobytes())
        if self._unfinished:
            self.log(self._level, "\n")

    def _describe(self, name: str) -> Any:
        try:
            info = self.engine.describe(name)
        except IndexError as error:
            raise ValueError(str(error)) from None
        if len(info.shape) > 1:
            raise ValueError(f"'{name}' holds matrices, which Python cannot reach.")
        return info

    def _shape(self, info: Any, offset: int, n: int) -> tuple[int, int]:
        length = self.engine.length(info.name, "")
        if not 0 <= offset < length or not 0 <= n <= length - offset:
            raise ValueError(f"'{info.name}' has {length} elements, so not {n or 'any'} from {offset} on.")
        return n or length - offset, info.shape[0] if info.shape else 1


MODULE = Module()
sys.modules["aquagpusph"] = ModuleType("aquagpusph")
vars(sys.modules["aquagpusph"]).update(get=MODULE.get, set=MODULE.set, log=MODULE.log)


class Printed(io.TextIOBase):
    def write(self, text: str) -> int:
        MODULE.log(1, text)
        return len(text)


class Hook:
    """Files of one base name are one module, from whichever folders they come."""

    def __init__(self, setup: Any) -> None:
        self._path: Path = setup.path("path")
        self._module: ModuleType | None = None
        for variable in setup.variables():
            setup.writes(variable.name)

    def bind(self, engine: Any) -> Callable[[], None]:
        """The first call imports the file, and each later one calls its `main`."""

        def call() -> None:
            MODULE.enter(engine)
            try:
                with redirect_stdout(Printed()), redirect_stderr(Printed()):  # type: ignore[type-var]
                    result = self._load() if self._module is None else self._module.main()
            except HookError:
                raise
            except BaseException as error:
                raise explained("its script raised an exception.", error) from None
            finally:
                MODULE.leave()
            if result is not True:
                raise HookError(f"main() in '{self._path}' has to return True, and returned {result!r}.")

        return call

    def _load(self) -> bool:
        sys.path += [folder for folder in (str(Path.cwd()), str(self._path.parent)) if folder not in sys.path]
        self._module = importlib.import_module(self._path.stem)
        if not callable(getattr(self._module, "main", None)):
            origin = getattr(self._module, "__file__", "Python itself")
            raise HookError(f"the module '{self._path.stem}', from {origin}, has no function main().")
        return True
