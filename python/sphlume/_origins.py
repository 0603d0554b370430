"""The places in the user's files that messages point to."""

import inspect
import linecache
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

from .errors import CaseError

# A run is closed through `weakref.finalize`, and context managers are entered through `contextlib`.
NOT_THE_USERS = ("sphlume", "weakref", "contextlib")


def users_frame() -> tuple[FrameType, int]:
    """The innermost frame of the user's code, and its `stacklevel` for a warning that the caller issues."""
    frame, level = inspect.currentframe(), 0
    assert frame is not None
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in NOT_THE_USERS:
        frame, level = frame.f_back, level + 1
    return frame, level


@dataclass(frozen=True)
class Origin:
    """Where an element or an attribute was written, in Python or in XML."""

    file: str
    line: int
    folder: Path  # that relative paths count from
    is_xml: bool = False

    @staticmethod
    def of_caller() -> "Origin":
        frame, _ = users_frame()
        return Origin(frame.f_code.co_filename, frame.f_lineno, Path.cwd())

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    def quoted(self) -> str:
        """The line of Python, to follow a message. A notebook's cell has no name that its user knows."""
        code = "" if self.is_xml else linecache.getline(self.file, self.line).strip()
        return f"\n    {code}" if code else ""

    def mistake(self, cause: str) -> CaseError:
        return CaseError(f"{self}: {cause}")
