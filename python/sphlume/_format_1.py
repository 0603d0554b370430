"""The setup.json of format 1, which names the kinds of sets and probes but says nothing of them."""

from typing import Any

FILLS = {
    "Fluid": "volume",
    "Wall": "shell",
    "Body": "rigid",
    "Inlet": "face",
    "Outlet": "face",
    "Particles": "file",
}


def migrated_setup(setup: dict[str, Any]) -> dict[str, Any]:
    per = "/m" if setup["dims"] == 2 else ""
    columns = {
        "Pressure": {"": "Pa"},
        "Velocity": {"": "m/s"},
        "Level": {"": "m"},
        "Force": {"": f"N{per}", ".moment": f"N m{per}"},
        "Body": {"": "m", ".angle": "rad"},
    }
    sets = [entry | {"fill": FILLS[entry["kind"]]} for entry in setup.get("sets", [])]
    units = {
        entry["name"] + suffix: unit
        for entry in [*sets, *setup["probes"]]
        for suffix, unit in columns.get(entry["kind"], {}).items()
    }
    return setup | {"sets": sets, "units": units}
