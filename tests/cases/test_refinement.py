"""Levels of spacing, on small cases with a known answer."""

import re

import numpy as np
import pytest

from harness import EXAMPLES, assert_same_bits, refusal, slow, tank_case
from results import mpirun
from stop_and_resume import differences

WEIGHT = 1000 * 9.81
BOX = '<Refine spacing="0.01"><Box min="0.3, 0" max="0.5, 0.4"/></Refine>'
VALIDATION = EXAMPLES / "validation"

# A body that carries its region drifts down a channel, in water that brings a dye and a label.
CHANNEL = """<Case dims="2" spacing="0.04">
  <Variables><Field name="dye" value="r.x"/><Field name="label" type="int" value="7"/></Variables>
  <Fluid name="water" density="1000" viscosity="1e-6" velocity="0.5, 0">
    <Box min="0, 0" max="2.4, 0.4"/>
  </Fluid>
  <Wall name="bed" slip="free"><Tank min="0, 0" max="2.4, 0.8" open="top"/></Wall>
  <Inlet name="in" min="0, 0" max="0, 0.4" direction="x" velocity="0.5, 0"/>
  <Outlet name="out" min="2.4, 0" max="2.4, 0.8" direction="x" level="0.4"/>
  <Body name="raft" density="500" velocity="0.5, 0"><Box min="0.9, 0.36" max="1.14, 0.48"/></Body>
  <Refine spacing="0.02" around="raft" distance="0.08"/>
  <Probes every="0.001"><Force name="load" on="raft"/><Pressure name="p" at="1, 0.36" with="raft"/></Probes>
  <Time end="0.3"/><Output every="0.1"/>
</Case>"""


def speeds(frame):
    return np.linalg.norm(frame["u"], axis=1)


def total(frame, name):
    return np.sum(frame["m"].astype(float) * frame[name])


def still_tank(extra, time='<Time end="0.3"/>'):
    return tank_case(extra, time, water='max="1, 0.3"')


def test_frames_have_all_the_mass_once_and_each_particle_its_spacing(sphlume):
    results = sphlume.run(tank_case(BOX, '<Time end="0.25"/><Output every="0.05"/>'))
    for number in range(6):
        frame = results.frame("water", number)
        assert frame["m"].sum(dtype=float) == pytest.approx(120, rel=1e-5)
        assert len(np.unique(frame["id"])) == len(frame["id"])
        x, y = frame["r"][:, :2].T
        assert frame["spacing"][(x > 0.31) & (x < 0.49) & (y < 0.39)] == pytest.approx(0.01)
        assert frame["spacing"][(x < 0.24) | (x > 0.56)] == pytest.approx(0.02)
    assert x.max() > 0.6
    energy = results.totals["kinetic"] + results.totals["potential"]
    assert energy.max() < 1.002 * energy[0]
    coarse, fine = results.summary["levels"]
    assert 2 * coarse["steps"] <= fine["steps"] < 2.2 * coarse["steps"]


def test_still_water_stays_still_across_an_edge(sphlume):
    probes = '<Probes every="0.05"><Force name="load" on="tank"/><Pressure name="p" at="0.4, 0"/></Probes>'
    results = sphlume.run(still_tank(BOX + probes, '<Time end="1"/>'))
    assert speeds(results.frame("water")).max() < 0.01 * np.sqrt(9.81 * 0.3)
    assert results.probes["p"][-1] == pytest.approx(0.3 * WEIGHT, rel=0.02)
    assert results.probes["load.y"][-1] == pytest.approx(-0.3 * WEIGHT, rel=0.01)


@pytest.mark.parametrize("seed", [1, slow(2), slow(3)])
def test_a_uniform_stream_stays_uniform_through_a_random_region(sphlume, seed):
    ux, uy, x, y = np.random.default_rng(seed).uniform([-1, -1, 0, 0], [1, 1, 0.8, 0.8])
    results = sphlume.run(f"""<Case dims="2" spacing="0.025" gravity="0, 0">
      <Fluid name="water" density="1000" velocity="{ux}, {uy}"><Box min="0, 0" max="0.8, 0.8"/></Fluid>
      <Periodic axis="x" min="0" max="0.8"/><Periodic axis="y" min="0" max="0.8"/>
      <Refine spacing="0.0125"><Sphere center="{x}, {y}" radius="0.1"/></Refine>
      <Time end="{0.4 / np.hypot(ux, uy)}"/></Case>""")
    frame = results.frame("water")
    assert frame["u"][:, :2] == pytest.approx(np.tile([ux, uy], (len(frame["u"]), 1)), abs=1e-3)
    assert frame["m"].sum(dtype=float) == pytest.approx(640, rel=1e-5)
    assert np.sum(frame["spacing"] < 0.02) == pytest.approx(
        np.pi * (0.1 + 0.75 * 0.025) ** 2 / 0.0125**2, rel=0.1
    )


def test_heat_is_conducted_across_a_level_as_well_as_without_it(sphlume):
    case = (VALIDATION / "refined_conduction.xml").read_text().replace('spacing="0.005"', 'spacing="0.01"')

    def error(frame):
        exact = 1 + np.cos(np.pi * frame["r"][:, 0]) * np.exp(-0.01 * np.pi**2)
        return np.sqrt(np.average((frame["T"] - exact) ** 2, weights=frame.get("m")))

    refined = sphlume.run(case, "--end=1")
    assert error(refined.frame("water")) < error(
        sphlume.run(re.sub("<Refine.*", "", case), "--end=1").frame("water")
    )
    assert total(refined.frame("water"), "T") == pytest.approx(
        total(refined.frame("water", 0), "T"), rel=1e-3
    )


def test_a_tool_has_its_levels_spacing_and_a_shape_and_a_sum_the_cases(sphlume):
    extra = """<Variables>
        <Field name="own"/><Field name="heard"/>
        <Variable name="mass"/><Variable name="edge" value="35 * spacing"/>
      </Variables>
      <Wall name="step"><Box min="edge, 0" max="edge + 5 * spacing, 2 * spacing"/></Wall>
      <Refine spacing="spacing / 2"><Box min="0.5, 0" max="1, 0.4"/></Refine>
      <Tools>
        <Tool name="weigh" type="each" after="begin">mass += m;</Tool>
        <Tool name="note" type="each">own = h; heard = mass;</Tool>
      </Tools>"""
    results = sphlume.run(still_tank(extra, '<Time steps="3"/>'))
    water, step = results.frame("water"), results.frame("step")
    assert water["own"] == pytest.approx(2 * water["spacing"])
    assert water["heard"] == pytest.approx(296, rel=1e-4)
    assert (step["r"][:, 0].min(), step["r"][:, 0].max()) == pytest.approx((0.705, 0.795))


def test_a_loop_ends_on_every_level(sphlume):
    extra = """<Variables><Field name="rounds"/><Variable name="k"/></Variables><Tools>
      <Tool name="first" type="set">k = 0;</Tool>
      <Tool name="loop" type="while" condition="3 > k">
        <Tool name="next" type="set">k += 1;</Tool><Tool name="note" type="each">rounds = k;</Tool>
      </Tool></Tools>"""
    assert sphlume.run(still_tank(BOX + extra, '<Time steps="2"/>')).frame("water")[
        "rounds"
    ] == pytest.approx(3)


def test_a_hook_changes_the_particles_of_every_level_and_one_that_looks_is_called_once(sphlume):
    sphlume.write("paint.py", "def main(sim):\n    sim['paint'] = 5\n")
    sphlume.write("count.py", "def main(sim):\n    open('calls', 'a').write('x')\n")
    extra = """<Variables><Field name="paint"/></Variables>
      <Tools><Tool name="a" type="python" path="paint.py"/>
      <Tool name="b" type="python" path="count.py"/></Tools>"""
    assert sphlume.run(still_tank(BOX + extra, '<Time steps="3"/>')).frame("water")["paint"] == pytest.approx(
        5
    )
    assert (sphlume.folder / "calls").read_text() == "xxx"


def test_a_hook_has_the_output_folder_on_every_level(sphlume):
    sphlume.write("mark.py", "def main(sim):\n    (sim.folder / f'{len(sim)}.mark').touch()\n")
    hook = '<Tools><Tool name="mark" type="python" path="mark.py" writes="u"/></Tools>'
    results = sphlume.run(still_tank(BOX + hook, '<Time steps="1"/>'))
    assert len(list(results.folder.glob("*.mark"))) == 2


@pytest.mark.parametrize(
    "region",
    [
        'around="raft" distance="0.06">',
        slow('><Box min="0.5, 0" max="1, 0.5"/>'),
        slow('><Box min="0.9, 0" max="1, 0.1"/>'),
    ],
)
def test_a_body_floats_at_its_draught_within_a_region_across_its_edge_and_outside(sphlume, region):
    raft = '<Body name="raft" density="400"><Box min="0.35, 0.26" max="0.65, 0.36"/></Body>'
    bodies = sphlume.run(
        still_tank(f'{raft}<Refine spacing="0.01" {region}</Refine>', '<Time end="1"/><Probes every="0.02"/>')
    ).bodies
    assert bodies["raft.y"] == pytest.approx(0.31, abs=0.003)
    assert bodies["raft.angle"] == pytest.approx(0, abs=0.02)


@pytest.mark.slow
def test_a_dropped_cylinder_goes_as_deep_as_with_one_spacing(sphlume):
    """With the kernel of 3D. Children that thin out in a margin would let it sink a third deeper."""
    case = """<Case dims="2" spacing="{}"><Model h="1.45 * spacing"/>
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="-0.5, -0.44" max="0.5, 0"/></Fluid>
      <Wall name="basin" slip="free"><Tank min="-0.5, -0.44" max="0.5, 0.2" open="top"/></Wall>
      <Body name="log" density="500" lock="x, angle"><Sphere center="0, 0.1" radius="0.1"/></Body>
      {}<Probes every="0.01"/><Time end="0.42"/></Case>"""
    refined = sphlume.run(case.format(0.02, '<Refine spacing="0.005" around="log" distance="0.04"/>'))
    even = sphlume.run(case.format(0.005, ""))
    assert refined.bodies["log.y"].min() == pytest.approx(even.bodies["log.y"].min(), abs=0.004)


@pytest.mark.parametrize(("correction", "fine"), [(1, 0.01), slow(0, 0.01), slow(1, 0.005)])
def test_a_thin_region_takes_no_momentum_from_a_heaving_cylinder(sphlume, correction, fine):
    """A pressure gradient near the edge that keeps no momentum would brake it by 3 to 6 % of its drop."""
    case = f"""<Case dims="2" spacing="0.02"><Model h="1.45 * spacing" correction="{correction}"/>
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="-1.5, -0.7" max="1.5, 0"/></Fluid>
      <Wall name="basin"><Tank min="-1.5, -0.7" max="1.5, 0.2" open="top"/></Wall>
      <Body name="log" density="500"><Sphere center="0, 0.1" radius="0.15"/></Body>
      {{}}<Probes every="0.005"/><Time end="0.58"/></Case>"""
    refined = sphlume.run(case.format(f'<Refine spacing="{fine}" around="log" distance="0.04"/>'))
    even = sphlume.run(case.format(""))
    assert refined.bodies["log.y"].min() == pytest.approx(even.bodies["log.y"].min(), abs=0.002)


def test_walls_are_fine_wherever_a_body_takes_its_region(sphlume):
    """A stone sinks to a bed that is far out of its region at first."""
    case = """<Case dims="2" spacing="0.04">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="1.6, 1.2"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="1.6, 1.4"/></Wall>
      <Body name="stone" density="8000" velocity="0, -1"><Box min="0.72, 0.96" max="0.88, 1.12"/></Body>
      <Refine spacing="0.02" around="stone" distance="0.06"/>
      <Probes every="0.02"/><Time end="0.9"/></Case>"""
    whole = sphlume.run(case)
    assert "more particles of walls" in (whole.folder / "run.log").read_text()
    assert whole.bodies["stone.y"][-1] == pytest.approx(0.08, abs=0.01)
    bed = whole.frame("tank")
    assert bed["spacing"][np.hypot(bed["r"][:, 0] - 0.8, bed["r"][:, 1]) < 0.05] == pytest.approx(0.02)
    assert len(np.unique(bed["r"].round(4), axis=0)) == len(bed["r"])
    assert whole.frame("water")["r"][:, 1].min() > -0.002
    broken = sphlume.run(case, "--steps", "350").folder
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []


def test_probes_follow_the_finest_steps_and_do_not_change_the_flow(sphlume):
    probed = sphlume.run(CHANNEL, "--end=0.1")
    assert len(probed.probes["t"]) > 1.8 * probed.summary["steps"]
    assert np.all(np.diff(probed.probes["t"]) > 0)
    unprobed = sphlume.run(re.sub("<Probes.*", "", CHANNEL), "--end=0.1")
    assert_same_bits(probed.frame("water"), unprobed.frame("water"))


def test_a_case_with_a_body_and_an_inlet_resumes_bit_for_bit(sphlume):
    whole, broken = sphlume.run(CHANNEL), sphlume.run(CHANNEL, "--steps", "77").folder
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []
    frame = whole.frame("water")
    assert set(frame["label"]) == {7}
    # The region has gone with the body.
    fine = frame["r"][frame["spacing"] < 0.03, 0]
    assert (fine.min() + fine.max()) / 2 == pytest.approx(whole.bodies["raft.x"][-1], abs=0.03)
    assert whole.bodies["raft.x"][-1] == pytest.approx(1.02 + 0.5 * 0.3, abs=0.01)

    sphlume.write("case.xml", CHANNEL.replace('distance="0.08"', 'distance="0.16"'))
    assert "on level 1" in sphlume.command("run", "case.xml", "-o", broken, "--resume", "--end=1", status=2)


def assert_agree(one, other):
    for name in ("raft.x", "raft.y"):
        assert one.bodies[name][-1] == pytest.approx(other.bodies[name][-1], abs=2e-4)
    assert one.probes["load.y"].mean() == pytest.approx(other.probes["load.y"].mean(), rel=0.005)
    assert total(one.frame("water"), "dye") == pytest.approx(total(other.frame("water"), "dye"), rel=0.005)


def test_it_agrees_on_three_ranks_and_resumes_there(sphlume):
    alone = sphlume.run(CHANNEL)
    sphlume.launcher = mpirun(3)
    whole, broken = sphlume.run(CHANNEL), sphlume.run(CHANNEL, "--steps", "77").folder
    assert_agree(alone, whole)
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []


@pytest.mark.parametrize("option", ["--plain", slow("--loops=gpu")])
def test_it_agrees_with_its_twins(sphlume, option):
    assert_agree(sphlume.run(CHANNEL), sphlume.run(CHANNEL, option))


@pytest.mark.slow
def test_it_agrees_in_double_precision(sphlume):
    assert_agree(sphlume.run(CHANNEL), sphlume.run(CHANNEL.replace("<Case", '<Case precision="double"')))


@pytest.mark.slow
def test_two_fluids_stay_apart_and_at_rest_across_an_edge(sphlume):
    oil = '<Fluid name="oil" density="800" viscosity="1e-5"><Box min="0, 0.3" max="1, 0.4"/></Fluid>'
    results = sphlume.run(still_tank(oil + BOX, '<Time end="1"/>'))
    water, oil = results.frame("water"), results.frame("oil")
    assert water["r"][:, 1].max() < 0.3 < oil["r"][:, 1].min()
    assert max(speeds(water).max(), speeds(oil).max()) < 0.01 * np.sqrt(9.81 * 0.4)


@pytest.mark.slow
def test_a_dam_break_in_3d_keeps_its_mass_and_gains_no_energy(sphlume):
    results = sphlume.run("""<Case dims="3" spacing="0.025">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0, 0" max="0.25, 0.15, 0.2"/></Fluid>
      <Wall name="tank"><Tank min="0, 0, 0" max="0.9, 0.15, 0.5"/></Wall>
      <Refine spacing="0.0125"><Box min="0.4, 0, 0" max="0.55, 0.15, 0.2"/></Refine>
      <Probes every="0.01"/><Time end="0.5"/></Case>""")
    frame = results.frame("water")
    assert frame["m"].sum(dtype=float) == pytest.approx(7.5, rel=1e-5)
    assert np.sum(frame["spacing"] < 0.02) > 200 and frame["r"][:, 0].max() > 0.8
    energy = results.totals["kinetic"] + results.totals["potential"]
    assert (energy - np.minimum.accumulate(energy)).max() < 0.003 * energy[0]


def test_check_counts_each_level_and_another_spacing_keeps_their_number(sphlume):
    case = still_tank(BOX.replace("0.01", "0.005"))
    assert re.findall(r"Particles at (\S+) m", sphlume.check(case)) == ["0.02", "0.01", "0.005"]
    assert re.findall(r"Particles at (\S+) m", sphlume.check(case, "--set=spacing=0.04")) == [
        "0.04",
        "0.02",
        "0.01",
    ]
    assert "spacing of 0.005 m, and not 0.004" in sphlume.check(case.replace("0.005", "0.004"))


def test_too_many_particles_are_refused_with_the_count_of_each_level(sphlume):
    case = """<Case dims="3" spacing="0.05">
      <Fluid name="water" density="1000"><Box min="0, 0, 0" max="1, 1, 1"/></Fluid>
      <Refine spacing="spacing / 128"><Box min="0, 0, 0" max="1, 1, 1"/></Refine><Time end="1"/></Case>"""
    message = sphlume.check(case, status=2)
    assert "case.xml:3" in message and "6.4e+04 at 0.025 m" in message and "1.68e+10 at 0.00039" in message


def test_a_region_that_cannot_do_its_work_is_warned_of(sphlume):
    def said(low, high):
        return sphlume.check(
            CHANNEL.replace(
                "<Probes", f'<Refine spacing="0.02"><Box min="{low}" max="{high}"/></Refine><Probes'
            )
        )

    assert "outside the domain" in said("400, 100", "600, 300")
    assert "Move the opening" in said("2.2, 0", "2.3, 0.4")
    assert "case.xml:" not in said("1.6, -5", "1.8, 0.2")


def test_a_small_body_is_judged_by_the_spacing_where_it_is(sphlume):
    def said(x):
        return sphlume.check(f"""<Case dims="2" spacing="0.02">
          <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="2, 0.4"/></Fluid>
          <Wall name="tank"><Tank min="0, 0" max="2, 0.6" open="top"/></Wall>
          <Body name="cork" density="500"><Box min="{x}, 0.38" max="{x + 0.04}, 0.42"/></Body>
          <Refine spacing="0.005"><Box min="0.5, 0.3" max="1, 0.5"/></Refine><Time end="1"/></Case>""")

    assert "only 2 spacings across" in said(1.8)
    assert "spacings across" not in said(0.8)


@pytest.mark.parametrize(
    ("region", "words"),
    [
        ('<Refine spacing="0.01"/>', "either shapes"),
        ('<Refine spacing="0.01" around="tank"><Box min="0, 0" max="1, 1"/></Refine>', "either shapes"),
        ('<Refine spacing="0.01" around="water"/>', "must name one wall or body"),
        ('<Refine spacing="0.04" around="tank"/>', "at most half the case's"),
        ('<Refine spacing="1e-6" around="tank"/>', "Lengths are in metres"),
        ('<Refine spacing="0.01" around="tank" distance="-1"/>', "cannot be negative"),
        ('<Model integrator="midpoint"/><Refine spacing="0.01" around="tank"/>', "dt_before"),
    ],
)
def test_a_wrong_region_is_refused(sphlume, region, words):
    assert words in refusal(sphlume, region)
