"""Hinges, sliders and restitution, against what mechanics says of them."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation
from test_bodies import G, box

from harness import refusal
from validation.bodies import vectors


def double_pendulum(t, length, radius2):
    """The angles from the level of two like bars, which start level and at rest."""

    def rates(_, y):
        apart, cross = y[0] - y[1], length**2 / 2
        inertia = [
            [radius2 + 1.25 * length**2, cross * np.cos(apart)],
            [cross * np.cos(apart), radius2 + length**2 / 4],
        ]
        torque = cross * np.sin(apart) * np.array([-(y[3] ** 2), y[2] ** 2])
        torque -= G * length * np.array([1.5, 0.5]) * np.cos(y[:2])
        return [*y[2:], *np.linalg.solve(inertia, torque)]

    return solve_ivp(rates, (0, t[-1]), np.zeros(4), t_eval=t, rtol=1e-9).y[:2]


def test_joints_and_restitution_in_the_plane(sphlume):
    bounces = (0.15, 0.5, 0.8, 1)
    balls = "".join(
        f'<Body name="ball{k}" mass="1" restitution="{e}" lock="angle">{box(3 + 0.4 * k, 0.55)}</Body>'
        for k, e in enumerate(bounces)
    )
    case = f"""<Case dims="2" spacing="0.025">
      <Wall name="floor"><Box min="2.7, -0.1" max="4.5, 0"/></Wall>
      <Body name="upper" mass="2">{box(0.25, 1, width=0.3)}<Hinge name="top" at="0, 1"/></Body>
      <Body name="lower" mass="2">
        {box(0.75, 1, width=0.3)}<Hinge name="elbow" at="0.5, 1" with="upper"/>
      </Body>
      <Body name="sled" mass="2">
        {box(2, 1)}<Slider name="ramp" axis="3, -4" at="2.1, 1" stiffness="200" damping="4"/>
      </Body>
      <Body name="wheel" mass="1" inertia="0.01" angular_velocity="30">
        {box(3, 2)}<Hinge name="brake" damping="0.02"/>
      </Body>
      {balls}
      <Domain min="-2, -1" max="5, 3"/>
      <Probes every="0.002"/>
      <Time end="0.9"/>
    </Case>"""
    table = sphlume.run(case).bodies
    t = table["t"]
    first, second = double_pendulum(t, 0.5, (0.3**2 + 0.1**2) / 12)
    assert table["top.angle"] == pytest.approx(first, abs=0.02)
    assert table["elbow.angle"] == pytest.approx(second - first, abs=0.04)

    omega = np.sqrt(99)
    travel = 0.8 * G / 100 * (1 - np.exp(-t) * (np.cos(omega * t) + np.sin(omega * t) / omega))
    assert table["ramp.travel"] == pytest.approx(travel, abs=5e-4)
    assert table["ramp.power"] == pytest.approx(4 * np.gradient(travel, t) ** 2, abs=0.03)
    assert table["sled.angle"] == pytest.approx(0, abs=2e-3)
    assert 0.8 * table["ramp.force.x"][t > 0.1] + 0.6 * table["ramp.force.y"][t > 0.1] == pytest.approx(
        0.6 * 2 * G, rel=0.03
    )

    assert table["brake.angle"] == pytest.approx(15 * (1 - np.exp(-2 * t)), abs=0.02)
    assert table["brake.torque"] == pytest.approx(-0.6 * np.exp(-2 * t), abs=2e-3)
    assert table["brake.moment"] == pytest.approx(-0.6 * np.exp(-2 * t), abs=2e-3)
    assert np.trapz(table["brake.power"], t) == pytest.approx(4.5 * (1 - np.exp(-4 * t[-1])), rel=0.005)

    for k, expected in enumerate(bounces):
        height = table[f"ball{k}.y"][t > 0.33].max() - 0.05
        assert np.sqrt(height / 0.5) == pytest.approx(expected, abs=0.05)


def test_discs_of_any_size_rebound_by_their_restitution(sphlume):
    rng = np.random.default_rng(1)
    discs = [(e, rng.uniform(0.08, 0.25), rng.uniform(0.3, 0.5)) for e in (0.8, 1) * 4]
    bodies = "".join(
        f'<Body name="disc{k}" density="900" restitution="{e}">'
        f'<Sphere center="{0.61 * k}, {radius + drop}" radius="{radius}"/></Body>'
        for k, (e, radius, drop) in enumerate(discs)
    )
    case = f"""<Case dims="2" spacing="0.025">
      <Wall name="floor"><Box min="-1, -0.1" max="5, 0"/></Wall>{bodies}
      <Probes every="0.002"/><Time end="0.7"/>
    </Case>"""
    table = sphlume.run(case).bodies
    for k, (expected, radius, drop) in enumerate(discs):
        height = table[f"disc{k}.y"][table["t"] > 0.35].max() - radius
        assert np.sqrt(height / drop) == pytest.approx(expected, abs=0.035)


def test_balls_rebound_by_the_default_restitution_at_any_speed(sphlume):
    balls = [(0.08, 1), (0.12, 0.5), (0.16, 2), (0.1, 1)]
    bodies = "".join(
        f'<Body name="ball{k}" density="1000" velocity="0, 0, {-speed}">'
        f'<Sphere center="{0.41 * k}, 0, {radius + 0.04}" radius="{radius}"/></Body>'
        for k, (radius, speed) in enumerate(balls)
    )
    case = f"""<Case dims="3" spacing="0.02" gravity="0, 0, 0">
      <Wall name="floor"><Box min="-0.2, -0.2, -0.08" max="1.4, 0.2, 0"/></Wall>{bodies}
      <Domain min="-1, -1, -1" max="2, 1, 1"/><Probes every="0.01"/><Time end="0.15"/>
    </Case>"""
    table = sphlume.run(case).bodies
    rebounds = [table[f"ball{k}.velocity.z"][-1] / speed for k, (_, speed) in enumerate(balls)]
    assert rebounds == pytest.approx([0.3] * len(balls), abs=0.07)


def test_joined_bodies_that_tumble_in_space_keep_their_momentum_and_their_joints(sphlume):
    def body(name, x, mass, spin, joint=""):
        shape = f'<Box min="{x - 0.1}, -0.1, -0.1" max="{x + 0.1}, 0.1, 0.1"/>'
        inertia = f'mass="{mass}" inertia="0.02, 0.03, 0.04"'
        return f'<Body name="{name}" {inertia} angular_velocity="{spin}">{shape}{joint}</Body>'

    hinge = '<Hinge name="hinge" with="a" at="0.3, 0, 0" axis="1, 2, 2" stiffness="1"/>'
    case = f"""<Case dims="3" spacing="0.05" gravity="0, 0, 0">
      {body("a", 0, 3, "2, 1, -3")}
      {body("b", 0.6, 1, "0, 2, 0", hinge)}
      {body("c", -0.6, 2, "0, 0, 1", '<Slider name="slider" with="a" axis="-x" stiffness="40"/>')}
      {body("d", 1.2, 1, "3, 0, 0", '<Hinge name="ball" with="b" at="0.9, 0, 0"/>')}
      <Domain min="-3, -3, -3" max="3, 3, 3"/>
      <Probes every="0.05"/>
      <Time end="3"/>
    </Case>"""
    table = sphlume.run(case).bodies
    masses = {"a": 3, "b": 1, "c": 2, "d": 1}
    turn = {
        name: Rotation.from_quat(np.c_[vectors(table, f"{name}.quaternion"), table[f"{name}.quaternion.w"]])
        for name in masses
    }
    place = {name: vectors(table, name) for name in masses}
    momentum = {name: mass * vectors(table, f"{name}.velocity") for name, mass in masses.items()}
    spins = (
        turn[name].apply(
            [0.02, 0.03, 0.04] * turn[name].inv().apply(vectors(table, f"{name}.angular_velocity"))
        )
        + np.cross(place[name], momentum[name])
        for name in masses
    )
    assert sum(momentum.values()) == pytest.approx(0, abs=1e-3)
    assert np.ptp(sum(spins), axis=0) == pytest.approx(0, abs=2e-3)

    late = table["t"] > 0.5
    for one, other in ("ab", "bd"):
        gap = place[one] + turn[one].apply([0.3, 0, 0]) - place[other] - turn[other].apply([-0.3, 0, 0])
        assert gap[late] == pytest.approx(0, abs=2e-3)
    hinged = (turn["a"].inv() * turn["b"]).as_rotvec()
    assert hinged[late] == pytest.approx(np.outer(table["hinge.angle"], [1, 2, 2])[late] / 3, abs=0.01)
    assert abs(table["hinge.angle"]).max() > 0.1
    assert (turn["a"].inv() * turn["c"]).magnitude()[late] == pytest.approx(0, abs=0.01)
    slid = turn["a"].inv().apply(place["c"] - place["a"])
    assert slid[late] == pytest.approx(np.outer(0.6 + table["slider.travel"], [-1, 0, 0])[late], abs=3e-3)


@pytest.mark.parametrize("dims", [2, 3])
def test_a_joint_gives_the_moment_that_it_holds(sphlume, dims):
    """Weights of 2 kg hang 0.3 m along x from their joints, and in 3D 0.2 m along y too."""
    if dims == 2:
        bodies = f'<Body name="a" mass="2">{box(0.3, 0)}<Slider name="slider" axis="x" at="0, 0"/></Body>'
    else:
        block = '<Box min="0.2, 0.1, {0} - 0.1" max="0.4, 0.3, {0} + 0.1"/>'
        bodies = f"""
          <Body name="a" mass="2">{block.format(0)}<Slider name="slider" axis="x" at="0, 0, 0"/></Body>
          <Body name="b" mass="2">{block.format(1)}<Hinge name="hinge" axis="z" at="0, 0, 1"/></Body>"""
    table = sphlume.run(f'<Case dims="{dims}" spacing="0.05">{bodies}<Time end="0.5"/></Case>').bodies
    if dims == 2:
        assert table["slider.moment"][-1] == pytest.approx(0.3 * 2 * G, rel=0.005)
    else:
        for joint in ("slider", "hinge"):
            moment = vectors(table, f"{joint}.moment")[-1]
            assert moment == pytest.approx([0.2 * 2 * G, -0.3 * 2 * G, 0], abs=0.03)


@pytest.mark.parametrize(
    ("attributes", "child", "said"),
    [
        ("", "<Slider/>", "axis"),
        ("", '<Slider axis="0, 0"/>', "needs a direction"),
        ("", '<Hinge damping="-1"/>', "cannot be negative"),
        ("", '<Hinge with="tank"/>', "must name a body"),
        ("", '<Hinge with="b"/>', "names the body that holds this <Hinge>"),
        ("", '<Slider axis="x" with="b"/>', "names the body that holds this <Slider>"),
        ('restitution="80"', "", "from 0 to 1"),
    ],
)
def test_a_wrong_joint_is_refused(sphlume, attributes, child, said):
    assert said in refusal(sphlume, f'<Body name="b" mass="1" {attributes}>{box(0.7, 0.3)}{child}</Body>')
