#!/usr/bin/python3
"""Times a thousand bodies and a thousand probes in two million particles, against their shapes as a wall."""

import argparse
from typing import Any

from results import Runner

SPACING, SIDE, PITCH = 0.01, 0.06, 0.1
PLACES = [((i + 0.5) * PITCH, (j + 0.5) * PITCH) for i in range(50) for j in range(20)]
CASE = """<Case dims="3" spacing="{spacing}">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0, 0" max="5, 2, 0.2"/></Fluid>
  <Wall name="tank"><Tank min="0, 0, 0" max="5, 2, 0.3" open="top"/></Wall>
  {solids}
  <Probes every="0.005">{probes}</Probes>
  <Time steps="1000"/>
</Case>"""


def cube(x: float, y: float) -> str:
    low, high = (f"{x + way:.3f}, {y + way:.3f}, {0.2 + way:.3f}" for way in (-SIDE / 2, SIDE / 2))
    return f'<Box min="{low}" max="{high}"/>'


def cases() -> dict[str, str]:
    cubes = [cube(*place) for place in PLACES]
    wall = f'<Wall name="cubes">{"".join(cubes)}</Wall>'
    bodies = "".join(f'<Body name="b{k}" density="500">{shape}</Body>' for k, shape in enumerate(cubes))
    probes = "".join(f'<Pressure name="p{k}" at="{x:.3f}, {y:.3f}, 0.1"/>' for k, (x, y) in enumerate(PLACES))
    return {
        "wall": CASE.format(spacing=SPACING, solids=wall, probes=""),
        "bodies": CASE.format(spacing=SPACING, solids=bodies, probes=probes),
    }


def measure(runner: Runner, name: str, text: str) -> Any:
    """The summary of a run whose kernels are cached."""
    runner.work.mkdir(parents=True, exist_ok=True)
    case = runner.work / f"{name}.xml"
    case.write_text(text)
    runner.run(name, case, "--no-frames", "--no-checkpoint", "--steps=1")
    return runner.run(name, case, "--no-frames", "--no-checkpoint").summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "benchmark")
    runner = Runner.from_arguments(parser.parse_args())
    for name, text in cases().items():
        summary = measure(runner, name, text)
        print(
            f"{name}: {1e3 * summary['loop_seconds'] / summary['steps']:.2f} ms a step, "
            f"{1e-6 * summary['device_bytes']:.0f} MB, {summary['startup_seconds']:.1f} s to start, "
            f"{summary['fluid_particles']:,} particles of water on {summary['device']}"
        )


if __name__ == "__main__":
    main()
