"""The commands that are written in Python. The program hands them over to this."""

import argparse
import os
import re
import signal
import sys
import warnings
from contextlib import suppress
from pathlib import Path

from .errors import CaseError, RunError, SphlumeWarning

# Each command imports what it needs, so that help is quick, and a package that is missing can be named.


def report(options: argparse.Namespace) -> None:
    from ._files import replacing
    from ._report import report_page
    from .results import read

    window = options.start, options.stop
    page = report_page(
        read(options.folder), options.overlay, dict(options.match), options.field, options.frames, window
    )
    path = options.output or options.folder / "report.html"
    with replacing(path) as temporary:
        temporary.write_text(page, encoding="utf-8", errors="replace")
    print(f"Open {path} in a browser.")


def picture(options: argparse.Namespace) -> None:
    from .results import read

    path = options.output or options.folder / "picture.png"
    read(options.folder).picture(options.time, options.field).save(path)
    print(f"Picture: {path}")


def surface(options: argparse.Namespace) -> None:
    from ._closed_surface import closed_surface_of
    from ._scene import Film
    from ._surface import surface_of
    from ._vtk import write_series
    from .results import read

    film = Film(read(options.folder))
    film.check_fluid(options.fluid, "--fluid")
    pitch = options.pitch
    kind = options.format or ("ply" if options.closed else "vtp")
    if kind != "vtp" and not options.closed and film.setup["dims"] == 2:
        raise CaseError(f"--format: in 2D the surface is lines, and {kind} is for triangles. Add --closed.")
    scenes = (film.scene(number).with_only(options.fluid) for number in range(len(film.times)))
    meshes = (
        (
            scene.t,
            closed_surface_of(scene, pitch, kind == "vtp") if options.closed else surface_of(scene, pitch),
        )
        for scene in scenes
    )
    series = write_series(options.folder, free_name(options), kind, meshes)
    if kind == "vtp":
        print(f"Open {series} in ParaView.")
    else:
        print(f"Written: {options.folder / options.name}/*.{kind}, with their times in {series}")


def sample(options: argparse.Namespace) -> None:
    from ._sampling import box_of, sample_grid
    from ._scene import Film
    from ._vtk import write_series
    from .results import read

    film = Film(read(options.folder))
    low, high = box_of(film, options.min, options.max, options.plane)
    grids = sample_grid(film, low, high, options.pitch, options.format == "csv")
    print(f"Written: {write_series(options.folder, free_name(options), options.format, grids)}")


def view(options: argparse.Namespace) -> None:
    from ._scene import Film
    from .results import read

    Film(read(options.folder))
    os.environ["SPHLUME_RUN"] = str(options.folder.absolute())
    try:
        os.execlp(
            options.paraview, options.paraview, f"--script={Path(__file__).with_name('paraview_script.py')}"
        )
    except OSError as error:
        raise CaseError(
            f"'{options.paraview}' does not start: {error.strerror}. Name ParaView with --paraview."
        ) from None


def converge(options: argparse.Namespace) -> None:
    from ._console import replace_streams
    from ._interrupts import interrupt_on_ending_signals
    from ._study_folder import ConvergenceFolder
    from .convergence import converge

    replace_streams()
    sys.dont_write_bytecode = True  # A case's hooks leave nothing beside them.
    folder = options.output or Path(f"{options.case.stem}-converge")
    caught = interrupt_on_ending_signals()
    warnings.filterwarnings("ignore", category=SphlumeWarning)  # They are printed under the table.
    try:
        study = converge(
            options.case,
            folder,
            budget=options.budget,
            ratio=options.ratio,
            spacings=options.spacings,
            window=(options.start, options.stop),
            variables=dict(options.set),
            end=options.end,
            device=options.device,
            overwrite=options.overwrite,
            resume=options.resume,
            frames=not options.no_frames,
            progress=print,
        )
    except KeyboardInterrupt:
        print("Interrupted. Add --resume to go on.")
        sys.exit(128 + (caught[0] if caught else signal.SIGINT))
    print(f"\n{study}\n")
    for warning in study.warnings:
        print(f"Warning, {warning['run']}: {warning['message']}")
    print(f"Written: {folder / ConvergenceFolder.TABLE}. Open {study.page} in a browser.")


def classes(options: argparse.Namespace) -> None:
    from ._classes import own_module, shipped_module
    from ._files import replacing

    folder = options.output.absolute().parent if options.output else Path.cwd()
    is_own = options.file or options.plugin
    code = own_module(options.file, options.plugin, folder) if is_own else shipped_module()
    if options.output is None:
        print(code, end="")
        return
    with replacing(options.output) as temporary:
        temporary.write_text(code, encoding="utf-8")


def free_name(options: argparse.Namespace) -> str:
    from ._scene import series_names
    from .results import read

    name = str(options.name)
    taken = ["frames", *series_names(read(options.folder).setup)]
    if name in taken or name.endswith(".loads") or not re.fullmatch(r"\w[\w .-]*", name):
        raise CaseError(
            f"This series cannot be called '{name}'. Give a --name of letters and digits that no set has."
        )
    return name


def positive(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError
    return float(text)


def count(text: str) -> int:
    if int(text) < 0:
        raise ValueError
    return int(text)


def point(text: str) -> list[float]:
    return [float(part) for part in text.split(",")]


def plane(text: str) -> tuple[int, float]:
    axis, _, place = text.partition("=")
    return ["x", "y", "z"].index(axis.strip().lower()), float(place)


def pair(text: str) -> tuple[str, str]:
    ours, theirs = text.rsplit("=", 1)
    return ours.strip(), theirs.strip()


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not '{text}'")
    return name.strip(), value


def duration(text: str) -> float:
    """In seconds."""
    units = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}
    with suppress(KeyError, ValueError):
        number = text.rstrip("smhin")
        return positive(number) * units[text[len(number) :]]
    raise argparse.ArgumentTypeError(f"write a time such as 90s, 20min or 1.5h, not '{text}'")


def add_converge_options(command: argparse.ArgumentParser) -> None:
    command.set_defaults(command=converge)
    add = command.add_argument
    add("case", type=Path, metavar="CASE", help="The case's XML file")
    add("--budget", type=duration, metavar="TIME", help="The wall time to fill, such as 90s, 20min or 1.5h")
    add("--ratio", type=float, metavar="R", help="Of each spacing to the next finer one (1.5)")
    add("--spacings", type=point, metavar="A,B,C", help="All three, in metres")
    add("--from", dest="start", type=float, metavar="T", help="The start of the figures' window (0)")
    add("--to", dest="stop", type=float, metavar="T", help="Its end (that of the run)")
    add(
        "--set",
        type=assignment,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="Override a scalar variable, or the finest spacing",
    )
    add("--end", type=positive, metavar="T", help="End at this time, in seconds")
    add("--device", default="", metavar="gpu|cpu|P:D", help="The device; see 'sphlume devices'")
    add("-o", "--output", type=Path, metavar="DIR", help="The output folder; NAME-converge for NAME.xml")
    add("--no-frames", action="store_true", help="Write the tables, and no frame")
    add = command.add_mutually_exclusive_group().add_argument
    add("--overwrite", action="store_true", help="Replace an earlier study in that folder")
    add("--resume", action="store_true", help="Go on with that study, or read it with another window")


def add_classes_options(command: argparse.ArgumentParser) -> None:
    command.set_defaults(command=classes)
    add = command.add_argument
    add("file", type=Path, nargs="?", metavar="FILE", help="A component of your own, or a case that has some")
    add("--plugin", type=Path, metavar="FILE", help="A library of tools")
    add("-o", "--output", type=Path, metavar="FILE.py", help="The module to write, in place of printing it")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="sphlume")
    commands = top.add_subparsers(required=True)
    add_converge_options(commands.add_parser("converge"))
    add_classes_options(commands.add_parser("classes"))
    add = {}
    for command in (report, picture, surface, sample, view):
        own = commands.add_parser(command.__name__)
        own.set_defaults(command=command)
        own.add_argument("folder", type=Path, metavar="DIR", help="The output folder of a run")
        add[command] = own.add_argument

    for command, usual in ((report, "report.html"), (picture, "picture.png")):
        add[command]("-o", "--output", type=Path, metavar="FILE", help=f"In place of DIR/{usual}")
        add[command]("--field", metavar="NAME", help="What gives the colours, such as speed, p or u.x")
    add[report](
        "--overlay",
        type=Path,
        action="append",
        default=[],
        metavar="CSV|DIR",
        help="Measurements, or another run",
    )
    add[report](
        "--match",
        type=pair,
        action="append",
        default=[],
        metavar="OURS=THEIRS",
        help="Pairs a column of the run, or t, with one of an overlay",
    )
    add[report]("--frames", type=count, default=100, metavar="N", help="The most in the animation (100)")
    add[report]("--from", dest="start", type=float, metavar="T", help="The start of the analysis' window")
    add[report]("--to", dest="stop", type=float, metavar="T", help="Its end (that of the run)")
    add[picture]("--time", type=float, metavar="T", help="The frame nearest to it, and not the last")
    for command, usual in ((surface, "half the finest spacing"), (sample, "the finest spacing")):
        add[command]("--pitch", type=positive, metavar="METRES", help=f"Of the grid ({usual} that fits)")
        add[command]("--name", default=command.__name__, help=f"Of the series ({command.__name__})")
    add[surface]("--fluid", metavar="NAME", help="The surface of this fluid alone")
    add[surface](
        "--closed", action="store_true", help="The fluid's whole boundary, watertight, as for Blender"
    )
    add[surface](
        "--format", choices=("vtp", "ply", "obj", "stl"), help="Of the meshes (vtp, or ply if closed)"
    )
    add[sample](
        "--plane",
        type=plane,
        action="append",
        default=[],
        metavar="y=0.2",
        help="Flattens the grid along this axis",
    )
    for corner in ("min", "max"):
        add[sample](
            f"--{corner}",
            type=point,
            metavar="X,Y[,Z]",
            help=f"A corner of the grid. Write --{corner}=-1,0 for one that is negative",
        )
    add[sample]("--format", choices=("vti", "csv"), default="vti")
    add[view]("--paraview", default="paraview", metavar="PROGRAM", help="If it is not on PATH")
    return top


def main() -> int:
    options = parser().parse_args()
    try:
        options.command(options)
    except ModuleNotFoundError as error:
        print(
            f"This needs the package {error.name} in {sys.executable}. Install it with apt or pip.",
            file=sys.stderr,
        )
        return 2
    except (CaseError, RunError, OSError) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, CaseError) else 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0
