"""Sea states, reflection, responses, overtopping and loads, from the columns of a run's tables.

A column is a pandas `Series` with the time in seconds as its index. Each function takes the rows from
`start` to `stop`. It raises `AnalysisError` if they cannot give the figure, and issues a `SphlumeWarning` if
the figure is doubtful.
"""

from ._loads import Loads, loads
from ._overtopping import Overtopping, overtopping
from ._record import AnalysisError
from ._response import Decay, decay, rao
from ._sea_state import SeaState, sea_state
from ._wave_arrays import Direction, Reflection, direction, reflection, wavenumber

__all__ = [
    "AnalysisError",
    "Decay",
    "Direction",
    "Loads",
    "Overtopping",
    "Reflection",
    "SeaState",
    "decay",
    "direction",
    "loads",
    "overtopping",
    "rao",
    "reflection",
    "sea_state",
    "wavenumber",
]
