#!/usr/bin/python3
"""Runs the examples, and writes their pictures and the page that shows them, docs/gallery.md.

The examples and their descriptions come from the tables of examples/README.md.
"""

import argparse
import io
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.image import imread

from results import ROOT, Array, Results, Runner

EXAMPLES = ROOT / "examples"
PAGE = ROOT / "docs/gallery.md"
PICTURES = ROOT / "docs/gallery"
INTRODUCTION = """\
# Gallery of examples

<!-- Written by scripts/gallery.py from examples/README.md. -->

`sphlume new NAME` copies an example into a new folder, and [the list of examples](../examples/README.md) says
how long each takes to run. Every picture comes from a run of its example, and gives the time and the particle
spacing. A spacing marked "coarsened" is larger than the example's own, so your run will show more detail.
A thick wall or body looks hollow in a section, because only its outer layers have particles.
"""
WIDTH = 8.0  # Inches, at 100 dots each.
SOLID_COLOURS = {"shell": "#9ea3ad", "rigid": "#b8854d", "face": "#c7d6e0", "zone": "#6b5335"}
MATERIAL_COLOURS = np.array(["#e6f0f7", "#2a7fc4", "#d9a441"])  # Gas, liquid and soil, by their density.
LABELS = {
    "speed": "Speed (m/s)",
    "p": "Pressure (Pa)",
    "u.x": "u.x (m/s)",
    "u.y": "u.y (m/s)",
    "spacing": "Spacing (m)",
    "temperature": "Temperature (K)",
    "displacement.x": "Run-out (m)",
}


@dataclass(frozen=True)
class Example:
    group: str
    name: str
    file: Path
    shows: str


def list_examples() -> list[Example]:
    """Reads the rows that `sphlume new` reads, each with the heading above it."""
    examples, group = [], ""
    for line in (EXAMPLES / "README.md").read_text().splitlines():
        if line.startswith("## "):
            group = line.removeprefix("## ")
        elif row := re.fullmatch(r"\| \[(\w+)\]\((.+?)\) \| (.+) \| (.+) \|", line):
            examples.append(Example(group, row[1], EXAMPLES / row[2], row[3]))
    return examples


def gallery_page() -> str:
    parts, group = [INTRODUCTION], ""
    for example in list_examples():
        if example.group != group:
            group = example.group
            parts.append(f"## {group}\n")
        parts.append(
            f"### {example.name}\n\n"
            f"{example.shows}: [{example.file.name}](../{example.file.relative_to(ROOT)})\n\n"
            f"![The example {example.name}](gallery/{example.name}.webp)\n"
        )
    return "\n".join(parts)


Drawing = Callable[[Runner, Results], Figure]


def figure_of(file: Path) -> Figure:
    """A picture that another program has drawn, with room for a caption below."""
    pixels = imread(file)
    figure = Figure((pixels.shape[1] / 100, pixels.shape[0] / 100 + 0.15), dpi=100)
    caption = 15 / (len(pixels) + 15)
    axes = figure.add_axes((0, caption, 1, 1 - caption))
    axes.imshow(pixels)
    axes.set_axis_off()
    return figure


def whole(field: str = "speed") -> Drawing:
    """The last frame, as `sphlume picture` draws it."""

    def draw(runner: Runner, run: Results) -> Figure:
        command = [str(runner.program), "picture", str(run.folder), "--field", field]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return figure_of(run.folder / "picture.png")

    return draw


def new_plot(height: float, xlabel: str, ylabel: str) -> tuple[Figure, Axes]:
    figure = Figure((WIDTH, height), dpi=100, layout="compressed")
    axes = figure.add_subplot(xlabel=xlabel, ylabel=ylabel)
    figure.supxlabel(" ", fontsize=6)  # Room for the caption.
    return figure, axes


def mooring_segments(run: Results) -> Array:
    """The two ends of each segment of the lines in the last frame."""
    from sphlume._arrays import read_series, read_vtk_xml

    segments = []
    for series in run.folder.glob("*_lines.vtp.series"):
        lines = read_vtk_xml(run.folder / read_series(series)[-1]["name"])
        points = lines["Points"]["Points"][lines["Lines"]["connectivity"]]
        for line in np.split(points, lines["Lines"]["offsets"][:-1]):
            segments += list(np.stack([line[:-1], line[1:]], axis=1))
    return np.reshape(segments + massless_lines(run), (-1, 2, 3))


def massless_lines(run: Results) -> list[Array]:
    """A run does not write these lines, so they are placed from the case and the body's motion, in 2D."""

    def point(text: str) -> complex:
        return complex(*map(float, text.split(",")))

    segments = []
    for body in ElementTree.parse(run.folder / "case.xml").iter("Body"):
        for line in body.iterfind("Mooring[@stiffness]"):
            x, y, angle = (run.bodies[f"{body.get('name')}.{column}"] for column in ("x", "y", "angle"))
            centre = x + 1j * y
            fairlead = centre[-1] + (point(line.attrib["at"]) - centre[0]) * np.exp(1j * angle[-1])
            segments.append(
                np.array([[end.real, end.imag, 0] for end in (fairlead, point(line.attrib["to"]))])
            )
    return segments


def section(field: str, x: tuple[float, float], z: tuple[float, float], y: float = 0) -> Drawing:
    """A window on the last frame, with the mooring lines. In 3D it is the vertical section at `y`."""

    def draw(runner: Runner, run: Results) -> Figure:
        import sphlume
        from sphlume._picture import WATER

        results = sphlume.read(run.folder)
        up = results.dims - 1
        height = min(4.6, 1 + 0.78 * WIDTH * (z[1] - z[0]) / (x[1] - x[0]))
        figure, axes = new_plot(max(height, 2.2), "x (m)", f"{'xyz'[up]} (m)")
        axes.set(xlim=x, ylim=z, aspect="equal")

        def add_discs(points: Array, spacings: Array) -> EllipseCollection:
            sizes = 1.5 * spacings  # Neighbours overlap enough to leave no holes.
            discs = EllipseCollection(
                sizes, sizes, 0, units="xy", offsets=points, offset_transform=axes.transData, linewidths=0
            )
            axes.add_collection(discs, autolim=False)
            return discs

        fluids: list[tuple[Array, Array, Array]] = []
        for entry in results.setup["sets"]:
            frame = results.frame(entry["name"])
            if "spacing" not in frame:
                frame["spacing"] = results.setup["spacing"]
            if results.dims == 3:
                frame = frame[(frame["r.y"] - y).abs() < 0.75 * frame["spacing"]]
            points, spacings = frame[["r.x", f"r.{'xyz'[up]}"]].to_numpy(), frame["spacing"].to_numpy()
            if entry["fill"] in SOLID_COLOURS:
                # A porous zone is stippled over the fluid in it.
                discs = add_discs(points, spacings * (0.4 if entry["fill"] == "zone" else 1))
                discs.set(color=SOLID_COLOURS[entry["fill"]], zorder=2)
            else:
                frame["speed"] = np.linalg.norm(frame.filter(regex=r"^u\.[xyz]$"), axis=1)
                in_view = ((points > (x[0], z[0])) & (points < (x[1], z[1]))).all(axis=1)
                fluids.append((points[in_view], spacings[in_view], frame[field].to_numpy()[in_view]))

        points, spacings, values = (np.concatenate(column) for column in zip(*fluids, strict=True))
        discs = add_discs(points, spacings)
        if field == "rho":
            discs.set_color(MATERIAL_COLOURS[np.digitize(values, (500, 1300))])
        else:
            discs.set(array=values, cmap=WATER, clim=tuple(np.quantile(values, [0.005, 0.995])))
            figure.colorbar(discs, ax=axes, label=LABELS.get(field, field), aspect=6 * height, pad=0.02)
        axes.add_collection(LineCollection(mooring_segments(run)[:, :, [0, up]], color="black", zorder=3))
        return figure

    return draw


def curve(table: str, x: str, y: str, xlabel: str, ylabel: str) -> Drawing:
    def draw(runner: Runner, run: Results) -> Figure:
        import sphlume

        rows = sphlume.read(run.folder).table(table).reset_index()
        figure, axes = new_plot(3.2, xlabel, ylabel)
        axes.plot(rows[x], rows[y])
        return figure

    return draw


def record_and_gauge(runner: Runner, run: Results) -> Figure:
    t, millimetres = np.loadtxt(EXAMPLES / "waves/record.csv", delimiter=",", skiprows=1, unpack=True)
    level = run.probes["gauge"]
    figure, axes = new_plot(3.2, "Time (s)", "Surface elevation (m)")
    axes.plot(t, millimetres / 1000, "--", color="0.3", label="Record")
    axes.plot(run.probes["t"], level - level[0], label="Gauge")
    axes.legend()
    return figure


def velocity_profile(runner: Runner, run: Results) -> Figure:
    frame = run.frame("mud")
    figure, axes = new_plot(3.2, "Velocity along the channel (m/s)", "y (m)")
    axes.plot(frame["u"][:, 0], frame["r"][:, 1], ".")
    return figure


def pier_loads(runner: Runner, run: Results) -> Figure:
    """The flow, and beside it the pressure on the pier's own mesh as the surge sees it."""
    import sphlume

    whole()(runner, run)
    loads = sphlume.read(run.folder).loads("pier")[-1]
    figure = Figure((WIDTH + 1, 4.2), dpi=100, layout="constrained")
    flow, pier = figure.subplots(1, 2, width_ratios=(4, 1))
    flow.imshow(imread(run.folder / "picture.png"))
    flow.set_axis_off()
    corners = loads.nodes[["x", "y", "z"]].to_numpy()[loads.faces.filter(like="corner") - 1]
    far_to_near = np.argsort(-corners[:, :, 0].mean(axis=1))
    faces = PolyCollection(corners[far_to_near][:, :, 1:], cmap="inferno", edgecolors="face")
    faces.set_array(loads.faces["pressure"].to_numpy()[far_to_near])
    pier.add_collection(faces)
    pier.autoscale()
    pier.set(aspect="equal", xlabel="y (m)", ylabel="z (m)")
    figure.colorbar(faces, ax=pier, label="Pressure on the upstream side (Pa)")
    figure.supxlabel(" ", fontsize=6)
    return figure


@dataclass(frozen=True)
class Shot:
    """When an example is pictured, and how.

    `spacing` coarsens it enough for one core of a CPU. With `--full` it keeps its own spacing, and runs to
    `full_time` if there is one. No time means the example's own end.
    """

    draw: Drawing
    time: float | None = None
    spacing: float | None = None
    full_time: float | None = None
    edit: tuple[str, str] = ("", "")  # A replacement in the case's text that the coarser spacing needs.


FINE_FLAG = ('name="flag"', 'name="flag" spacing="0.005"')
SHOTS = {
    "dam_break": Shot(whole(), 0.42),
    "vessel": Shot(whole(), 2.7),
    "sloshing": Shot(section("speed", (-0.5, 0.5), (-0.05, 0.36)), 2.45, 0.004),
    "six_axes": Shot(whole(), 2, 0.025),
    "spheric2": Shot(whole(), 0.6, 0.03),
    "floating": Shot(section("p", (-0.05, 1.05), (-0.05, 0.42)), 2),
    "moored": Shot(section("p", (0.9, 3.1), (-0.05, 0.6)), 6, 0.02),
    "raft": Shot(section("p", (0.4, 3.6), (-0.05, 0.7)), 5.5, 0.025),
    "box": Shot(section("p", (-1.6, 1.6), (-0.6, 0.2)), 0.1, 0.04, full_time=9),
    "blocks": Shot(section("speed", (-2, 3), (-0.05, 3)), 1.2, 0.02, full_time=2.5),
    "flume": Shot(section("u.x", (-0.3, 6), (-0.05, 0.75)), 7, 0.025),
    "sea_wall": Shot(section("u.y", (-0.3, 4), (-0.05, 0.8)), 8.2, 0.02),
    "focused": Shot(curve("probes.csv", "t", "focus", "Time (s)", "Level at the focus (m)"), None, 0.04),
    "series": Shot(record_and_gauge, None, 0.04),
    "oblique": Shot(whole("u.z"), 3.5, 0.075, full_time=8),
    "dike": Shot(section("speed", (2.8, 5.9), (-0.05, 0.85)), 6.58, 0.02, full_time=7.85),
    "dam": Shot(section("speed", (-0.03, 0.92), (-0.03, 0.4)), 0.6),
    "breakwater": Shot(section("speed", (5, 8), (-0.05, 0.85)), 10, 0.025),
    "reservoir": Shot(whole(), 7, 0.9),
    "pier": Shot(pier_loads, 0.4),
    "slam": Shot(section("p", (-0.6, 0.6), (-0.35, 0.15)), 0.03, 0.032),
    "sphere": Shot(section("spacing", (-0.8, 0.8), (-0.6, 0.3)), 0.3, 0.06),
    "rubber_gate": Shot(section("p", (-0.01, 0.3), (-0.01, 0.15)), 0.12, 0.00125),
    "block": Shot(section("speed", (-0.01, 0.6), (-0.01, 0.25)), 0.25, 0.003),
    "flag": Shot(section("speed", (0, 1.4), (-0.02, 0.43)), 8, 0.0125, full_time=12, edit=FINE_FLAG),
    "baffle": Shot(section("p", (-0.04, 0.7), (-0.04, 0.3), y=0.1), 0.9, 0.025),
    "column": Shot(section("displacement.x", (-0.02, 0.5), (-0.02, 0.12)), 0.6),
    "slide": Shot(section("rho", (0, 2.6), (-0.05, 0.9)), 0.9, 0.0125),
    "jet": Shot(section("T", (-0.06, 1.06), (-0.05, 0.6)), 2.5),
    "river": Shot(section("speed", (0, 4), (-0.05, 0.8)), 3, 0.02),
    "cylinder": Shot(section("u.y", (0, 2.2), (-0.02, 0.43)), 5, 0.01),
    "bubble": Shot(section("rho", (-0.05, 1.05), (-0.05, 2.05)), 2.5, 1 / 60),
    "bingham": Shot(velocity_profile, None, 0.1 / 30),
    "viscometer": Shot(section("speed", (-0.023, 0.023), (-0.023, 0.023)), 0.1),
    "mound": Shot(section("speed", (-0.02, 0.7), (-0.02, 0.12)), 3, 0.005),
    "air_dam_break": Shot(section("rho", (1, 3.3), (-0.06, 1.4)), 1.5, 0.02),
    "sessile": Shot(section("p", (-3e-3, 3e-3), (-3e-4, 1.7e-3))),
    "rise": Shot(section("p", (-0.0055, 0.0055), (-0.0005, 0.014)), 0.3),
    "hot_drop": Shot(section("temperature", (-3e-3, 3e-3), (-4e-4, 2e-3)), 0.012),
    "cavity": Shot(section("temperature", (-0.01, 0.11), (-0.01, 0.11)), 8, 0.0025),
    "heat": Shot(section("T", (-0.08, 1.08), (-0.08, 0.48))),
    "rdf": Shot(curve("rdf.csv", "r_max", "sum", "Distance r (m)", "g(r)")),
    "steering": Shot(curve("steering.csv", "t", "speed", "Time (s)", "Mean speed (m/s)")),
    "plugin": Shot(section("dye", (0, 1), (0, 1))),
    "benchmark": Shot(whole(), 0.6, 0.017),
}


def copy_example(runner: Runner, example: Example) -> Path:
    """Copies it as a user would, and builds its plug-in if it has one. Returns the copy of its file."""
    folder = runner.work / f"{example.name}-case"
    shutil.rmtree(folder, ignore_errors=True)
    commands = [[str(runner.program), "new", example.name, str(folder)]]
    if example.file.with_name("CMakeLists.txt").exists():
        build = str(folder / "build")
        commands += [["cmake", "-S", str(folder), "-B", build, f"-DSPHLUME_INCLUDE={ROOT / 'include'}"]]
        commands += [["cmake", "--build", build]]
    for command in commands:
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return folder / example.file.name


def picture_of_script(runner: Runner, example: Example, reuse: bool) -> Figure:
    """A script draws its own picture, NAME.png."""
    picture = runner.work / f"{example.name}-case/{example.name}.png"
    if not (reuse and picture.exists()):
        script = copy_example(runner, example)
        packages = runner.program.resolve().parent.parent / "share/sphlume/python"
        command = ["env", f"PYTHONPATH={packages}", "MPLBACKEND=agg", sys.executable, script.name]
        subprocess.run(command, cwd=script.parent, check=True, stdout=subprocess.DEVNULL)
    return figure_of(picture)


def picture_of_case(runner: Runner, example: Example, reuse: bool, full: bool) -> Figure:
    import sphlume

    shot = SHOTS.get(example.name, Shot(whole()))
    end, spacing = (shot.full_time or shot.time, None) if full else (shot.time, shot.spacing)
    run = Results(runner.work / example.name)
    if not (reuse and (run.folder / "summary.json").exists()):
        options = [f"--end={end}"] if end else []
        options += [f"--set=spacing={spacing}"] if spacing else []
        case = copy_example(runner, example)
        if spacing:
            case.write_text(case.read_text().replace(*shot.edit))
        runner.run(example.name, case, "--no-checkpoint", *options)
    figure = shot.draw(runner, run)
    caption = f"t = {run.totals['t'][-1]:.3g} s, spacing {sphlume.read(run.folder).setup['spacing']:.3g} m"
    figure.text(0.01, 0.015, caption + " (coarsened)" * bool(spacing), fontsize=9, color="0.35")
    return figure


def main() -> None:
    examples = {example.name: example for example in list_examples()}
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "gallery")
    parser.add_argument("--only", nargs="*", choices=examples, default=examples, help="just these examples")
    parser.add_argument("--full", action="store_true", help="keep each example's own spacing, as on a GPU")
    parser.add_argument("--reuse", action="store_true", help="draw the runs that are in the work folder")
    parser.add_argument("--pictures", type=Path, default=PICTURES, help="the folder for the pictures")
    arguments = parser.parse_args()
    runner = Runner.from_arguments(arguments)
    for folder in (runner.work, arguments.pictures):
        folder.mkdir(parents=True, exist_ok=True)
    PAGE.write_text(gallery_page())
    for name in arguments.only:
        start = time.monotonic()
        if examples[name].file.suffix == ".py":
            figure = picture_of_script(runner, examples[name], arguments.reuse)
        else:
            figure = picture_of_case(runner, examples[name], arguments.reuse, arguments.full)
        content = io.BytesIO()
        figure.savefig(content, format="webp", bbox_inches="tight", pil_kwargs={"quality": 80})
        (arguments.pictures / f"{name}.webp").write_bytes(content.getvalue())
        print(f"{name}: {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
