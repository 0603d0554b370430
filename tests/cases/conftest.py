import locale
import os
import sys

import pytest

from aquagpusph_harness import Aqua
from harness import PACKAGES, Sphlume

sys.path.insert(0, str(PACKAGES))

# Workers share the cores out. Threads that fight over them take a quarter more time.
if workers := os.environ.get("PYTEST_XDIST_WORKER_COUNT"):
    cores = max(len(os.sched_getaffinity(0)) // int(workers), 1)
    for name in ("POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT"):
        os.environ.setdefault(name, str(cores))
    # This device runs kernels in the caller's thread, which saves a small case a third of its time.
    if cores == 1:
        os.environ.setdefault("POCL_DEVICES", "basic")


@pytest.fixture
def sphlume(tmp_path):
    return Sphlume(tmp_path)


@pytest.fixture
def aqua(sphlume):
    return Aqua(sphlume)


@pytest.fixture(params=["--loops=cpu", "--loops=gpu", "--plain"])
def path(request):
    """The option for each way in which formulas are run."""
    return request.param


@pytest.fixture(autouse=True)
def _own_mpi_folder(monkeypatch, tmp_path_factory):
    """One mpirun that ends would remove the folder in which that of another worker is starting."""
    monkeypatch.setenv("OMPI_MCA_orte_tmpdir_base", str(tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def _sanitizers_only_for_the_extension(monkeypatch, request):
    """./bootstrap sanitize preloads them for Python, and other programs may not stand that."""
    if "extension" not in request.keywords:
        monkeypatch.delenv("LD_PRELOAD", raising=False)


@pytest.fixture(autouse=True)
def _same_locale():
    """VTK's legacy writer leaves the process in the C locale, where later tests would read only ASCII."""
    before = locale.setlocale(locale.LC_ALL)
    yield
    locale.setlocale(locale.LC_ALL, before)
