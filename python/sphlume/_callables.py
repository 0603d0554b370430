"""The hooks that a `Simulation` adds, which are callables and not files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from ._hooks import Caller
from .sim import Sim

FLOW = ("r", "u", "rho", "p")


@dataclass
class Request:
    """A callable, what it uses, and the attributes of its tool."""

    function: Callable[[Sim], object]
    reads: list[str] | None  # besides the usual, or None for not even those
    writes: list[str] | None
    attributes: dict[str, str] = field(default_factory=dict)
    raised: list[BaseException] = field(default_factory=list)

    def tool(self) -> dict[str, str]:
        """The engine passes only text to a tool, so that gets a key to this."""
        _requests[str(id(self))] = self
        return self.attributes | {"key": str(id(self))}

    def call(self, sim: Sim) -> None:
        try:
            self.function(sim)
        except BaseException as error:
            self.raised.append(error)
            raise

    def take_raised(self) -> list[BaseException]:
        """A traceback that stayed here would keep the engine's memory."""
        raised, self.raised = self.raised, []
        return raised


_requests: WeakValueDictionary[str, Request] = WeakValueDictionary()


class Hook(Caller):
    def __init__(self, setup: Any) -> None:
        request = _requests[setup.attribute("key")]
        super().__init__(request.call)
        own = [variable for variable in setup.variables() if variable.is_cases_own]
        usual = [*FLOW, *(variable.name for variable in own if variable.writable)]
        readable = [*FLOW, "m", *(variable.name for variable in own)]
        for name in [] if request.reads is None else [*readable, *request.reads]:
            setup.reads(name)
        for name in usual if request.writes is None else request.writes:
            setup.writes(name)
