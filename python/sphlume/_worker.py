"""The process that takes one run of a sweep, and what it and its parent say to each other."""

import os
import signal
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from time import monotonic

from . import _engine
from ._console import replace_streams
from ._interrupts import ENDING_SIGNALS
from ._source import Source
from ._warnings import collected_warnings
from .errors import CaseError, RunError
from .simulation import Simulation

# The least time between two reports of progress.
REPORT_SECONDS = 0.2


@dataclass(frozen=True)
class Job:
    source: Source
    folder: Path
    resume: bool  # or else it replaces what is there
    frames: bool
    checkpoint_every: float | None


@dataclass(frozen=True)
class Slot:
    """The share of the machine that one process at a time has."""

    cores: list[int]
    device: str
    turn: int  # among the slots with that `device`, which are spread over equal cards


@dataclass(frozen=True)
class Outcome:
    status: str  # finished, interrupted, failed or refused
    error: str = ""
    warnings: list[str] = field(default_factory=list)

    def notes(self) -> list[str]:
        """What the user is to be warned of."""
        endings = {
            "interrupted": "The run was stopped by a signal. Add resume=True to go on with it.",
            "failed": f"The run failed: {self.error}",
            "refused": f"The run was refused: {self.error}",
        }
        return self.warnings + ([endings[self.status]] if self.status in endings else [])


def run(job: Job, slot: Slot, parent: Connection, signals: list[int]) -> str:
    """Reports the part that is done, first once the folder is this run's. Returns the status."""
    with Simulation(
        job.source,
        job.folder,
        device=_engine.device_address(slot.device, slot.turn),
        resume=job.resume,
        overwrite=not job.resume,
        frames=job.frames,
        checkpoint_every=job.checkpoint_every,
        # With nothing open to reading or writing, a run is the same as one of `sphlume run`.
        reads=None,
        writes=(),
    ) as sim:
        reported = -REPORT_SECONDS
        # The parent says no more than "stop", and its end looks the same.
        while not (sim.finished or signals or parent.poll()):
            if monotonic() - reported > REPORT_SECONDS:
                with suppress(OSError):
                    parent.send(sim.part_done)
                reported = monotonic()
            sim.step()
        return "finished" if sim.finished else "interrupted"


def main(descriptor: int) -> None:
    signals: list[int] = []
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, frame: signals.append(number))
    replace_streams()
    sys.dont_write_bytecode = True  # A case's hooks leave nothing beside them.
    parent = Connection(descriptor)
    job, slot = parent.recv()
    os.sched_setaffinity(0, slot.cores)
    with collected_warnings() as warnings:
        try:
            outcome = Outcome(run(job, slot, parent, signals), "", warnings)
        except (CaseError, RunError) as error:
            outcome = Outcome("refused" if isinstance(error, CaseError) else "failed", str(error), warnings)
    with suppress(OSError):
        parent.send(outcome)
