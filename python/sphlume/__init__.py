"""Sphlume, an SPH engine for free-surface flow: run cases with `Simulation`, and `read` what they leave."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import CaseError, RunError, SphlumeWarning

if TYPE_CHECKING:
    from . import analysis, elements
    from .convergence import Convergence, converge
    from .conversions import to_pyvista, to_xarray
    from .loading import load_case, load_classes
    from .results import Results, Series, read
    from .sim import Sim
    from .simulation import Simulation
    from .sweeps import Sweep, sweep

__all__ = [
    "CaseError",
    "Convergence",
    "Results",
    "RunError",
    "Series",
    "Sim",
    "Simulation",
    "SphlumeWarning",
    "Sweep",
    "analysis",
    "converge",
    "elements",
    "load_case",
    "load_classes",
    "read",
    "sweep",
    "to_pyvista",
    "to_xarray",
]

# A wheel has the engine inside the package. Any other installation has the package in PREFIX/share/sphlume.
_here = Path(os.path.abspath(__file__)).parent
_prefix = _here if (_here / "lib").is_dir() else _here.parent.parent.parent.parent
__path__.append(str(_prefix / "lib/sphlume"))

_NAMES_BY_MODULE = {
    "convergence": ("Convergence", "converge"),
    "conversions": ("to_pyvista", "to_xarray"),
    "loading": ("load_case", "load_classes"),
    "results": ("Results", "Series", "read"),
    "sim": ("Sim",),
    "simulation": ("Simulation",),
    "sweeps": ("Sweep", "sweep"),
}


def __getattr__(name: str) -> Any:
    """Imports on demand, so that a hook or the command does not wait for pandas."""
    if name in ("analysis", "elements"):
        return import_module(f".{name}", __name__)
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module 'sphlume' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
