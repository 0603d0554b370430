"""Bodies and probes are rows of tables: many take the kernels of one, and each gets what it would alone."""

import numpy as np
import pytest
from test_parameters import kernels_of

import sphlume as package

from harness import assert_same_bits
from results import mpirun

PROBES = """<Pressure name="p{0}" at="{1}, 0.1"/><Velocity name="u{0}" at="{1}, 0.1"/>
  <Level name="h{0}" at="{1}"/>
  <Force name="f{0}" on="b{0}"/><Pressure name="q{0}" with="b{0}" at="{1}, 0.22"/>"""


def flotilla(count, steps=20, probes=PROBES, precision="single", length=None):
    """Rafts of several densities in a row, each with its probes."""
    places = [round(0.2 + 0.3 * k, 1) for k in range(count)]
    length = length or f"{places[-1]} + 0.2"
    bodies = "".join(
        f'<Body name="b{k}" density="{500 + 3 * k}">'
        f'<Box min="{x} - 0.08, 0.22" max="{x} + 0.08, 0.34"/></Body>'
        for k, x in enumerate(places)
    )
    return f"""<Case dims="2" spacing="0.02" precision="{precision}">
      <Fluid name="water" density="1000" viscosity="1e-6">
        <Box min="0, 0" max="{length}, 0.3"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="{length}, 0.5" open="top"/></Wall>{bodies}
      <Probes>{"".join(probes.format(k, x) for k, x in enumerate(places))}</Probes>
      <Time steps="{steps}"/></Case>"""


@pytest.mark.parametrize("loops", ["--loops=cpu", "--loops=gpu"])
def test_many_bodies_and_probes_get_the_kernels_of_one(sphlume, loops):
    # The tank is as long for one, since a GPU sweeps a small case in another way.
    assert kernels_of(sphlume, flotilla(300), loops) == kernels_of(sphlume, flotilla(1, length=90), loops)


def assert_same_tables(one, other):
    for ours, theirs in ((one.probes, other.probes), (one.bodies, other.bodies)):
        assert ours.keys() == theirs.keys()
        for name in ours:
            assert ours[name] == pytest.approx(theirs[name], rel=1e-8, abs=1e-8), name


def test_rows_find_the_particles_that_their_plain_twins_do_and_agree_among_ranks(sphlume):
    case = flotilla(5, precision="double")
    plain = sphlume.run(case, "--plain")
    assert plain.probes["f4.y"][-1] > 50
    assert_same_tables(sphlume.run(case, "--loops=cpu"), plain)
    assert_same_tables(sphlume.run(case, "--loops=gpu"), plain)
    sphlume.launcher = mpirun(2)
    assert_same_tables(sphlume.run(case), plain)


def test_each_of_a_hundred_bodies_has_its_own_motion_probes_and_frames(sphlume):
    results = sphlume.run(flotilla(100))
    rises = np.array([results.bodies[f"b{k}.velocity.y"][-1] for k in range(100)])
    # Each is heavier than the one before, and floats as it is written at a density of 667.
    assert (np.diff(rises[1:-1]) < 0).all()
    assert 500 + 3 * np.interp(0, -rises, np.arange(100)) == pytest.approx(667, rel=0.02)
    for k in range(100):
        assert results.probes[f"p{k}"][0] == pytest.approx(9810 * 0.2, rel=0.01)
        assert results.probes[f"q{k}"][0] == pytest.approx(9810 * 0.08, rel=0.02)
        assert results.probes[f"f{k}.y"][0] == pytest.approx(9810 * 0.16 * 0.08, rel=0.03)

    run = package.read(results.folder)
    assert run.sets == ["bodies", "tank", "water"]
    assert run.frame("bodies")["particle.set"].unique().tolist() == list(range(2, 102))
    assert run.frame("b70")["r.x"].mean() == pytest.approx(results.bodies["b70.x"][-1], abs=1e-5)
    sphlume.command("picture", results.folder, "--output=all.png")

    half = sphlume.run(flotilla(100), "--steps=10")
    sphlume.command("run", "case.xml", "-o", half.folder, "--resume")
    assert_same_bits(half.frame("bodies"), results.frame("bodies"))
    assert_same_bits(half.probes, results.probes)


def test_a_hundred_walls_are_each_a_set_of_their_own(sphlume):
    walls = "".join(
        f'<Wall name="w{k}" roughness="{k}e-5"><Box min="{k} * 0.1, -0.1" max="{k + 1} * 0.1, 0"/></Wall>'
        for k in range(100)
    )
    results = sphlume.run(f"""<Case dims="2" spacing="0.02"><Periodic axis="x" min="0" max="10"/>{walls}
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="10, 0.2"/></Fluid>
      <Variables><Field name="mark"/></Variables>
      <Tools><Tool name="mark" type="each" on="w3, w70, w71">mark = particle.set;</Tool></Tools>
      <Probes><Force name="f" on="w1, w80, w99"/><Level name="seam" at="0"/></Probes>
      <Time steps="1"/></Case>""")
    assert [results.frame(f"w{k}")["mark"].max() for k in (2, 3, 69, 70, 71, 72)] == [0, 3, 0, 70, 71, 0]
    assert results.probes["f.y"][0] == pytest.approx(-9810 * 0.2 * 0.3, rel=0.02)
    assert results.probes["seam"][0] == pytest.approx(0.2, abs=0.002)


def test_a_body_that_leaves_the_domain_is_named_among_many(sphlume):
    case = flotilla(5, steps=500).replace('density="509"', 'density="509" velocity="0, 3"')
    sphlume.run(case.replace("<Time", '<Domain min="-1, -1" max="3, 0.4"/><Time'), status=1)
    assert "'body.b3.in_domain'" in sphlume.printed


def test_the_fields_of_bodies_take_no_memory_in_the_water(sphlume):
    def device_bytes(kind):
        return sphlume.run(f"""<Case dims="2" spacing="0.02">
          <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="8, 4"/></Fluid>
          <Wall name="tank"><Tank min="0, 0" max="8, 5" open="top"/></Wall>
          <{kind} name="box" {'density="900"' if kind == "Body" else ""}>
            <Box min="1, 1" max="1.2, 1.2"/></{kind}>
          <Time steps="1"/></Case>""").summary["device_bytes"]

    assert device_bytes("Body") < 1.2 * device_bytes("Wall")
