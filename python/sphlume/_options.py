"""The options of the commands that are written in Python."""

import argparse
from contextlib import suppress
from pathlib import Path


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
    add = command.add_argument
    add("file", type=Path, nargs="?", metavar="FILE", help="A component of your own, or a case that has some")
    add("--plugin", type=Path, metavar="FILE", help="A library of tools")
    add("-o", "--output", type=Path, metavar="FILE.py", help="The module to write, in place of printing it")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="sphlume")
    commands = top.add_subparsers(dest="command", required=True)
    add_converge_options(commands.add_parser("converge"))
    add_classes_options(commands.add_parser("classes"))
    add = {}
    for command in ("report", "picture", "surface", "sample", "view"):
        own = commands.add_parser(command)
        own.add_argument("folder", type=Path, metavar="DIR", help="The output folder of a run")
        add[command] = own.add_argument

    for command, usual in (("report", "report.html"), ("picture", "picture.png")):
        add[command]("-o", "--output", type=Path, metavar="FILE", help=f"In place of DIR/{usual}")
        add[command]("--field", metavar="NAME", help="What gives the colours, such as speed, p or u.x")
    add["report"](
        "--overlay",
        type=Path,
        action="append",
        default=[],
        metavar="CSV|DIR",
        help="Measurements, or another run",
    )
    add["report"](
        "--match",
        type=pair,
        action="append",
        default=[],
        metavar="OURS=THEIRS",
        help="Pairs a column of the run, or t, with one of an overlay",
    )
    add["report"]("--frames", type=count, default=100, metavar="N", help="The most in the animation (100)")
    add["report"]("--from", dest="start", type=float, metavar="T", help="The start of the analysis' window")
    add["report"]("--to", dest="stop", type=float, metavar="T", help="Its end (that of the run)")
    add["picture"]("--time", type=float, metavar="T", help="The frame nearest to it, and not the last")
    for command, usual in (("surface", "half the finest spacing"), ("sample", "the finest spacing")):
        add[command]("--pitch", type=positive, metavar="METRES", help=f"Of the grid ({usual} that fits)")
        add[command]("--name", default=command, help=f"Of the series ({command})")
    add["surface"]("--fluid", metavar="NAME", help="The surface of this fluid alone")
    add["surface"](
        "--closed", action="store_true", help="The fluid's whole boundary, watertight, as for Blender"
    )
    add["surface"](
        "--format", choices=("vtp", "ply", "obj", "stl"), help="Of the meshes (vtp, or ply if closed)"
    )
    add["sample"](
        "--plane",
        type=plane,
        action="append",
        default=[],
        metavar="y=0.2",
        help="Flattens the grid along this axis",
    )
    for corner in ("min", "max"):
        add["sample"](
            f"--{corner}",
            type=point,
            metavar="X,Y[,Z]",
            help=f"A corner of the grid. Write --{corner}=-1,0 for one that is negative",
        )
    add["sample"]("--format", choices=("vti", "csv"), default="vti")
    add["view"]("--paraview", default="paraview", metavar="PROGRAM", help="If it is not on PATH")
    return top
