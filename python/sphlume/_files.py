"""Writes files that no reader meets half done."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import RunError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a temporary path to fill, and then renames it."""
    temporary = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        yield temporary
        temporary.replace(path)
    except OSError as error:
        raise RunError(f"cannot write '{path}': {error.strerror}.") from None
    finally:
        temporary.unlink(missing_ok=True)
