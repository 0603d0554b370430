"""Ctrl-C, and the signals that stand for it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# Those with which a terminal or a batch system asks a process to end.
ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1)


@contextmanager
def interrupt_held() -> Iterator[list[int]]:
    """Notes Ctrl-C in the list, and delivers it afterwards. A second one is delivered at once."""
    caught: list[int] = []
    former = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(former):
        yield caught
        return

    def note(number: int, frame: Any) -> None:
        caught.append(number)
        if len(caught) > 1:
            former(number, frame)

    signal.signal(signal.SIGINT, note)
    try:
        yield caught
    finally:
        signal.signal(signal.SIGINT, former)
        if caught:
            former(signal.SIGINT, None)


def interrupt_on_ending_signals() -> list[int]:
    """Has them act as Ctrl-C does, unless they are ignored, as under `nohup`. Notes them in the list."""
    caught: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        caught.append(number)
        # A batch system may send its signal more than once.
        if len(caught) == 1:
            signal.raise_signal(signal.SIGINT)

    # A shell starts a job in the background with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    return caught
