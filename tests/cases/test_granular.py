"""Soils: where they stand, how they slide, and with water, bodies, ranks and checkpoints."""

import numpy as np
import pytest

from harness import EXAMPLES, refusal, slow
from results import mpirun
from stop_and_resume import differences


def layer_on_incline(slope, material, depth=0.1):
    gravity, halfway = f"{9.81 * np.sin(slope)}, {-9.81 * np.cos(slope)}", 1.5 * np.sqrt(depth)
    return f"""<Case dims="2" spacing="{depth / 10}" gravity="{gravity}">
      <Granular name="soil" density="1600" {material}><Box min="0, 0" max="{2 * depth}, {depth}"/></Granular>
      <Periodic axis="x" min="0" max="{2 * depth}"/>
      <Wall name="floor"><Box min="0, {-depth / 2}" max="{2 * depth}, 0"/></Wall>
      <Probes every="{halfway}"><Displacement name="top" on="soil" at="{depth}, {depth}"/></Probes>
      <Time end="{2 * halfway}"/><Output every="{halfway}"/></Case>"""


@pytest.mark.parametrize("seed", [1, 2, slow(3), slow(4)])
def test_a_layer_slides_down_a_steep_incline_against_its_friction_and_cohesion(sphlume, seed):
    friction, steeper, share, size = np.random.default_rng(seed).uniform(
        [0.3, 0.15, 0, -1.5], [0.6, 0.3, 0.05, 1.5]
    )
    slope, depth = friction + steeper, 10**size
    cohesion = share * 1600 * 9.81 * depth
    results = sphlume.run(layer_on_incline(slope, f'friction="{friction}" cohesion="{cohesion}"', depth))
    gained = results.frame("soil")["u"][:, 0].mean() - results.frame("soil", 1)["u"][:, 0].mean()
    exact = 9.81 * (np.sin(slope) - np.sin(friction) * np.cos(slope) - share * np.cos(friction))
    assert gained / (1.5 * np.sqrt(depth)) == pytest.approx(exact, rel=0.03)
    assert results.probes["top.x"][-1] == pytest.approx(exact * 9 * depth / 2, rel=0.1)


def test_it_stays_on_a_gentle_one(sphlume):
    results = sphlume.run(layer_on_incline(np.radians(21), 'friction="25 * deg"'))
    halfway, last = (results.frame("soil", k)["displacement"] for k in (1, -1))
    assert abs(last).max() < 0.001
    assert abs(last - halfway).max() < 2e-5


def test_it_swells_by_its_dilatancy_as_it_shears(sphlume):
    def rise(dilatancy):
        case = layer_on_incline(np.radians(27), f'friction="25 * deg" dilatancy="{dilatancy}"')
        displacement = sphlume.run(case, "--end=0.15").frame("soil")["displacement"]
        return displacement[:, 1].mean() / displacement[:, 0].mean()

    assert rise(0.15) - rise(0) == pytest.approx(np.sin(0.15), rel=0.3)


@pytest.mark.parametrize(("stability_number", "stands"), [(3.3, True), (4.5, False)])
def test_a_cut_in_clay_falls_past_its_critical_height(sphlume, stability_number, stands):
    """The limit of rho g H / c is 3.8."""
    frame = sphlume.run(f"""<Case dims="2" spacing="0.25">
      <Granular name="clay" density="1800" friction="0" young="2e7"
                cohesion="{1800 * 9.81 * 5 / stability_number}">
        <Box min="0, 0" max="10, 5"/>
      </Granular>
      <Wall name="floor"><Box min="-1, -1" max="30, 0"/></Wall>
      <Wall name="back" slip="free"><Box min="-1, 0" max="0, 6"/></Wall>
      <Time end="4"/></Case>""").frame("clay")
    moved = abs(frame["displacement"]).max()
    assert moved < 0.15 if stands else moved > 1
    assert frame["plastic_strain"].max() > 1 or stands


@pytest.mark.parametrize("dims", [2, slow(3)])
def test_a_bed_starts_under_its_own_weight(sphlume, dims):
    low, high, rim = (
        ("0, 0", "0.6, 0.4", "0.6, 0.5") if dims == 2 else ("0, 0, 0", "0.3, 0.3, 0.4", "0.3, 0.3, 0.5")
    )
    frame = sphlume.run(f"""<Case dims="{dims}" spacing="0.02">
      <Granular name="soil" density="1600" friction="30 * deg"><Box min="{low}" max="{high}"/></Granular>
      <Wall name="bin" slip="free"><Tank min="{low}" max="{rim}" open="top"/></Wall>
      <Time end="0.5"/></Case>""").frame("soil")
    weight = 1600 * 9.81 * (0.4 - frame["r"][:, dims - 1])
    assert abs(frame["displacement"]).max() < 0.001
    for component, ratio in ((4 * (dims - 1), 1), (0, 1 - np.sin(np.radians(30)))):
        errors = (frame["stress"][:, component] + ratio * weight) / weight.max()
        assert np.sqrt(np.mean(errors**2)) < 0.02
        assert abs(errors).max() < 0.06


def test_it_bears_a_block_that_would_sink_in_a_fluid_as_heavy(sphlume):
    bodies = sphlume.run("""<Case dims="2" spacing="0.01">
      <Granular name="soil" density="1600" friction="35 * deg"><Box min="0, 0" max="0.6, 0.2"/></Granular>
      <Wall name="bin"><Tank min="0, 0" max="0.6, 0.4" open="top"/></Wall>
      <Body name="block" density="2500"><Box min="0.22, 0.2" max="0.38, 0.26"/></Body>
      <Time end="1"/></Case>""").bodies
    assert bodies["block.y"][-1] == pytest.approx(0.23, abs=0.005)
    assert abs(bodies["block.velocity.y"][-1]) < 1e-3


@pytest.mark.parametrize(("dilatancy", "most"), [(0, 1.07), (0.2, 1.2)])
def test_sand_that_is_poured_keeps_its_volume(sphlume, dilatancy, most):
    results = sphlume.run(f"""<Case dims="2" spacing="0.05">
      <Granular name="sand" density="1600" friction="30 * deg" dilatancy="{dilatancy}">
        <Box min="-1, 0" max="1, 0.2"/>
      </Granular>
      <Wall name="bin"><Tank min="-1, 0" max="1, 3" open="top"/></Wall>
      <Inlet name="chute" direction="-y" min="-0.15, 3" max="0.15, 3" velocity="0, -clamp(5 - t, 0, 1)"/>
      <Time end="6.5"/></Case>""")
    x, y = results.frame("sand")["r"][:, :2].T
    outline = 0.1 * sum(y[abs(x - middle) < 0.05].max() for middle in np.arange(-0.95, 1, 0.1))
    assert 0.95 < outline / (results.totals["mass"][-1] / 1600) < most


def shore(points, level, end, probes=""):
    """The water is written first, and the soil takes its place all the same."""
    return f"""<Case dims="2" spacing="0.2">
      <Fluid name="sea" density="1000" viscosity="1e-6"><Fill level="{level}"/></Fluid>
      <Granular name="sand" density="2000" friction="32 * deg"><Polygon points="{points}"/></Granular>
      <Wall name="tank"><Tank min="0, 0" max="14, 8" open="top"/></Wall>
      <Probes every="0.1">{probes}</Probes><Time end="{end}"/></Case>"""


@pytest.mark.parametrize("level", [3, 7])
def test_still_water_stays_still_over_a_bank_and_soaks_it(sphlume, level):
    results = sphlume.run(shore("0, 0; 14, 0; 14, 4; 11, 4; 4, 1.5; 0, 1.5", level, 15))
    sand = results.frame("sand")
    assert abs(results.frame("sea")["u"]).max() < 0.005 * np.sqrt(9.81 * level)
    assert abs(sand["displacement"]).max() < 0.1
    soaked = sand["r"][:, 1] < level
    assert sand["pore_pressure"][soaked] / 9810 + sand["r"][soaked, 1] == pytest.approx(level, abs=0.1)


def test_a_face_of_sand_falls_under_water_as_it_does_in_air(sphlume):
    x, y = sphlume.run(shore("0, 0; 5, 0; 5, 4; 0, 4", 7, 10)).frame("sand")["r"][:, :2].T
    assert 0.3 < (y[abs(x - 2) < 0.2].max() - y[abs(x - 7) < 0.2].max()) / 5 < np.sin(np.radians(32))


def test_probes_read_the_waters_weight_on_it_and_its_stress_on_a_wall(sphlume):
    probes = """<Force name="load" on="sand"/>
        <Pressure name="floor" at="7, 0"/><Pressure name="side" at="0, 1"/>"""
    read = sphlume.run(
        shore("0, 0; 14, 0; 14, 4; 0, 4", 7, 2, probes).replace('"tank"', '"tank" slip="free"')
    ).probes
    assert read["load.y"][-1] == pytest.approx(-9810 * 3 * 14, rel=0.03)
    assert read["floor"][-1] == pytest.approx(9810 * (3 + 2 * 4), rel=0.03)
    assert read["side"][-1] == pytest.approx(9810 * (6 + 3 * (1 - np.sin(np.radians(32)))), rel=0.03)


def test_a_dry_fill_does_not_lift_the_block_that_retains_it(sphlume):
    results = sphlume.run(
        """<Case dims="2" spacing="0.2">
      <Granular name="fill" density="1800" friction="30 * deg"><Box min="0, 0" max="8, 4"/></Granular>
      <Wall name="floor"><Box min="-4, -1" max="9, 0"/><Box min="8, 0" max="9, 5"/></Wall>
      <Body name="block" density="2400" friction="0.6" slip="free"><Box min="-2, 0" max="0, 4.4"/></Body>
      <Probes><Force name="load" on="block"/></Probes><Time end="2"/><Output fields="stress"/></Case>"""
    )
    assert abs(results.probes["load.y"][-1]) < 0.02 * 2400 * 9.81 * 2 * 4.4
    assert "stress" in results.frame("fill")


SLIDE = (EXAMPLES / "granular/slide.xml").read_text().replace('spacing="0.01"', 'spacing="0.025"')


def test_a_slide_makes_a_wave_and_comes_to_rest(sphlume):
    results = sphlume.run(SLIDE)
    t, near, far = (results.probes[name] - rest for name, rest in (("t", 0), ("near", 0.4), ("far", 0.4)))
    early = t < 2
    travel = t[far[early].argmax()] - t[near[early].argmax()]
    assert 0.08 < far.max() < 0.2
    assert 1.2 / travel == pytest.approx(np.sqrt(9.81 * 0.4), rel=0.1)
    sand = results.frame("sand")
    assert np.median(abs(sand["u"])) < 1e-3
    assert np.median(sand["r"][:, 1]) < 0.3
    assert results.summary["lost_particles"] == 0


def test_it_agrees_on_three_ranks_and_resumes_there(sphlume):
    case = SLIDE.replace('end="3"', 'end="0.3"')
    alone = sphlume.run(case).frame("sand")
    sphlume.launcher = mpirun(3)
    whole, broken = sphlume.run(case), sphlume.run(case, "--steps", "77").folder
    assert whole.frame("sand")["r"].mean(axis=0) == pytest.approx(alone["r"].mean(axis=0), abs=5e-4)
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []


@pytest.mark.parametrize(
    ("attributes", "more", "words"),
    [
        ('friction="30"', "", "write 30 * deg"),
        ('friction="0.3" dilatancy="0.4"', "", "from 0 to the 'friction'"),
        (
            'friction="0.5"',
            '<Refine spacing="0.01"><Box min="0, 0" max="0.2, 0.2"/></Refine>',
            "cannot be refined",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_remedy(sphlume, attributes, more, words):
    soil = f'<Granular name="soil" density="1600" {attributes}><Box min="0.6, 0" max="1, 0.2"/></Granular>'
    assert words in refusal(sphlume, soil + more)
