"""A case that Python runs."""

import os
from collections.abc import Callable, Iterable
from itertools import count
from typing import TypeVar

from numpy.typing import ArrayLike

from . import _engine
from ._callables import Request
from ._driver import Driver
from ._files import output_folder
from ._hooks import names_in
from ._progress import progress_bar
from ._source import CaseLike, Source, Variables, formulas_of
from .errors import CaseError, RunError
from .results import Results
from .sim import Sim

Function = TypeVar("Function", bound=Callable[[Sim], object])
DRIVER = "(Python)"


class Simulation(Sim):
    """A case on its way to its end. It is also a `Sim`, whose variables are read and written between steps.

    It starts when it is first stepped or read. Until then hooks can be added, and assigning to a scalar
    variable changes the set-up, as `--set` does.
    """

    def __init__(
        self,
        case: CaseLike,
        folder: str | os.PathLike[str] | None = None,
        *,
        variables: Variables | None = None,
        end: float | None = None,
        steps: int | None = None,
        device: str = "",
        overwrite: bool = False,
        resume: bool = False,
        frames: bool = True,
        checkpoint_every: float | None = 900,
        reads: str | Iterable[str] | None = (),
        writes: str | Iterable[str] | None = None,
    ) -> None:
        """`case` is a `Case`, a file's path, or XML. With no `folder`, the output goes into a temporary one,
        which lasts as long as this or its results. `reads` and `writes` are as in `add_hook`, but
        `reads=None` keeps nothing for reading. The others are the command's options of their names.
        """
        self._source = source = Source.of(case, variables, end, steps)
        source.check()

        folder, self._temporary = output_folder(folder, overwrite, resume)
        if self._temporary:
            checkpoint_every = None
        self._folder = place = folder.absolute()
        self._requests: list[Request] = []
        # This one does nothing. It has the engine keep what is used between steps.
        self._add(lambda sim: None, reads, writes, {"name": DRIVER, "run": "setup"})
        requests = self._requests

        def make() -> _engine.Session:
            whole = source.read()
            whole.add_callables([request.tool() for request in requests])
            with source.blamed():
                return _engine.Session(
                    whole, place, overwrite, resume, frames, checkpoint_every, device, DRIVER
                )

        self._driver = Driver(make, source.relocated, requests, self._temporary)
        super().__init__(self._driver, {})

    def __setitem__(self, name: str, value: ArrayLike) -> None:
        if not self._driver.has_started and self._is_setting(name):
            self._source.variables |= formulas_of({name: value})
        else:
            super().__setitem__(name, value)

    def add_hook(
        self,
        function: Function,
        *,
        every: int = 1,
        before: str | None = None,
        after: str | None = None,
        name: str | None = None,
        reads: str | Iterable[str] = (),
        writes: str | Iterable[str] | None = None,
    ) -> Function:
        """Has `function(sim)` called in every so many steps, at the end of the step or where a tool would be.

        It may read `r`, `u`, `rho`, `p`, `m`, the case's own variables and any in `reads`. It may write the
        same but `m`, or else just those in `writes`. Returns the function, so this is a decorator too.
        """
        if self._driver.has_started:
            raise RunError("this simulation has started. Add hooks before it is first stepped or read.")
        if not callable(function):
            raise TypeError(f"a hook is called with the `sim`, and {function!r} cannot be called.")
        given = {"name": name or f"hook {len(self._requests)}", "before": before, "after": after}
        self._add(function, reads, writes, {"every": str(every)} | {k: v for k, v in given.items() if v})
        return function

    def step(self, steps: int = 1) -> None:
        """Takes so many steps, or as many as are left."""
        taken = count()
        self._driver.step_while(lambda: next(taken) < steps)

    def run(self, until: float | None = None, *, progress: bool | None = None) -> Results:
        """Steps to the end, or pauses after the step that reaches the time `until`.

        `progress` is whether to show a bar. By default there is one in a notebook, and none in a script.
        """
        with progress_bar(progress) as show:

            def report() -> None:
                part, t, steps = self._driver.session.progress()
                show(part, f"t = {t:.4g} s, step {steps}")

            def is_wanted() -> bool:
                report()
                return until is None or self["t"] < until

            self._driver.step_while(is_wanted)
            report()
        return self.results

    @property
    def part_done(self) -> float:
        """From 0 at the start to 1 at the end."""
        return self._driver.session.progress()[0]

    @property
    def finished(self) -> bool:
        """Whether no step is left: the run has reached its end, been stopped or failed."""
        return not self._driver.session.can_step()

    @property
    def end(self) -> float:
        """The time at which the run ends. It is infinite if the run ends after a number of steps."""
        return self._driver.session.end_time()

    @property
    def results(self) -> Results:
        """The output so far."""
        return Results(self._folder, self._temporary)

    def close(self) -> None:
        """Finishes the output folder, with a checkpoint to resume from, and frees the device's memory."""
        self._driver.close()

    def __enter__(self) -> "Simulation":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        """Looking does not start it."""
        state = "started" if self._driver.has_started else "not started"
        return f"<Simulation of {self._source.path.name} in {self._folder}, {state}>"

    def _add(
        self,
        function: Callable[[Sim], object],
        reads: str | Iterable[str] | None,
        writes: str | Iterable[str] | None,
        attributes: dict[str, str],
    ) -> None:
        read, written = (None if names is None else names_in(names) for names in (reads, writes))
        self._requests.append(Request(function, read, written, attributes))

    def _is_setting(self, name: str) -> bool:
        try:
            self._source.check({name: "0"})
        except CaseError:
            return False
        return True
