"""Run by ParaView, to open the run in the folder SPHLUME_RUN. `sphlume view` starts it."""

import json
import os
from pathlib import Path
from typing import Any

from paraview import simple

SOLID_COLOURS = {"zone": [0.55, 0.5, 0.42], "shell": [0.6, 0.62, 0.66], "rigid": [0.72, 0.52, 0.3]}


def open_series(path: Path, name: str) -> Any:
    source = simple.OpenDataFile(str(path))
    simple.RenameSource(name, source)
    if path.name.endswith(".csv.series"):
        columns = (
            (path.parent / json.loads(path.read_bytes())["files"][0]["name"])
            .read_text()
            .split("\n")[0]
            .split(",")
        )
        source = simple.TableToPoints(
            Input=source, XColumn=columns[0], YColumn=columns[1], ZColumn=columns[2]
        )
        source.a2DPoints = columns[2] == "id"
    return source


def colour_by_flow(source: Any, display: Any, times: list[float]) -> None:
    """By speed, on one scale for the whole run; or by pressure, if the frames have no vector for it."""
    field = next((name for name in ("u", "p") if name in source.PointData.keys()), None)  # noqa: SIM118
    if field is None:
        return
    simple.ColorBy(display, ("POINTS", field))
    low, high = 0.0, 1e-12
    for t in times[:: 1 + len(times) // 12]:
        source.UpdatePipeline(t)
        if field in source.PointData.keys():  # noqa: SIM118
            high = max(high, source.PointData[field].GetRange(-1 if field == "u" else 0)[1])
    colours = simple.GetColorTransferFunction(field)
    colours.ApplyPreset("Cool to Warm", True)
    colours.AutomaticRescaleRangeMode = "Never"
    colours.RescaleTransferFunction(low, high)
    display.SetScalarBarVisibility(simple.GetActiveView(), True)


def set_radius(display: Any, spacings: float, setup: dict[str, Any]) -> None:
    """In a refined case each particle has its own spacing."""
    if "finest_spacing" in setup:
        display.ScaleByArray, display.UseScaleFunction = 1, 0
        display.SetScaleArray = ["POINTS", "spacing"]
        display.GaussianRadius = spacings
    else:
        display.GaussianRadius = spacings * setup["spacing"]


def show_run(folder: Path) -> None:
    setup = json.loads((folder / "setup.json").read_bytes())
    for entry in setup["sets"]:  # Format 1 has only the kind.
        entry.setdefault("fill", {"Wall": "shell", "Body": "rigid"}.get(entry["kind"]))
    view = simple.GetActiveViewOrCreate("RenderView")
    largest_wall = max((entry["particles"] for entry in setup["sets"] if entry["fill"] == "shell"), default=0)
    for name, entry in {entry.get("series", entry["name"]): entry for entry in setup["sets"]}.items():
        paths = (folder / f"{name}.{kind}.series" for kind in ("hdf", "vtu", "csv"))
        path = next(path for path in paths if path.exists())
        source = open_series(path, name)
        display = simple.Show(source, view)
        display.SetRepresentationType("Point Gaussian")
        set_radius(display, 0.6, setup)
        if entry["fill"] not in SOLID_COLOURS:
            colour_by_flow(source, display, [file["time"] for file in json.loads(path.read_bytes())["files"]])
            continue
        display.ColorArrayName = ["POINTS", ""]
        display.DiffuseColor = display.AmbientColor = SOLID_COLOURS[entry["fill"]]
        # A large wall is most likely the vessel, which would hide the rest.
        is_vessel = entry["fill"] == "shell" and setup["dims"] == 3 and entry["particles"] >= largest_wall / 4
        if is_vessel or entry["fill"] == "zone":
            set_radius(display, 0.2, setup)
            display.Opacity = 0.25
    for path in folder.glob("*.vt[pi].series"):
        open_series(path, path.name.rsplit(".", 2)[0])
    for path in folder.glob("*.vti"):
        open_series(path, path.stem)

    simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
    view.InteractionMode = "2D" if setup["dims"] == 2 else "3D"
    view.CameraFocalPoint = [0, 0, 0]
    view.CameraPosition, view.CameraViewUp = (
        ([0, 0, 1], [0, 1, 0]) if setup["dims"] == 2 else ([1, -2, 1], [0, 0, 1])
    )
    simple.ResetCamera(view)
    simple.Render(view)


show_run(Path(os.environ["SPHLUME_RUN"]))
