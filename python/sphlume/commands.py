"""The commands that are written in Python. The program hands them over to this."""

import argparse
import os
import re
import signal
import sys
import warnings
from pathlib import Path

from ._options import parser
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


COMMANDS = {each.__name__: each for each in (report, picture, surface, sample, view, converge, classes)}


def main() -> int:
    options = parser().parse_args()
    try:
        COMMANDS[options.command](options)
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
