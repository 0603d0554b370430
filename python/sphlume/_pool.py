"""Runs jobs side by side, each in a fresh Python.

A forked process could not use OpenCL once its parent has. One that `multiprocessing` spawns would import the
user's script again, and needs a `__main__` guard there.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe, wait
from pathlib import Path

import numpy as np

from ._worker import Job, Outcome, Slot

# A terminal sends Ctrl-C to the workers too, but it is the parent that tells them to stop.
PROGRAM = """
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
descriptor, *sys.path = sys.argv[1:]
from sphlume._worker import main
main(int(descriptor))
"""
# How long Ctrl-C may wait to be passed on.
PATIENCE_SECONDS = 0.1


def slots_for(processes: int, devices: Sequence[str], cores: Sequence[int]) -> list[Slot]:
    """The cores are shared out evenly, and the devices in turn."""
    shares = np.array_split(cores, min(processes, len(cores)))
    wishes = [devices[k % len(devices)] for k in range(processes)]
    return [
        Slot(shares[k % len(shares)].tolist(), wish, wishes[:k].count(wish)) for k, wish in enumerate(wishes)
    ]


class Worker:
    def __init__(self, number: int, job: Job, slot: Slot) -> None:
        self.number, self.slot = number, slot
        self.connection, theirs = Pipe()
        # PoCL has had two names for its number of threads. What the user has set stands.
        threads = dict.fromkeys(["POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT"], str(len(slot.cores)))
        search_path = [*sys.path, str(Path(__file__).parent.parent)]
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-c", PROGRAM, str(theirs.fileno()), *search_path],
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=threads | os.environ,
            )
        self.send((job, slot))

    def send(self, message: object) -> None:
        # If the process has gone, `receive` says so.
        with suppress(OSError):
            self.connection.send(message)

    def receive(self) -> float | Outcome:
        try:
            message: float | Outcome = self.connection.recv()
        except (EOFError, OSError):
            status = self.process.wait()
            how = f"was killed by signal {-status}" if status < 0 else f"ended with the status {status}"
            message = Outcome("failed", f"Its process {how}.")
        return message

    def close(self) -> None:
        self.connection.close()
        self.process.wait()


def run_jobs(
    jobs: Mapping[int, Job], processes: int, devices: Sequence[str], is_to_stop: Callable[[], bool]
) -> Generator[tuple[int, float | Outcome], None, None]:
    """Gives a job's number with the part of it that is done, now and then, and at last with its outcome.

    After a stop, those that run end with a checkpoint, and no other starts. Closing this kills them.
    """
    waiting = list(jobs.items())
    free = slots_for(min(processes, len(jobs)), devices, sorted(os.sched_getaffinity(0))) if jobs else []
    busy: dict[Connection, Worker] = {}
    has_stopped = False
    try:
        while busy or (waiting and not has_stopped):
            if is_to_stop() and not has_stopped:
                has_stopped = True
                for worker in busy.values():
                    worker.send("stop")
            while waiting and free and not has_stopped:
                worker = Worker(*waiting.pop(0), free.pop(0))
                busy[worker.connection] = worker
            ready = wait(list(busy), PATIENCE_SECONDS)
            for worker in [worker for connection, worker in busy.items() if connection in ready]:
                message = worker.receive()
                if isinstance(message, Outcome):
                    worker.close()
                    free.append(busy.pop(worker.connection).slot)
                yield worker.number, message
    finally:
        for worker in busy.values():
            worker.process.kill()
            worker.close()
