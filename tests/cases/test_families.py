"""Beside large walls, bodies are stored in a family of their own. That changes no result."""

import numpy as np
import pytest

from harness import assert_same_bits
from results import Results

# Two blocks slide along the bed, in a current that comes in through an inlet.
CASE = """<Case dims="2" spacing="0.02">
  <Variables><Variable name="length" value="120"/><Field name="mark"/></Variables>
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.8, 0.3"/></Fluid>
  <Body name="lower" density="2000" velocity="0.5, 0"><Box min="0.2, 0" max="0.4, 0.12"/></Body>
  <Wall name="bed"><Box min="-0.2, -0.1" max="length, 0"/></Wall>
  <Inlet name="in" min="0, 0" max="0, 0.3" direction="x" velocity="1, 0"/>
  <Body name="upper" density="1500" velocity="0, -0.2"><Box min="0.24, 0.125" max="0.36, 0.245"/></Body>
  <Domain min="-0.3, -0.2" max="121, 1"/>
  <Initial on="solids">mark = 1;</Initial>
  <Probes every="0.01"><Force name="drag" on="lower"/><Force name="weight" on="bed"/></Probes>
  <Time end="0.04"/></Case>"""


def test_the_fields_of_bodies_take_no_memory_in_large_walls(sphlume):
    def home_of_arm(*options):
        lines = sphlume.check(CASE, "--pipeline", *options).splitlines()
        return next(line.split()[2] for line in lines if line.startswith("  state") and "model.arm" in line)

    assert (home_of_arm(), home_of_arm("--set=length=2")) == ("bodies", "solids")


def test_bodies_move_beside_a_large_wall_as_beside_a_small_one(sphlume):
    # At every step, since rounding can move a row that is due at a time from one step to the next.
    case = CASE.replace('every="0.01"', 'every="1e-6"')
    large, small = sphlume.run(case), sphlume.run(case, "--set=length=2")
    assert large.summary["emitted_particles"] > 0
    for name, values in small.bodies.items():
        assert large.bodies[name] == pytest.approx(values, abs=2e-3), name
    for name in ("drag.x", "drag.y", "weight.y"):
        assert large.probes[name] == pytest.approx(small.probes[name], abs=0.01 * np.ptp(small.probes[name]))
    assert all((large.frame(name)["mark"] == 1).all() for name in ("bed", "lower", "upper"))


def test_such_a_run_resumes_bit_for_bit(sphlume):
    whole = sphlume.run(CASE)
    first = sphlume.run(CASE, "--end=0.02")
    sphlume.command("run", "case.xml", "-o", first.folder, "--resume")
    assert_same_bits(whole.frame("upper"), Results(first.folder).frame("upper"))
