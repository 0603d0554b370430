"""Files that no reader meets half done, and folders that go when they are no longer used."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ._forks import finalize_in_this_process
from .errors import CaseError, RunError


@contextmanager
def replacing(path: Path, ending: str = "") -> Iterator[Path]:
    """Gives a temporary path to fill, and then renames it. `ending` is for a writer that insists on one."""
    temporary = path.with_name(f"{path.name}.{os.getpid()}.part{ending}")
    try:
        yield temporary
        temporary.replace(path)
    except OSError as error:
        raise RunError(f"cannot write '{path}': {error.strerror}.") from None
    finally:
        temporary.unlink(missing_ok=True)


class TemporaryFolder:
    """The standard one warns if it is left to the garbage collector, as this is meant to be."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="sphlume-"))
        finalize_in_this_process(self, partial(shutil.rmtree, self.path, ignore_errors=True))


def output_folder(
    folder: str | os.PathLike[str] | None, overwrite: bool, resume: bool
) -> tuple[Path, TemporaryFolder | None]:
    """That folder, or with none a temporary one, which lasts as long as its owner is kept."""
    if resume and (overwrite or folder is None):
        raise CaseError("`resume` needs a folder, and cannot go with `overwrite`.")
    if folder is not None:
        return Path(folder), None
    owner = TemporaryFolder()
    return owner.path, owner
