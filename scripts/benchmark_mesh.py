#!/usr/bin/python3
"""Times the start of a case in which a mesh of two million triangles becomes ten million particles."""

import argparse

import meshes
from results import Runner

CASE = """<Case dims="3" spacing="0.0074"><Model preset="none"/>
  <Fluid name="ball" density="1000"><Mesh file="ball.stl"/></Fluid>
  <Output fields="rho"/><Time steps="0"/>
</Case>"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    Runner.add_arguments(parser, "benchmark")
    runner = Runner.from_arguments(parser.parse_args())
    runner.work.mkdir(parents=True, exist_ok=True)
    triangles = meshes.sphere(9)
    meshes.write_stl(runner.work / "ball.stl", triangles)
    (runner.work / "ball.xml").write_text(CASE)
    results = runner.run("ball", runner.work / "ball.xml")
    summary = results.summary
    error = results.totals["mass"][0] / (1000 * meshes.volume_round_origin(triangles)) - 1
    print(f"{len(triangles):,} triangles, {summary['particles']:,} particles, mass off by {error:.1e}:")
    print(f"{summary['startup_seconds']:.1f} s on {summary['device']}")


if __name__ == "__main__":
    main()
