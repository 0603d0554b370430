#!/usr/bin/python3
"""Times the benchmark on N ranks, one to a core, against N separate runs of an N-th of the size.

The separate runs go at the same time, so they meet the same memory and the same shared cores as the ranks do.
A rate is the steps of fluid particles in a second, and the ratio of the two is what the ranks' talk and
waiting leave of it.
"""

import argparse
import dataclasses
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmark_gate import FOLDER
from results import Runner, mpirun

CORES = sorted(os.sched_getaffinity(0))


def summary_of(runner: Runner, name: str, spacing: float, steps: int) -> Any:
    options = (f"--set=spacing={spacing}", f"--steps={steps}", "--no-frames", "--no-checkpoint")
    return runner.run(name, FOLDER / "case.xml", *options).summary


def run_together(runner: Runner, ranks: int, spacing: float, steps: int) -> Any:
    launcher = mpirun(ranks, "hwthread" if ranks <= len(CORES) else "none")
    return summary_of(dataclasses.replace(runner, launcher=launcher), "ranks", spacing, steps)


def run_apart(runner: Runner, count: int, spacing: float, steps: int) -> list[Any]:
    def run(k: int) -> Any:
        one_thread = ["env", "POCL_MAX_PTHREAD_COUNT=1", "POCL_CPU_MAX_CU_COUNT=1"]
        launcher = [*one_thread, "taskset", "--cpu-list", str(CORES[k % len(CORES)])]
        return summary_of(dataclasses.replace(runner, launcher=launcher), f"apart-{k}", spacing, steps)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def rate_of(summaries: list[Any]) -> float:
    return float(sum(each["fluid_particles"] * each["steps"] / each["loop_seconds"] for each in summaries))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "benchmark")
    parser.add_argument("--ranks", nargs="+", type=int, default=[len(CORES)], help="by default, the cores")
    parser.add_argument("--spacing", type=float, default=0.004, help="of the run on all ranks")
    parser.add_argument("--steps", type=int, default=80)
    arguments = parser.parse_args()
    runner, spacing, steps = Runner.from_arguments(arguments), arguments.spacing, arguments.steps

    # Kernels are compiled once, on a small case. Otherwise the separate runs would not start together.
    with ThreadPoolExecutor() as pool:
        for warming in [
            pool.submit(run, runner, n, 0.02, 2) for run, n in ((run_apart, 1), (run_together, 2))
        ]:
            warming.result()

    print("| Ranks | ms a step | Apart | The slowest | Ratio of rates | Busiest rank", end=" ")
    print("| Halo bytes a step | Messages a step | Device |")
    print("| --- " * 9 + "|")
    for ranks in arguments.ranks:
        apart = run_apart(runner, ranks, spacing * ranks ** (1 / 3), steps)
        together = run_together(runner, ranks, spacing, steps)
        cells = [
            str(together["ranks"]),
            f"{1e3 * together['loop_seconds'] / steps:.2f}",
            f"{1e3 * sum(each['loop_seconds'] for each in apart) / ranks / steps:.2f}",
            f"{1e3 * max(each['loop_seconds'] for each in apart) / steps:.2f}",
            f"{rate_of([together]) / rate_of(apart):.1%}",
            f"{together.get('busiest_rank', 1):.3f}",
            *(f"{together.get(name, 0) / steps:,.0f}" for name in ("halo_bytes", "halo_messages")),
            together["device"],
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
