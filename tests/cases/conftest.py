import sys

import pytest

from aquagpusph_harness import Aqua
from harness import PACKAGES, Sphlume

sys.path.insert(0, str(PACKAGES))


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
