#!/usr/bin/python3
"""Runs SPHERIC test 2 and scores it against the experiment. Exits with 1 if a figure is missed.

The measurements are MARIN's, from Kleefsman et al., J. Comput. Phys. 206 (2005) 363-393.
"""

import argparse
import sys
from pathlib import Path

import numpy as np

from results import ROOT, Array, Check, Columns, Results, Runner, read_table, report

TANK = np.array([[0, -0.5, 0], [3.22, 0.5, 1]])
BLOCK = np.array([[0.6635, -0.2015, 0], [0.8245, 0.2015, 0.161]])


def is_inside(points: Array, box: Array) -> Array:
    return np.asarray(((points > box[0]) & (points < box[1])).all(axis=1))


def count_through_walls(results: Results) -> int:
    """Particles that are seen in a wall, or are lost. Spray that was seen above the rim does not count."""
    went_over: set[int] = set()
    through: set[int] = set()
    for number in range(len(results.series("water"))):
        frame = results.frame("water", number)
        r, ids = frame["r"], frame["id"]
        went_over.update(ids[r[:, 2] >= TANK[1, 2]].tolist())
        through.update(set(ids[~is_inside(r, TANK)].tolist()) - went_over)
        through.update(ids[is_inside(r, BLOCK)].tolist())
    lost = set(results.frame("water", 0)["id"].tolist()) - set(results.frame("water")["id"].tolist())
    return len(through | (lost - went_over))


def score(results: Results) -> list[Check]:
    probes = results.probes
    t = probes["t"]
    checks = [Check("P1 first passes 500 Pa, s", t[np.argmax(probes["P1"] > 500)], 0.393, 0.05)]
    for name, measured in (("P1", 2825), ("P3", 2119)):
        mean = np.interp(np.linspace(2, 2.5, 5001), t, probes[name]).mean()
        checks.append(Check(f"Mean of {name} over 2.0-2.5 s, Pa", mean, measured, 0.15 * measured))
    for time, height in ((0.5, 0.426), (1, 0.279), (2, 0.130)):
        checks.append(Check(f"H4 at {time} s, m", float(np.interp(time, t, probes["H4"])), height, 0.03))
    return [*checks, Check("Particles through a wall", count_through_walls(results), 0, 0)]


def plot(probes: Columns, reference: Path | None, picture: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 5.5), layout="constrained")
    panels = (
        ("P1", "Pa", "pressure"),
        ("P3", "Pa", "pressure"),
        ("H2", "m", "height"),
        ("H4", "m", "height"),
    )
    for axes, (name, unit, kind) in zip(figure.subplots(2, 2, sharex=True).flat, panels, strict=True):
        axes.plot(probes["t"], probes[name], linewidth=0.7, label="Sphlume")
        if reference:
            measured = read_table(reference / f"spheric02_{kind}.csv")
            axes.plot(
                measured["t_s"], measured[f"{name}_{unit}"], "k", linewidth=1, label="Kleefsman et al. 2005"
            )
        axes.set(xlim=(0, probes["t"][-1]), ylabel=f"{name}, {unit}", xlabel="t, s" if unit == "m" else "")
    figure.axes[0].legend()
    figure.savefig(picture, dpi=90)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "validation")
    parser.add_argument("--plot", type=Path, help="draw the probes into this picture")
    parser.add_argument("--reference", type=Path, help="a folder with the measured curves, for the plot")
    arguments = parser.parse_args()
    results = Runner.from_arguments(arguments).run("spheric2", ROOT / "examples/spheric2/spheric2.xml")
    print(f"SPHERIC test 2: {results.summary['loop_seconds']:.1f} s on {results.summary['device']}\n")
    if arguments.plot:
        plot(results.probes, arguments.reference, arguments.plot)
    return 0 if report(score(results)) else 1


if __name__ == "__main__":
    sys.exit(main())
