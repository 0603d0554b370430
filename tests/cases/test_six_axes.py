"""Motions with six degrees of freedom, from formulas, places, velocities and accelerations."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from harness import assert_same_bits
from results import Results

ABOUT = np.array([0.3, -0.2, 0.1])
NAMES = ["surge", "sway", "heave", "roll", "pitch", "yaw"]
# Each coordinate is size * (omega t - sin(omega t)) / 2.
# It starts with no acceleration, as a spline through places does.
SIZES, OMEGAS = np.array([0.3, -0.2, 0.1, 0.5, -0.4, 0.9]), np.array([3, 4, 5, 6, 3.5, 4.5])


def course(t, order=0, sizes=SIZES):
    phase = OMEGAS * np.asarray(t)[..., None]
    return sizes / 2 * [phase - np.sin(phase), OMEGAS * (1 - np.cos(phase)), OMEGAS**2 * np.sin(phase)][order]


def formulas(sizes=SIZES):
    parts = [
        f"{size} * ({omega} * t - sin({omega} * t)) / 2" for size, omega in zip(sizes, OMEGAS, strict=True)
    ]
    return f'translate="{", ".join(parts[:3])}" rotate="{", ".join(parts[3:])}"'


def write_record(sphlume, orders, sizes=SIZES):
    t = np.linspace(0, 1, 201)
    columns = [course(t, order, sizes)[:, k] for k, order in enumerate(orders)]
    names = [name + ["", " rate", "_acceleration"][order] for name, order in zip(NAMES, orders, strict=True)]
    header = ",".join(["t", *names])
    np.savetxt(sphlume.folder / "ship.csv", np.column_stack([t, *columns]), delimiter=",", header=header)
    return 'file="ship.csv"'


def block(motion):
    return f"""<Case dims="3" spacing="0.1">
      <Wall name="block"><Box min="0" max="0.4, 0.3, 0.2"/><Motion about="0.3, -0.2, 0.1" {motion}/></Wall>
      <Tools><Tool name="pace" type="set" after="begin">dt_limit min= 0.002;</Tool></Tools>
      <Time end="0.8"/><Output fields="u, dudt"/>
    </Case>"""


@pytest.mark.parametrize("orders", [None, [0] * 6, [1] * 6, [2] * 6, [2, 0, 1, 1, 2, 0]])
def test_a_wall_has_the_place_velocity_and_acceleration_of_its_six_coordinates(sphlume, orders):
    results = sphlume.run(block(write_record(sphlume, orders) if orders else formulas()))
    first, last = results.frame("block", 0)["r"], results.frame("block")

    def place(t):
        return ABOUT + course(t)[:3] + Rotation.from_euler("xyz", course(t)[3:]).apply(first - ABOUT)

    before, now, after = (place(0.8 + 1e-4 * k) for k in (-1, 0, 1))
    assert last["r"] == pytest.approx(now, abs=1e-5)
    assert last["u"] == pytest.approx((after - before) / 2e-4, abs=1e-4)
    assert last["dudt"] == pytest.approx((after - 2 * now + before) / 1e-8, abs=0.01)


def test_a_wall_that_starts_turned_resumes_and_refuses_to_jump(sphlume):
    case = block('rotate="0.3, 0.5 * t - 0.2, 1 + t"')
    whole = sphlume.run(case)
    first, last = (whole.frame("block", k)["r"] - ABOUT for k in (0, -1))
    start, end = (Rotation.from_euler("xyz", [0.3, 0.5 * t - 0.2, 1 + t]) for t in (0, 0.8))
    assert (start.inv().apply(first) + ABOUT).min(axis=0) == pytest.approx([0.05] * 3, abs=1e-6)
    assert last == pytest.approx((end * start.inv()).apply(first), abs=1e-5)

    sphlume.command("run", "case.xml", "-o", "pieces", "--steps=150")
    sphlume.write("other.xml", case.replace("0.5 * t", "t"))
    assert "would jump" in sphlume.command("run", "other.xml", "-o", "pieces", "--resume", status=2)
    sphlume.command("run", "case.xml", "-o", "pieces", "--resume")
    assert_same_bits(whole.frame("block"), Results(sphlume.folder / "pieces").frame("block"))


@pytest.mark.slow
def test_a_tank_under_a_record_has_the_loads_of_the_formulas(sphlume):
    sizes = SIZES / 8

    def loads(motion):
        probes = sphlume.run(f"""<Case dims="3" spacing="0.025">
          <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0" max="0.4, 0.3, 0.15"/></Fluid>
          <Wall name="tank"><Tank min="0" max="0.4, 0.3, 0.3"/>
            <Motion about="0.3, -0.2, 0.1" {motion}/></Wall>
          <Probes every="0.02"><Force name="load" on="tank"/></Probes>
          <Time end="0.9"/></Case>""").probes
        return np.array([values for name, values in probes.items() if name != "t"])

    expected = loads(formulas(sizes))
    for order in range(3):
        errors = np.abs(loads(write_record(sphlume, [order] * 6, sizes)) - expected).max(axis=1)
        assert (errors < 0.02 * np.abs(expected).max(axis=1)).all(), order


@pytest.mark.parametrize(
    ("motion", "table", "words"),
    [
        ('file="m.csv" axis="x"', "t,roll,pitch\n0,0,0\n1,1,1", "if it has no 'axis'"),
        ('file="m.csv"', "t,angle,pitch\n0,0,0\n1,1,1", "either by an angle"),
        ('file="m.csv"', "t,ax (m/s)\n0,0\n1,1", "cannot be in 'm/s'"),
        ('rotate="t"', "", "needs its 'axis'"),
    ],
)
def test_a_doubtful_turn_is_refused(sphlume, motion, table, words):
    sphlume.write("m.csv", table)
    assert words in sphlume.check(block(motion), status=2)
