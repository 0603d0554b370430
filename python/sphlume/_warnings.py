"""Hands the warnings that the engine has logged to Python's `warnings`."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from . import _engine
from ._origins import users_frame
from .errors import SphlumeWarning


def warn(message: str) -> None:
    """The warning names the user's line that has led to it."""
    warnings.warn(message, SphlumeWarning, stacklevel=users_frame()[1])


def issue_warnings(reword: Callable[[str], str] = str) -> None:
    """Call it after a call into the engine."""
    for message in _engine.take_warnings():
        warn(reword(message))


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """Keeps the messages of the engine's warnings. Any others are shown as usual."""
    messages: list[str] = []
    with warnings.catch_warnings():
        warnings.simplefilter("always", SphlumeWarning)
        show = warnings.showwarning

        def collect(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
            if issubclass(category, SphlumeWarning):
                messages.append(str(message))
            else:
                show(message, category, *place, **more)

        warnings.showwarning = collect
        yield messages
