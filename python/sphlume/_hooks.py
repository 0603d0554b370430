"""Loads a hook's file, tells the engine what it uses, and calls it."""

import ast
import pickle
import sys
import traceback
import weakref
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from .errors import HookError, UndeclaredError
from .sim import Sim


def explained(what: str, error: BaseException) -> HookError:
    """With the traceback from the user's own code on."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [
        frame for frame in report.stack if Path(frame.filename).parent != Path(__file__).parent
    ]
    text = "".join(report.format()).rstrip()
    if isinstance(error, UndeclaredError):
        text += "\nList the name in the hook's 'reads' or 'writes'."
    return HookError(f"{what}\n{text}")


def names_in(listed: str | Iterable[str]) -> list[str]:
    return listed.replace(",", " ").split() if isinstance(listed, str) else list(listed)


def declare_uses(tree: ast.Module, setup: Any) -> None:
    """A string that is a variable's name counts as a read, and as a write if it is an assignment's key.

    After an assignment to `sim[...]` with a computed key, any of those may be written, as may the case's own.
    """
    nodes = list(ast.walk(tree))
    named = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    stores = [node for node in nodes if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)]
    written = {node.slice.value for node in stores if isinstance(node.slice, ast.Constant)}
    writes_any = any(not isinstance(node.slice, ast.Constant) and is_sim(node.value) for node in stores)
    for variable in setup.variables():
        is_named = variable.name in named
        if variable.writable and (
            variable.name in written or (writes_any and (is_named or variable.is_cases_own))
        ):
            setup.writes(variable.name)
        elif is_named:
            setup.reads(variable.name)
    for attribute, declare in (("reads", setup.reads), ("writes", setup.writes)):
        for name in names_in(setup.attribute(attribute) or ""):
            declare(name)


def is_sim(node: ast.expr) -> bool:
    """Whether this is `sim` or `sim.on(...)`."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "on":
        return True
    return isinstance(node, ast.Name) and node.id == "sim"


class Caller:
    """Calls a function with a `sim`, and keeps its state."""

    def __init__(self, main: Callable[[Sim], object]) -> None:
        self._main = main
        self._state: dict[Any, Any] = {}

    def bind(self, engine: Any) -> Callable[[], None]:
        sim = Sim(engine, self._state)
        calls = count()

        def call() -> None:
            try:
                self._main(sim)
            except BaseException as error:
                raise explained("its hook raised an exception.", error) from None
            # Sooner than at the first checkpoint, which may be hours away.
            if next(calls) == 0:
                self.save()

        return call

    def save(self) -> bytes:
        try:
            return pickle.dumps(self._state, protocol=4)
        except Exception as error:
            raise HookError(
                f"sim.state holds something that a checkpoint cannot: {error}. Keep numbers, text, arrays "
                "and containers of those in it, and open files in the hook's globals."
            ) from None

    def load(self, pickled: bytes) -> None:
        try:
            self._state.update(pickle.loads(pickled))
        except Exception as error:
            raise HookError(f"{error}. Resume with the hook's file as it was run.") from None


class Hook(Caller):
    """Each tool has a module of its own, whose globals last for the run."""

    def __init__(self, setup: Any) -> None:
        path: Path = setup.path("path")
        # Pickles name the module of a class, so it has the same name in every run.
        names = (f"sphlume_hook_{k}_{setup.attribute('name').encode().hex()}" for k in count())
        module = ModuleType(next(name for name in names if name not in sys.modules))
        module.__file__ = str(path)
        sys.modules[module.__name__] = module
        weakref.finalize(self, sys.modules.pop, module.__name__, None).atexit = False
        sys.path.insert(0, str(path.parent))
        try:
            tree = ast.parse(path.read_bytes(), path)
            exec(compile(tree, path, "exec"), vars(module))
        except BaseException as error:
            raise explained("this hook does not load.", error) from None
        if not callable(getattr(module, "main", None)):
            raise HookError(f"'{path}' has no function to call. Give it one that starts: def main(sim):")
        super().__init__(module.main)
        declare_uses(tree, setup)
