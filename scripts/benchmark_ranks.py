#!/usr/bin/python3
"""Times the benchmark on several ranks, one to a core, and prints their efficiency and traffic."""

import argparse
import dataclasses

from benchmark_gate import FOLDER
from results import Runner, mpirun


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "benchmark")
    parser.add_argument(
        "--ranks", nargs="+", type=int, default=[1, 2, 4, 8, 16], help="the first is the base"
    )
    parser.add_argument("--spacing", default="0.004")
    parser.add_argument("--steps", default="50")
    arguments = parser.parse_args()
    print("| Ranks | ms a step | Efficiency | Fullest rank | Halo bytes a step | Messages a step | Device |")
    print("| --- " * 7 + "|")
    base = 0.0
    for ranks in arguments.ranks:
        runner = dataclasses.replace(Runner.from_arguments(arguments), launcher=mpirun(ranks, "hwthread"))
        options = (f"--set=spacing={arguments.spacing}", f"--steps={arguments.steps}")
        summary = runner.run("ranks", FOLDER / "case.xml", *options, "--no-frames", "--no-checkpoint").summary
        steps = summary["steps"]
        seconds = summary["loop_seconds"] / steps
        base = base or ranks * seconds
        cells = [
            f"{summary['ranks']} | {1e3 * seconds:.2f} | {base / ranks / seconds:.0%}",
            f"{summary.get('fullest_rank', 1):.3f}",
            *(f"{summary.get(name, 0) / steps:,.0f}" for name in ("halo_bytes", "halo_messages")),
            summary["device"],
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
