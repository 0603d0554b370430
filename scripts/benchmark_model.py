#!/usr/bin/python3
"""Times the default model, and what each feature adds to its step or saves."""

import argparse
import re
from pathlib import Path
from typing import Any

from results import ROOT, Runner

CASES = ROOT / "examples/speed"


def milliseconds(summary: Any) -> float:
    return float(1e3 * summary["loop_seconds"] / summary["steps"])


def flow_row(summary: Any) -> str:
    pace = summary["loop_seconds"] / summary["t"]
    size = f"{summary['fluid_particles']:,} particles to {summary['t']:g} s"
    return f"{size}: {pace:.2f} s a simulated second, {milliseconds(summary):.3f} ms a step"


def spheric2(runner: Runner) -> None:
    case = ROOT / "examples/spheric2/spheric2.xml"
    print(
        "SPHERIC test 2,",
        flow_row(runner.run("spheric2", case, "--set=spacing=0.0088", "--no-frames").summary),
    )
    # A short run has kernels of its own, which the first of these compiles.
    for _ in range(2):
        warm = runner.run("spheric2", case, "--set=spacing=0.0088", "--steps=1", "--no-frames").summary
    print(f"Its start-up: {warm['startup_seconds']:.2f} s")


def flat(runner: Runner) -> None:
    print("2D dam break,", flow_row(runner.run("flat", CASES / "dam_break_2d.xml").summary))


def small(runner: Runner) -> None:
    print("Small dam break,", flow_row(runner.run("small", CASES / "small.xml", "--no-frames").summary))


def additions(runner: Runner) -> None:
    base = runner.run("tank", CASES / "tank.xml", "--no-frames").summary
    print(f"The tank alone: {milliseconds(base):.3f} ms a step on {base['device']}")
    size = base["device_bytes"]
    print(f"Its memory: {1e-6 * size:.0f} MB, {size / base['particles']:.0f} bytes a particle")
    options = {
        "conduction": "--no-frames",
        "output": f"--set=mean_step={base['t'] / base['steps']}",
        "spray": "--no-frames",
        "body": "--no-frames",
    }
    for name, option in options.items():
        summary = runner.run(name, CASES / f"{name}.xml", option).summary
        time, memory = (
            milliseconds(summary) / milliseconds(base),
            summary["device_bytes"] / base["device_bytes"],
        )
        print(f"With {name}: {time - 1:+.1%} time, {memory - 1:+.1%} memory")


def edited(runner: Runner, case: Path, pattern: str, replacement: str = "") -> Path:
    """A copy of the case in the working folder."""
    runner.work.mkdir(parents=True, exist_ok=True)
    copy = runner.work / case.name
    copy.write_text(re.sub(pattern, replacement, case.read_text(), flags=re.DOTALL))
    return copy


def refinement(runner: Runner) -> None:
    case = ROOT / "examples/refinement/slam.xml"
    refined = runner.run("slam", case, "--no-frames").summary
    finest = f"--set=spacing={refined['levels'][-1]['spacing']}"
    even = runner.run("slam_even", edited(runner, case, "<Refine.*?/>"), finest, "--no-frames").summary
    print(
        f"Slam: {refined['loop_seconds']:.1f} s refined, {even['loop_seconds']:.1f} s at the finest spacing"
    )


def elastic(runner: Runner) -> None:
    case = CASES / "elastic.xml"
    wall = edited(runner, case, "<Elastic.*?(<Box.*?/>).*</Elastic>", r'<Wall name="block">\1</Wall>')
    for name, path in (("an elastic block", case), ("a wall in its place", wall)):
        summary = runner.run("elastic", path, "--steps=1000", "--no-frames").summary
        print(f"Water round {name}: {milliseconds(summary):.2f} ms a step")


def air(runner: Runner) -> None:
    """The spacings give about as many particles, enough to fill a GPU."""
    case = ROOT / "examples/fluids/air_dam_break.xml"
    alone = edited(runner, case, '<Fluid name="air".*?</Fluid>')
    for name, path, spacing in (("with air", case, 0.003), ("without", alone, 0.001)):
        summary = runner.run("air", path, f"--set=spacing={spacing}", "--end=0.3", "--no-frames").summary
        each = 1e6 * milliseconds(summary) / summary["fluid_particles"]
        print(f"Dam break {name}, {flow_row(summary)}, {each:.2f} ns a particle and step")


def main() -> None:
    parts = {part.__name__: part for part in (spheric2, flat, small, additions, refinement, elastic, air)}
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "benchmark")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    for name in arguments.only:
        parts[name](Runner.from_arguments(arguments))


if __name__ == "__main__":
    main()
