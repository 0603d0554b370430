"""The tool `solve`, and the implicit steps that viscosity takes with it."""

import re

import numpy as np
import pytest

from harness import bare_case, slow, tank_case, wendland
from results import mpirun
from stop_and_resume import differences


def screened(kind, source, attributes="", sign="-"):
    fields = f'<Field name="x" type="{kind}"/><Field name="spread" type="{kind}"/>'
    tools = f"""<Tool name="smooth" type="solve" unknown="x" source="{source}" {attributes}>
      <Tool name="laplacian" type="pairs">spread += m_j * smooth.trial_ij * F_ij;</Tool>
      <Tool name="product" type="each">smooth.product = smooth.trial {sign} spread;</Tool>
    </Tool>"""
    return bare_case(fields, tools, extra='<Column name="rounds" value="smooth.rounds"/><Probes/>', steps=2)


@pytest.mark.parametrize(
    ("kind", "source"), [("float", "sin(9 * r.x) + r.y"), ("vec", "vec(sin(9 * r.x) + r.y, 1)")]
)
def test_it_solves_what_a_dense_solver_does_and_starts_from_its_last_solution(sphlume, kind, source):
    results = sphlume.run(screened(kind, source, 'diagonal="100"'))
    frame = results.frame("block")
    r = frame["r"][:, :2].astype(float)
    weights = -0.01 * wendland(r, 0.15)[1]
    exact = np.linalg.solve(np.diag(1 + weights.sum(axis=1)) - weights, np.sin(9 * r[:, 0]) + r[:, 1])
    assert frame["x"].reshape(len(r), -1)[:, 0] == pytest.approx(exact, abs=2e-4)
    assert results.probes["rounds"][1] > 8
    assert results.probes["rounds"][2] <= 3


def test_one_that_does_not_converge_fails_with_its_residual_and_a_remedy(sphlume):
    sphlume.run(screened("float", "sin(9 * r.x)", 'limit="3"'), status=1)
    assert "'smooth' (case.xml:" in sphlume.printed
    assert "after 3 rounds its residual is" in sphlume.printed
    assert "raise its 'limit'" in sphlume.printed


def test_a_source_of_zero_needs_no_round(sphlume):
    assert sphlume.run(screened("float", "0")).frame("block")["x"] == pytest.approx(0)


def film(viscosity, model=""):
    """It runs down a slope, and has the time to reach its steady speed."""
    return f"""<Case dims="2" spacing="0.05" gravity="1, -1">{model}
      <Fluid name="lava" density="2500" viscosity="{viscosity}"><Box min="0, 0" max="0.6, 1"/></Fluid>
      <Wall name="bed"><Box min="0, -0.3" max="0.6, 0"/></Wall><Periodic axis="x" min="0" max="0.6"/>
      <Probes><Force name="load" on="bed"/></Probes><Time end="{max(3 / viscosity, 0.3)}"/></Case>"""


@pytest.mark.parametrize("viscosity", [5, 300, slow(1e5)])
def test_a_thick_film_has_its_parabola_in_steps_that_viscosity_does_not_shorten(sphlume, viscosity):
    results = sphlume.run(film(viscosity))
    frame = results.frame("lava")
    y = frame["r"][:, 1]
    assert frame["u"][:, 0] * viscosity == pytest.approx(y - y**2 / 2, abs=0.03 * 0.5)
    assert results.probes["load.x"][-1] == pytest.approx(2500 * 0.6, rel=0.01)
    assert results.summary["steps"] < 150


def test_implicit_steps_follow_explicit_ones(sphlume):
    first, second = (
        sphlume.run(film(0.5, f'<Model implicit="{k}"/>'), "--end=0.5").frame("lava") for k in (0, 1)
    )
    assert second["u"] == pytest.approx(first["u"], abs=0.01 * abs(first["u"]).max())


def test_a_thick_blob_flies_and_spins_as_a_solid_does(sphlume):
    frame = sphlume.run("""<Case dims="2" spacing="0.05" gravity="0, -1">
      <Fluid name="tar" density="1000" viscosity="100" velocity="1 - r.y, r.x">
        <Box min="-0.5, -0.2" max="0.5, 0.2"/>
      </Fluid>
      <Time end="1"/></Case>""").frame("tar")
    offsets, u = frame["r"] - frame["r"].mean(axis=0), frame["u"] - frame["u"].mean(axis=0)
    assert frame["u"].mean(axis=0)[:2] == pytest.approx([1, -1], abs=0.005)
    assert np.cross(offsets, u)[:, 2].sum() / (offsets**2).sum() == pytest.approx(1, rel=0.02)


def rotor(density, more=""):
    """A torque that would turn it at 1 rad/s."""
    return f"""<Case dims="2" spacing="0.001" gravity="0, 0">
      <Fluid name="syrup" density="1000" viscosity="0.05" sound_speed="2">
        <Sphere center="0, 0" radius="0.02"/>
      </Fluid>
      <Body name="rotor" density="{density}">
        <Sphere center="0, 0" radius="0.01"/><Load torque="{4 * np.pi * 50 / 7500}"/>
      </Body>
      <Wall name="cup">
        <Box min="-0.025, -0.025" max="0.025, 0.025"/>
        <Subtract><Sphere center="0, 0" radius="0.02"/></Subtract>
      </Wall>{more}
      <Probes every="0.01"/><Time end="0.3"/></Case>"""


@pytest.mark.parametrize("density", [50, slow(8000)])
def test_a_free_rotor_in_syrup_turns_as_fast_as_its_torque_drives_it(sphlume, density):
    bodies = sphlume.run(rotor(density)).bodies
    assert bodies["rotor.angular_velocity"][2:] == pytest.approx(1, rel=0.04)


def test_it_agrees_on_two_ranks_with_refinement_and_resumes_there(sphlume):
    case = rotor(1000, '<Refine spacing="0.0005" around="rotor"/>').replace('end="0.3"', 'end="0.04"')
    alone = sphlume.run(case).bodies["rotor.angular_velocity"]
    assert alone[-1] == pytest.approx(1, rel=0.05)
    sphlume.launcher = mpirun(2)
    whole, broken = sphlume.run(case), sphlume.run(case, "--steps", "27").folder
    assert whole.bodies["rotor.angular_velocity"] == pytest.approx(alone, abs=0.01)
    sphlume.command("run", "case.xml", "-o", broken, "--resume")
    assert differences(whole.folder, broken) == []


def test_a_rotor_in_a_paste_feels_its_yield_stress_and_leaves_the_rest_still(sphlume):
    case = rotor(1000).replace('viscosity="0.05" sound_speed="2"', 'viscosity="bingham(500, 5)"')
    case = case.replace("Body", "Wall").replace(
        ' density="1000">\n        <Sphere center="0, 0" radius="0.01"',
        '><Sphere center="0, 0" radius="0.01"',
    )
    case = re.sub("<Load .*/>", '<Motion rotate="5 * t"/>', case)
    results = sphlume.run(
        case.replace('every="0.01"/>', 'every="0.01"><Force name="load" on="rotor"/></Probes>')
    )
    # Reiner and Riwlin's equation gives 1.52 times the torque of the yield stress alone.
    assert -results.probes["load.moment"][-10:].mean() == pytest.approx(1.52 * 2 * np.pi * 0.05, rel=0.1)
    frame = results.frame("syrup")
    # It yields out to 0.0123, and the kernel smears that edge.
    assert abs(frame["u"][np.hypot(*frame["r"][:, :2].T) > 0.018]).max() < 1e-3 * 0.05


def test_a_rubber_post_holds_back_a_thick_fluid_and_stays_calm(sphlume):
    post = """<Elastic name="post" density="1200" young="1e6" poisson="0.3">
      <Box min="0.4, 0" max="0.48, 0.3"/><Clamp><Box min="0, -1" max="1, 0"/></Clamp></Elastic>"""
    results = sphlume.run(tank_case(post, '<Time end="0.3"/>').replace("1e-6", "10"))
    # It cannot flow faster than g H^2 / nu.
    assert 0 < abs(results.frame("water")["u"]).max() < 9.81 * 0.3**2 / 10
    assert 0 < results.frame("post")["displacement"][:, 0].max() < 0.02


@pytest.mark.parametrize(("stress", "flows"), [(1200, False), (800, True)])
def test_a_layer_of_mud_stands_until_its_weight_passes_its_yield_stress(sphlume, stress, flows):
    case = film(1).replace(
        'density="2500" viscosity="1"', f'density="1000" viscosity="bingham({stress}, 200)"'
    )
    speed = abs(sphlume.run(case).frame("lava")["u"][:, 0]).max()
    assert speed > 0.05 if flows else speed < 1e-4


def test_a_law_that_divides_by_the_shear_rate_starts_from_rest_and_flows_as_its_plug_should(sphlume):
    """The plug of Bingham flow in a channel of half width H moves at (rho g H - tau)^2 / (2 mu rho g)."""
    results = sphlume.run("""<Case dims="2" spacing="0.004" gravity="1, 0">
      <Fluid name="mud" density="1000" viscosity="(8 + 10 / shear_rate) / 1000">
        <Box min="0, 0" max="0.048, 0.1"/>
      </Fluid>
      <Wall name="channel"><Tank min="0, 0" max="0.048, 0.1" open="left, right"/></Wall>
      <Periodic axis="x" min="0" max="0.048"/><Time end="0.8"/></Case>""")
    assert results.frame("mud")["u"][:, 0].max() == pytest.approx(40**2 / (2 * 8 * 1000), rel=0.05)
    assert results.summary["warnings"] == []


def test_a_viscosity_that_goes_negative_is_warned_of(sphlume):
    sphlume.run(tank_case().replace('viscosity="1e-6"', 'viscosity="1e-3 * (0.3 - r.x)"'))
    assert "case.xml:2: this fluid's 'viscosity' has come to -9e-05" in sphlume.printed
