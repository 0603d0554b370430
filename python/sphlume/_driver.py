"""Stands between a `Simulation` and the engine: starts the run when it is first needed, and closes it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from . import _engine
from ._across_levels import AcrossLevels
from ._callables import Request
from ._forks import finalize_in_this_process
from ._interrupts import interrupt_held
from ._warnings import issue_warnings
from .errors import RunError, UndeclaredError


@contextmanager
def listed_in(option: str, name: str) -> Iterator[None]:
    try:
        yield
    except UndeclaredError:
        raise UndeclaredError(
            f"to use '{name}' in this way, list it in the simulation's `{option}`."
        ) from None


def finish(session: _engine.Session, reword: Callable[[str], str], _kept: object) -> None:
    session.close()
    issue_warnings(reword)


class Driver:
    """To a `Sim` it is the engine."""

    def __init__(
        self,
        make: Callable[[], _engine.Session],
        reword: Callable[[str], str],
        requests: list[Request],
        keep: object,
    ) -> None:
        """`reword` gets the engine's warnings and failures. `keep` lasts until the folder is finished."""
        self._make, self._reword, self._requests, self._keep = make, reword, requests, keep
        self._session: _engine.Session | None = None
        self._finish: Callable[[], object] = lambda: None
        self._is_stepping = False
        self._process = 0
        self.has_started = False

    @property
    def session(self) -> _engine.Session:
        if not self.has_started:
            self._start()
        if self._session is None:
            raise RunError("this simulation is closed. Its `results` can still be read.")
        if os.getpid() != self._process:
            raise RunError(
                "this simulation was started by the process that this one was forked from. Make it in the "
                'worker, and the workers with multiprocessing.get_context("spawn").'
            )
        return self._session

    def _start(self) -> None:
        try:
            with interrupt_held():
                self._session = session = self._make()
                self.has_started, self._process = True, os.getpid()
                # A script that ends early, by Ctrl-C too, leaves a run that can be resumed.
                self._finish = finalize_in_this_process(
                    self, partial(finish, session, self._reword, self._keep)
                )
            self._raise_failure(session)
        finally:
            issue_warnings(self._reword)

    def _view(self) -> Any:
        views = [self.session.view(level) for level in range(self.session.levels())]
        return views[0] if len(views) == 1 else AcrossLevels(views)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._view(), name)

    def read(self, name: str, sets: str) -> Any:
        with listed_in("reads", name):
            return self._view().read(name, sets)

    def write(self, name: str, sets: str, values: bytes) -> None:
        with listed_in("writes", name):
            self._view().write(name, sets, values)
        if name == "r":
            self.session.find_neighbours()
            issue_warnings(self._reword)

    def step_while(self, is_wanted: Callable[[], bool]) -> None:
        """At the end of the run, it finishes the folder."""
        session = self.session
        with self._alone(), interrupt_held() as interrupts:
            while session.can_step() and not interrupts and is_wanted():
                session.step()
                issue_warnings(self._reword)
            if not session.can_step():
                self._finish()
        self._raise_failure(session)

    def close(self) -> None:
        with self._alone(), interrupt_held():
            session, self._session, self.has_started = self._session, None, True
            had_failed = session is not None and bool(session.failure())
            self._finish()
        if session is not None and not had_failed:
            self._raise_failure(session)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if self._is_stepping:
            raise RunError("a hook cannot step or close its own simulation. To end the run, call sim.stop().")
        self._is_stepping = True
        try:
            yield
        finally:
            self._is_stepping = False

    def _raise_failure(self, session: _engine.Session) -> None:
        if failure := session.failure():
            self._finish()
            causes = [cause for request in self._requests for cause in request.take_raised()]
            raise RunError(self._reword(failure)) from next(iter(causes), None)
