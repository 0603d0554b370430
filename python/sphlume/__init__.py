"""Sphlume, an SPH engine for free-surface flow: run cases with `Simulation`, and `read` what they leave."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import CaseError, RunError, SphlumeWarning

if TYPE_CHECKING:
    from . import analysis
    from .convergence import Convergence, converge
    from .results import Results, Series, read
    from .sim import Sim
    from .simulation import Simulation

__all__ = [
    "CaseError",
    "Convergence",
    "Results",
    "RunError",
    "Series",
    "Sim",
    "Simulation",
    "SphlumeWarning",
    "analysis",
    "converge",
    "read",
]

# A wheel has the engine inside the package. Any other installation has the package in PREFIX/share/sphlume.
_here = Path(os.path.abspath(__file__)).parent
_prefix = _here if (_here / "lib").is_dir() else _here.parent.parent.parent.parent
__path__.append(str(_prefix / "lib/sphlume"))

_HOMES = {
    "Convergence": "convergence",
    "converge": "convergence",
    "Results": "results",
    "Series": "results",
    "read": "results",
    "Sim": "sim",
    "Simulation": "simulation",
}


def __getattr__(name: str) -> Any:
    """Imports on demand, so that a hook or the command does not wait for pandas."""
    if name == "analysis":
        return import_module(".analysis", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module 'sphlume' has no attribute '{name}'")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
