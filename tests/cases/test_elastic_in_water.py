"""Elastic solids with the fluid, with levels and ranks, and in checkpoints and pictures."""

import matplotlib.image
import numpy as np
import pytest

from harness import EXAMPLES, slow
from results import mpirun
from stop_and_resume import differences

WEIGHT = 1000 * 9.81


def post_in_tank(material, extra="", end=0.5):
    return f"""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.6, 0.4"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="0.6, 0.5" open="top"/></Wall>
      <Elastic name="post" poisson="0.3" {material}>
        <Box min="0.26, 0" max="0.34, 0.24"/><Clamp><Box min="0, -1" max="1, 0"/></Clamp>
      </Elastic>{extra}
      <Probes every="0.01"><Force name="load" on="post"/></Probes>
      <Time end="{end}"/></Case>"""


@pytest.mark.parametrize(
    ("material", "extra"),
    [
        ('density="10" young="1e6"', ""),
        ('density="10" young="1e6" spacing="0.007"', ""),
        ('density="7800" young="2e11"', ""),
        slow(
            'density="100" young="1e6"', '<Refine spacing="0.005"><Box min="0, 0" max="0.6, 0.1"/></Refine>'
        ),
    ],
)
def test_a_post_of_any_weight_stays_at_rest_under_water(sphlume, material, extra):
    results = sphlume.run(post_in_tank(material, extra, 1))
    assert abs(results.frame("post")["u"]).max() < 1e-3
    assert abs(results.frame("water")["u"]).max() < 0.005 * np.sqrt(9.81 * 0.4)
    # No water gets under it.
    assert results.probes["load.y"][-1] == pytest.approx(-WEIGHT * 0.16 * 0.08, rel=0.02)


@pytest.mark.parametrize("seed", [1, slow(2), slow(3)])
def test_a_slug_of_water_and_a_free_solid_keep_their_momentum(sphlume, seed):
    density, young, offset = np.random.default_rng(seed).uniform([1000, 1e5, -0.03], [4000, 1e7, 0.03])
    results = sphlume.run(f"""<Case dims="2" spacing="0.005" gravity="0, 0">
      <Fluid name="water" density="1000" viscosity="1e-6" velocity="1, 0">
        <Box min="0, 0" max="0.1, 0.1"/>
      </Fluid>
      <Elastic name="slab" density="{density}" young="{young}" poisson="0.3">
        <Box min="0.11, {offset - 0.05}" max="0.14, {offset + 0.15}"/>
      </Elastic>
      <Time end="0.2"/></Case>""")
    of_water = 10 * results.frame("water")["u"].mean(axis=0)
    of_slab = density * 0.006 * results.frame("slab")["u"].mean(axis=0)
    assert of_slab[0] > 2
    assert of_water + of_slab == pytest.approx([10, 0, 0], abs=0.1)


def test_a_wall_between_two_levels_bends_by_their_difference(sphlume):
    """A beam under the difference of two hydrostatic loads. It is thinner than the kernel is wide."""
    probes = sphlume.run("""<Case dims="2" spacing="0.01">
      <Fluid name="water" density="1000" viscosity="1e-6">
        <Box min="0, 0" max="0.2, 0.3"/><Box min="0.215, 0" max="0.4, 0.2"/>
      </Fluid>
      <Wall name="tank"><Tank min="0, 0" max="0.4, 0.4" open="top"/></Wall>
      <Elastic name="wall" density="1200" young="3e9" poisson="0" spacing="0.005" damping="200">
        <Box min="0.2, 0" max="0.215, 0.35"/><Clamp><Box min="0, -1" max="1, 0"/></Clamp>
      </Elastic>
      <Probes every="0.01"><Displacement name="top" on="wall" at="0.2075, 0.35"/></Probes>
      <Time end="0.6"/></Case>""").probes

    def deflection(depth):
        return WEIGHT * depth**4 * (depth / 30 + (0.35 - depth) / 24) / (3e9 * 0.015**3 / 12)

    assert probes["top.x"][-20:].mean() == pytest.approx(deflection(0.3) - deflection(0.2), rel=0.05)


@pytest.mark.slow
def test_a_soft_raft_floats_at_its_draught(sphlume):
    probes = sphlume.run("""<Case dims="2" spacing="0.01">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="1, 0.3"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="1, 0.5" open="top"/></Wall>
      <Elastic name="raft" density="600" young="1e6" poisson="0.3" damping="10">
        <Box min="0.35, 0.26" max="0.65, 0.36"/>
      </Elastic>
      <Probes every="0.01"><Displacement name="middle" on="raft" at="0.5, 0.31"/></Probes>
      <Time end="3"/></Case>""").probes
    # The water rises as it sinks.
    assert probes["middle.y"][-100:].mean() == pytest.approx(-0.02 * 0.7, abs=0.002)


SWAYING = post_in_tank(
    'density="1100" young="2e5" spacing="0.01"', '<Refine spacing="0.01" around="post"/>', 0.15
).replace('max="0.6, 0.4"/>', 'max="0.26, 0.3"/>')
BAFFLE = (EXAMPLES / "elastic/baffle.xml").read_text().replace('end="3"', 'end="0.1"')
BOTH = pytest.mark.parametrize(
    ("case", "name"), [(SWAYING, "post"), slow(BAFFLE, "baffle")], ids=["2d", "3d"]
)


def assert_agree(one, other, name):
    moved = one.frame(name)["displacement"]
    assert abs(moved).max() > 0.002
    assert other.frame(name)["displacement"] == pytest.approx(moved, abs=0.01 * abs(moved).max())


@BOTH
def test_a_refined_case_resumes_bit_for_bit(sphlume, case, name):
    whole, broken = sphlume.run(case), sphlume.run(case, "--steps", "37").folder
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []
    assert abs(whole.frame(name)["displacement"]).max() > 0.002


@BOTH
def test_it_agrees_on_three_ranks_and_resumes_there(sphlume, case, name):
    alone = sphlume.run(case)
    sphlume.launcher = mpirun(3)
    whole, broken = sphlume.run(case), sphlume.run(case, "--steps", "37").folder
    assert_agree(alone, whole, name)
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []


@pytest.mark.parametrize(
    ("option", "precision"),
    [("--plain", "single"), slow("--loops=gpu", "single"), slow("--loops=cpu", "double")],
)
def test_it_agrees_with_its_twins(sphlume, option, precision):
    twin = SWAYING.replace("<Case", f'<Case precision="{precision}"')
    assert_agree(sphlume.run(SWAYING), sphlume.run(twin, option), "post")


def test_a_picture_colours_the_solid_by_its_stress(sphlume):
    folder = sphlume.run(SWAYING).folder

    def has_brown(field):
        sphlume.command("picture", folder, "--field", field, "-o", "it.png")
        pixels = matplotlib.image.imread(sphlume.folder / "it.png")[..., :3]
        return (abs(pixels - [0.72, 0.52, 0.3]).max(axis=2) < 0.02).sum() > 500

    assert has_brown("speed")
    assert not has_brown("von_mises")
