"""Free bodies, against what mechanics says of them."""

import re

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

from harness import refusal
from validation.bodies import vectors

G = 9.81


def box(x, y, more="", width=0.2, height=0.1):
    low, high = f"{x - width / 2}, {y - height / 2}", f"{x + width / 2}, {y + height / 2}"
    return f'<Box min="{low}" max="{high}" {more}/>'


def swing(t, stiffness, first):
    """The angle of a pendulum from rest, with angle'' = -stiffness sin(angle)."""
    course = solve_ivp(
        lambda _, y: [y[1], -stiffness * np.sin(y[0])], (0, t[-1]), [first, 0], t_eval=t, rtol=1e-9
    )
    return course.y[0]


def test_hinges_locks_lines_and_loads_with_no_fluid(sphlume):
    sphlume.write("hook.py", 'def main(sim):\n    sim["body.hooked.force"] = (4, 2 * 9.81)\n')
    case = f"""<Case dims="2" spacing="0.025">
      <Body name="pendulum" density="500" hinge="-0.1, 0">{box(0, 0)}</Body>
      <Body name="sprung" mass="2">
        {box(1, 0)}<Spring name="coil" to="1, 1" stiffness="200"/><Damper damping="4"/>
      </Body>
      <Body name="&lt;b&gt; &amp; c" mass="2">
        {box(2, 0)}<Mooring name="rope" to="2, 1" length="1.2" stiffness="800"/>
      </Body>
      <Body name="pushed" mass="2" inertia="0.5" lock="Y">{box(3, 0)}<Load force="t, 0" torque="0.1"/></Body>
      <Body name="hooked" mass="2">{box(4, 0)}</Body>
      <Body name="left" mass="1" lock="y, angle" velocity="0.3, 0">
        {box(0, 2)}<Spring to="1, 2" with="right" stiffness="30"/>
      </Body>
      <Body name="right" mass="3" lock="y, angle">{box(1, 2)}</Body>
      <Tools><Tool name="hook" type="python" path="hook.py" run="setup"/></Tools>
      <Probes every="0.01"/>
      <Time end="1"/>
    </Case>"""
    table = sphlume.run(case).bodies
    t = table["t"]
    radius2 = (0.2**2 + 0.1**2) / 12 + 0.1**2
    assert table["pendulum.angle"] + np.pi / 2 == pytest.approx(
        swing(t, G * 0.1 / radius2, np.pi / 2), abs=2e-3
    )
    assert np.hypot(table["pendulum.x"] + 0.1, table["pendulum.y"]) == pytest.approx(0.1, abs=1e-6)

    omega = np.sqrt(99)
    sag = G / 100 * (1 - np.exp(-t) * (np.cos(omega * t) + np.sin(omega * t) / omega))
    assert -table["sprung.y"] == pytest.approx(sag, abs=2e-4)
    assert table["coil.tension"] == pytest.approx(200 * sag, abs=0.05)

    drop = -table["<b> & c.y"]
    assert drop[t < 0.2] == pytest.approx(G / 2 * t[t < 0.2] ** 2, abs=1e-5)
    assert table["rope.tension"] == pytest.approx(800 * np.maximum(drop - 0.2, 0), abs=1e-3)
    energy = table["<b> & c.velocity.y"] ** 2 - 2 * G * drop + table["rope.tension"] ** 2 / 1600
    assert abs(energy).max() < 0.02 < 2 * G * drop.max()

    assert table["pushed.x"] == pytest.approx(3 + t**3 / 12, abs=1e-4)
    assert table["pushed.angle"] == pytest.approx(0.1 * t**2, abs=1e-4)
    assert table["pushed.y"] == pytest.approx(0, abs=1e-9)
    assert vectors(table, "hooked", "xy") == pytest.approx(np.column_stack([4 + t**2, 0 * t]), abs=1e-4)

    assert table["left.velocity.x"] + 3 * table["right.velocity.x"] == pytest.approx(0.3, abs=1e-5)
    assert table["left.velocity.x"] - table["right.velocity.x"] == pytest.approx(
        0.3 * np.cos(40**0.5 * t), abs=1e-3
    )


def test_bodies_land_stick_slide_and_collide(sphlume, path):
    slope = 'rotate="-20 * deg" about="{}, 0"'.format
    case = f"""<Case dims="2" spacing="0.02">
      <Wall name="floor">
        {box(0, -0.05, width=1)}{box(2, -0.05, slope(2), 1)}{box(4, -0.05, slope(4), 1.6)}
      </Wall>
      <Body name="dropped" density="500">{box(0, 0.2, 'rotate="0.3" about="0, 0.2"')}</Body>
      <Body name="rough" density="500" friction="0.5">{box(2, 0.05, slope(2))}</Body>
      <Body name="smooth" density="500" friction="0.25">{box(4, 0.05, slope(4))}</Body>
      <Body name="cue" mass="1" velocity="1, 0" lock="y">{box(0, 1)}</Body>
      <Body name="struck" mass="3" lock="y">{box(0.4, 1)}</Body>
      <Probes every="0.02"/>
      <Time end="1"/>
    </Case>"""
    table = sphlume.run(case, path).bodies
    assert table["dropped.y"].min() > 0.04
    assert [table[f"dropped.{name}"][-1] for name in ("y", "angle", "velocity.y")] == pytest.approx(
        [0.05, -0.3, 0], abs=2e-3
    )
    assert np.ptp(table["rough.x"]) < 2e-3
    angle = np.radians(20)
    speed = G * (np.sin(angle) - 0.25 * np.cos(angle))
    assert np.hypot(*vectors(table, "smooth.velocity", "xy")[-1]) == pytest.approx(speed, rel=0.05)
    assert table["cue.velocity.x"] + 3 * table["struck.velocity.x"] == pytest.approx(1, abs=1e-4)
    assert 0.25 <= table["struck.velocity.x"][-1] < 0.5
    assert (table["struck.x"] - table["cue.x"]).min() > 0.19


def test_a_body_in_3d_has_the_inertia_of_its_shapes_and_turns_about_its_hinge(sphlume):
    case = """<Case dims="3" spacing="0.02">
      <Body name="ball" density="100" lock="x, y, z">
        <Sphere center="0, 0, 0" radius="0.1"/><Subtract><Sphere center="0, 0, 0" radius="0.06"/></Subtract>
        <Load torque="0, 0, 1e-3"/>
      </Body>
      <Body name="door" density="100" hinge="1, 0, 0" axis="0, 1, 1">
        <Box min="1, -0.05, -0.05" max="1.3, 0.05, 0.05"/>
      </Body>
      <Body name="dropped" density="100">
        <Box min="2, 0, 0.05" max="2.2, 0.1, 0.15" rotate="0.2" axis="1, 1, 0" about="2.1, 0.05, 0.1"/>
      </Body>
      <Wall name="floor"><Box min="1.8, -0.2, -0.08" max="2.4, 0.3, 0"/></Wall>
      <Probes every="0.02"/>
      <Time end="0.7"/>
    </Case>"""
    table = sphlume.run(case).bodies
    t = table["t"]
    moment = 100 * 8 / 15 * np.pi * (0.1**5 - 0.06**5)
    assert table["ball.angular_velocity.z"][-1] == pytest.approx(1e-3 * 0.7 / moment, rel=0.01)
    assert table["ball.yaw"][-1] == pytest.approx(0.35 * table["ball.angular_velocity.z"][-1], rel=1e-3)
    radius2 = 0.3**2 / 3 + 0.1**2 / 12
    angle = np.pi / 2 - swing(t, G * 0.5**0.5 * 0.15 / radius2, np.pi / 2)
    turn = Rotation.from_rotvec(np.outer(angle, [0, 0.5**0.5, 0.5**0.5]))
    assert vectors(table, "door") - [1, 0, 0] == pytest.approx(turn.apply([0.15, 0, 0]), abs=5e-4)
    assert table["dropped.z"][-1] == pytest.approx(0.05, abs=2e-3)


@pytest.mark.parametrize("integrator", ["leapfrog", "midpoint"])
def test_a_light_body_floats_and_is_carried_by_the_water(sphlume, integrator):
    case = f"""<Case dims="2" spacing="0.01">
      <Model integrator="{integrator}"/>
      <Fluid name="water" density="1000" viscosity="1e-3"><Box min="0, 0" max="0.5, 0.15"/></Fluid>
      <Wall name="tank"><Tank min="0, 0" max="0.5, 0.4" open="top"/></Wall>
      <Body name="foam" density="100">{box(0.25, 0.22)}</Body>
      <Probes every="0.01"><Level name="level" at="0.07"/><Force name="lift" on="foam"/></Probes>
      <Time end="3"/>
    </Case>"""
    results = sphlume.run(case)
    table, probes = results.bodies, results.probes
    late = table["t"] > 2
    assert (probes["level"] + 0.05 - table["foam.y"])[late].mean() == pytest.approx(0.01, abs=0.004)
    assert probes["lift.y"][late].mean() == pytest.approx(2 * G, rel=0.03)
    assert abs(vectors(table, "foam.velocity", "xy")[late]).max() < 0.05


def test_a_body_and_a_drop_keep_their_momentum_across_a_period(sphlume):
    case = f"""<Case dims="2" spacing="0.01" gravity="0, 0">
      <Periodic axis="x" min="0" max="0.6"/>
      <Fluid name="water" density="1000" velocity="1, 0"><Box min="0.1, -0.05" max="0.3, 0.05"/></Fluid>
      <Body name="block" mass="10">{box(0.45, 0, height=0.2, width=0.1)}</Body>
      <Variables><Variable name="momentum"/></Variables>
      <Tools><Tool name="sum" type="each" run="probes">momentum += m * u.x;</Tool></Tools>
      <Column value="momentum"/>
      <Domain min="0, -2" max="0.6, 2"/>
      <Probes every="0.02"/>
      <Time end="0.5"/>
    </Case>"""
    results = sphlume.run(case)
    assert results.bodies["block.x"][-1] > 0.6
    assert results.probes["momentum"] + 10 * results.bodies["block.velocity.x"] == pytest.approx(20, rel=0.01)
    offsets = (results.frame("block")["r"][:, 0] - results.bodies["block.x"][-1] + 0.3) % 0.6 - 0.3
    assert abs(offsets).max() < 0.06


def test_a_body_that_leaves_the_domain_ends_the_run(sphlume):
    case = f"""<Case dims="2" spacing="0.05">
      <Body name="stone" density="1">{box(0, 0)}</Body>
      <Domain min="-1, -1" max="1, 1"/><Time end="1"/></Case>"""
    sphlume.run(case, status=1)
    assert "left the domain" in sphlume.printed
    assert "case.xml:2" in sphlume.printed


@pytest.mark.parametrize(
    ("attributes", "children", "words"),
    [
        ("", "", "either 'density' or 'mass'"),
        ('density="1" mass="1"', "", "either 'density' or 'mass'"),
        ('mass="-1"', "", "positive"),
        ('mass="1" inertia="0"', "", "positive"),
        ('mass="1" lock="z"', "", "x, y, angle"),
        ('mass="1" axis="y"', "", "Remove 'axis'"),
        ('mass="1" velocity="1, 2, 3"', "", "2 components"),
        ('mass="1"', '<Spring to="0, 0" stiffness="-1"/>', "negative"),
        ('mass="1"', '<Mooring to="0, 0" stiffness="1" with="tank"/>', "must name a body"),
        ('mass="1"', '<Load force="r"/>', "each particle"),
        ('mass="1"', '<Load force="1"/>', "a vector"),
        ('mass="1"', '<Load torque="1, 0"/>', "a number"),
        ('mass="1"', "<Damper/>", "positive"),
    ],
)
def test_a_wrong_body_is_refused(sphlume, attributes, children, words):
    assert words in refusal(sphlume, f'<Body name="b" {attributes}>{box(0.7, 0.3)}{children}</Body>')


@pytest.mark.parametrize(
    ("dims", "body", "draught", "heights", "said"),
    [
        # A box of 2 by 1 by 0.5 that is turned about the vertical.
        (
            3,
            'density="400"><Box min="-1, -0.5, 0" max="1, 0.5, 0.5" rotate="0.5" axis="z"/>',
            0.2,
            [1 / 2.4 - 0.15, 4 / 2.4 - 0.15],
            "other axis",
        ),
        # A ball's metacentre is its centre.
        (
            3,
            'density="500" center="0, 0, -0.1"><Sphere center="0, 0, 0" radius="0.5"/>',
            0.5,
            [0.1, 0.1],
            "other axis",
        ),
        # A turned pontoon under one thin column, on which any error in its volume tells.
        (
            3,
            'mass="1620" center="0, 0, 0.1"><Box min="-1, -1, 0" max="1, 1, 0.37" rotate="0.7" axis="z"/>'
            '<Box min="-0.25, -0.25, 0.37" max="0.25, 0.25, 1.5"/>',
            0.93,
            [(1.48 * 0.185 + 0.14 * 0.65 + 0.5**4 / 12) / 1.62 - 0.1] * 2,
            "other axis",
        ),
        # An open hull of steel, whose inside is dry.
        (
            2,
            'mass="600" center="0.1, 0.2"><Box min="-1, 0" max="1, 0.6"/>'
            '<Subtract><Box min="-0.9, 0.1" max="0.9, 1"/></Subtract>',
            0.3,
            [4 / 3.6 - 0.05],
            "0.1 m to the side",
        ),
        (2, 'density="500"><Box min="0, 0" max="0.6, 1"/>', 0.5, [0.06 - 0.25], "not stable"),
        (
            3,
            'mass="157.08" center="0, 0, 0.1"><Cylinder from="0, 0, 0" to="0, 0, 0.5" radius="0.5"/>'
            '<Subtract><Cylinder from="0, 0, 0.001" to="0, 0, 1" radius="0.499"/></Subtract>',
            0.2,
            [0.5**2 / (4 * 0.2)] * 2,
            "",
        ),
    ],
    ids=["turned", "ball", "pontoon", "hull", "tall", "thin cup"],
)
def test_check_gives_the_draught_and_the_metacentric_height(sphlume, dims, body, draught, heights, said):
    more = ", 0" * (dims - 2)
    case = f"""<Case dims="{dims}" spacing="0.1">
      <Fluid name="water" density="1000"><Sphere center="3, 0{more}" radius="0.3"/></Fluid>
      <Body name="b" {body}</Body>
      <Time steps="1"/>
    </Case>"""
    (line,) = re.findall("Afloat: .*", sphlume.check(case))
    found = [float(number) for number in re.findall(r"(\S+) m\b(?!\^)", line)]
    assert found[: 1 + len(heights)] == pytest.approx([draught, *heights], rel=0.02)
    assert said in line
    assert "It sinks" in sphlume.check(case.replace('density="1000"', 'density="100"'))
