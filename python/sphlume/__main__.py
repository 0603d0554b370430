"""The `sphlume` command of a wheel, which is also `python -m sphlume`."""

import io
import os
import signal
import sys

from . import _engine


def main() -> int:
    os.environ.setdefault("SPHLUME_PYTHON", sys.executable)
    # As in the program: Python would hold a signal back until the engine returns, and a hook's lines too.
    for number in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(number, signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    sys.dont_write_bytecode = True
    return _engine.command_line([os.fsencode(word) for word in sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
