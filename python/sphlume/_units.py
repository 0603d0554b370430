"""The units of the fields and the totals that every run has. Those of probes and bodies are in setup.json."""


class Units(dict[str, str]):
    """For `attrs`, which pandas copies for each column that is taken. A table may have thousands."""

    def __deepcopy__(self, memo: object) -> "Units":
        return self


def per_depth(unit: str, dims: int) -> str:
    """In 2D a mass, an energy or a force is that of a metre of depth."""
    return f"{unit}/m" if dims == 2 else unit


def field_units(dims: int) -> dict[str, str]:
    lengths = dict.fromkeys(["r", "spacing", "displacement"], "m")
    stresses = dict.fromkeys(["p", "stress", "von_mises"], "Pa")
    return lengths | stresses | {"u": "m/s", "speed": "m/s", "rho": "kg/m³", "m": per_depth("kg", dims)}


def total_units(dims: int) -> dict[str, str]:
    energies = dict.fromkeys(["kinetic", "potential"], per_depth("J", dims))
    return energies | dict.fromkeys(["com", "min", "max"], "m") | {"mass": per_depth("kg", dims)}
