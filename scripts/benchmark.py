#!/usr/bin/python3
"""Checks the benchmark's gate, and prints its timing table. Exits with 1 if the gate fails."""

import argparse
import sys

from benchmark_gate import FOLDER, check_curve, check_rates
from results import Results, Runner, report

# The spacing, and how far to run. The gate needs the first.
RUNS = {
    "whole": (0.0085, ("--end", "1.6")),
    "short": (0.0085, ("--steps", "200")),
    "million": (0.004, ("--end", "0.6")),
    "ten-million": (0.002, ("--steps", "200")),
    "one-million": (0.004, ("--steps", "200")),
    "hundred-million": (0.00094, ("--steps", "200")),
    "largest": (0.00058, ("--steps", "10")),
}


def timing_row(name: str, results: Results) -> str:
    spacing, extent = RUNS[name]
    summary = results.summary
    cells = [
        f"{spacing}, `{' '.join(extent)}`",
        f"{summary['fluid_particles']:,} / {summary['particles']:,}",
        f"{summary['steps']:,}",
        f"{1e3 * summary['loop_seconds'] / summary['steps']:.3f}",
        f"{summary['steps'] / summary['neighbour_rebuilds']:.1f}",
        f"{summary['device_bytes'] / summary['particles']:.0f}",
        summary["device"],
    ]
    return f"| {' | '.join(cells)} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "benchmark")
    parser.add_argument("--runs", nargs="+", choices=RUNS, default=["whole", "million", "ten-million"])
    arguments = parser.parse_args()
    runner = Runner.from_arguments(arguments)

    checks, rows = check_rates(runner), []
    for name in arguments.runs:
        spacing, extent = RUNS[name]
        results = runner.run(
            name,
            FOLDER / "case.xml",
            "--set",
            f"spacing={spacing}",
            "--no-frames",
            "--no-checkpoint",
            *extent,
        )
        checks += check_curve(results) if name == "whole" else []
        rows.append(timing_row(name, results))
    if not report(checks):
        print("\nThe gate failed, so no timing counts.")
        return 1
    if "whole" not in arguments.runs:
        print("\nOnly the rates were checked. The rest of the gate needs the run 'whole'.")
    print(
        "\n| Spacing and end | Fluid / all | Steps | ms a step | Steps a list | Bytes a particle | Device |"
    )
    print("| --- " * 7 + "|", *rows, sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
