"""Wave makers, and the waves that they make."""

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.spatial import KDTree

from harness import refusal
from validation.study import harmonics

G = 9.81


def wavenumber(omega, depth):
    return brentq(lambda k: G * k * np.tanh(k * depth) - omega**2, 1e-3, 1e3)


def piston_gain(kd):
    return 2 * (np.cosh(2 * kd) - 1) / (np.sinh(2 * kd) + 2 * kd)


def paddles(sphlume, *makers, dims=2, end=20):
    """The shift and the angle of each, with no water."""
    shape = '<Box min="0" max="0.1, 0.1{}"/>'.format(", 0.1" * (dims - 2))
    walls = "".join(
        f"""<Wall name="w{k}">{shape}<Waves {maker}/></Wall>
            <Column name="shift{k}" value="wall{k}.shift"/>
            <Column name="angle{k}" value="wall{k}.angle"/>"""
        for k, maker in enumerate(makers, 1)
    )
    case = f"""<Case dims="{dims}" spacing="0.1">{walls}
      <Tools><Tool name="pace" type="set" after="begin">dt_limit min= 0.05;</Tool></Tools>
      <Time end="{end}"/>
    </Case>"""
    return sphlume.run(case)


def test_paddles_follow_the_theory_of_wave_makers(sphlume):
    wave = 'height="0.1" period="2" depth="0.5"'
    probes = paddles(
        sphlume, wave, f'{wave} order="1" direction="-x"', f'{wave} order="1" maker="flap" hinge="0, 0"'
    ).probes
    t = probes["t"]
    kd = 0.5 * wavenumber(np.pi, 0.5)
    gain = piston_gain(kd)
    # Madsen's second order, and Biésel's flap, as Hughes (1993) gives them.
    second = 0.1**2 / (32 * 0.5) * (3 * np.cosh(kd) / np.sinh(kd) ** 3 - 2 / gain)
    flap = 4 * np.sinh(kd) / kd * (kd * np.sinh(kd) - np.cosh(kd) + 1) / (np.sinh(2 * kd) + 2 * kd)
    assert 1j * harmonics(t, probes["shift1.x"], 2) == pytest.approx([0.05 / gain, second, 0], abs=1e-6)
    assert 1j * harmonics(t, probes["shift2.x"], 2) == pytest.approx([-0.05 / gain, 0, 0], abs=1e-6)
    assert 1j * harmonics(t, -0.5 * np.tan(probes["angle3"]), 2)[0] == pytest.approx(0.05 / flap, abs=1e-6)
    assert abs(probes["shift1.x"][t < 0.2]).max() < 1e-4


def test_a_series_is_the_sum_of_its_linear_waves_at_its_place(sphlume):
    t = np.arange(0, 30, 0.05)
    omegas, heights = np.array([3.5, 5.2]), np.array([0.02, 0.01])
    rows = np.c_[t, 0.5 + np.cos(np.outer(t, omegas)) @ heights, t]
    sphlume.write("gauges.csv", "t,near,far\n" + "".join(f"{a:.2f},{b:.6f},{c}\n" for a, b, c in rows))
    maker = 'kind="series" file="gauges.csv" depth="0.5" at="2.1"'
    probes = paddles(sphlume, f'{maker} columns="t, eta"').probes
    k = np.array([wavenumber(omega, 0.5) for omega in omegas])
    late = probes["t"] > 6
    expected = np.sin(np.outer(probes["t"][late], omegas) + 2 * k) @ (heights / piston_gain(0.5 * k))
    assert probes["shift1.x"][late] == pytest.approx(expected, abs=5e-4)
    wall = f'<Wall name="p"><Box min="-0.1, 0" max="0, 0.5"/><Waves {maker}/></Wall>'
    assert "the columns far, near" in refusal(sphlume, wall)
    late = wall.replace("file=", 'columns="t, eta" start="5" file=')
    assert "outside the run" in refusal(sphlume, late, time='<Time end="4"/>')


def test_a_segmented_paddle_snakes_with_the_wavelength_and_the_stroke_of_its_angle(sphlume):
    case = """<Case dims="3" spacing="0.1">
      <Wall name="paddle">
        <Box min="-0.1, 0, 0" max="0, 6, 0.1"/>
        <Waves height="0.1" period="1.5" depth="0.5" angle="-40 * deg" absorb="false"/>
      </Wall>
      <Tools><Tool name="pace" type="set" after="begin">dt_limit min= 0.01;</Tool></Tools>
      <Time end="4"/>
    </Case>"""
    paddle = sphlume.run(case).frame("paddle")
    omega, angle = 2 * np.pi / 1.5, np.radians(-40)
    k = wavenumber(omega, 0.5)
    phase = omega * 4 - k * np.sin(angle) * paddle["r"][:, 1]
    swing = 0.05 * np.cos(angle) / piston_gain(0.5 * k)
    assert paddle["r"][:, 0] + 0.05 == pytest.approx(swing * np.sin(phase), abs=1e-5)
    assert paddle["u"][:, 0] == pytest.approx(omega * swing * np.cos(phase), abs=1e-5)


def test_a_flap_in_3d_leans_towards_its_direction(sphlume):
    maker = 'kind="solitary" height="0.05" depth="0.5" maker="flap" hinge="0, 0, 0" direction="y"'
    results = paddles(sphlume, maker, dims=3, end=5)
    move = results.frame("w1")["r"][0] - results.frame("w1", 0)["r"][0]
    assert move[0] == pytest.approx(0, abs=1e-6)
    assert move[1] > 0.01


def test_an_irregular_sea_has_its_spectrum_and_repeats_with_its_seed(sphlume):
    sea = 'kind="irregular" height="0.1" period="1.5" depth="0.5" seed="{}"'.format
    probes = paddles(sphlume, sea(1), sea(1), sea(2), end=400).probes
    assert (probes["shift1.x"] == probes["shift2.x"]).all()
    assert abs(np.corrcoef(probes["shift1.x"], probes["shift3.x"])[0, 1]) < 0.3
    stroke = probes["shift1.x"][100:-1]
    f = np.fft.rfftfreq(len(stroke), 0.05)
    band = (f > 0.2) & (f < 2.5)
    gains = piston_gain(0.5 * np.array([wavenumber(2 * np.pi * each, 0.5) for each in f[band]]))
    energy = 2 * abs(np.fft.rfft(stroke)[band] / len(stroke) * gains) ** 2
    assert 4 * np.sqrt(energy.sum()) == pytest.approx(0.1, rel=0.03)
    # With gamma = 3.3, JONSWAP's mean period is 0.834 of its peak's. The cut at 3 lengthens it by 2 %.
    assert energy.sum() / (energy @ f[band]) == pytest.approx(0.85 * 1.5, rel=0.02)


def flume(waves, length, more, end):
    return f"""<Case dims="2" spacing="0.02">
      <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="{length}, 0.2"/></Fluid>
      <Wall name="flume" slip="free"><Tank min="-0.2, 0" max="{length}, 0.4" open="top"/></Wall>
      <Wall name="paddle" slip="free"><Box min="-0.08, 0" max="0, 0.4"/><Waves depth="0.2" {waves}/></Wall>
      {more}
      <Time end="{end}"/>
    </Case>"""


def test_a_solitary_wave_has_its_height_and_speed(sphlume):
    gauges = '<Probes every="0.005"><Level name="a" at="1.2"/><Level name="b" at="2.4"/></Probes>'
    probes = sphlume.run(flume('kind="solitary" height="0.05"', 3.5, gauges, 3.2)).probes
    assert probes["b"].max() - probes["b"][0] == pytest.approx(0.05, rel=0.1)

    def crest_time(level):
        """The centroid of the upper half, as a crest is too flat for its highest sample to time it."""
        return np.average(probes["t"], weights=np.maximum(level - (level[0] + level.max()) / 2, 0))

    delay = crest_time(probes["b"]) - crest_time(probes["a"])
    assert 1.2 / delay == pytest.approx(np.sqrt(G * 0.25), rel=0.03)


def test_regular_waves_have_their_height_and_are_absorbed(sphlume):
    places = np.array([1.0, 1.15, 1.4])
    gauges = "".join(f'<Level name="g{x}" at="{x}"/>' for x in places)
    more = f'<Absorber from="1.6, 0" to="3.4, 0"/><Probes every="0.02">{gauges}</Probes>'
    probes = sphlume.run(flume('height="0.04" period="1"', 3.4, more, 11)).probes
    firsts = [harmonics(probes["t"], probes[f"g{x}"], 1)[0] for x in places]
    waves = np.exp(1j * wavenumber(2 * np.pi, 0.2) * np.outer(places, [-1, 1]))
    incident, reflected = abs(np.linalg.lstsq(waves, firsts, rcond=None)[0])
    assert incident == pytest.approx(0.02, rel=0.15)
    assert reflected < 0.1 * incident


@pytest.mark.parametrize("maker", ["", 'maker="flap" hinge="0, 0"'])
def test_a_paddle_absorbs_what_a_wall_sends_back(sphlume, maker):
    """The flume is half a wavelength long, so a plain paddle adds twice the height in every period."""
    length = round(np.pi / wavenumber(2 * np.pi / 1.2, 0.2), 2)
    gauge = f'<Probes every="0.02"><Level name="wall" at="{length - 0.02}"/></Probes>'
    case = flume(f'height="0.04" period="1.2" {maker}', length, gauge, 12).replace('"-0.2, 0"', '"-0.4, 0"')
    probes = sphlume.run(case).probes
    t, level = probes["t"], probes["wall"]
    assert abs(harmonics(t, level, 1.2)[0]) == pytest.approx(0.04, rel=0.1)
    assert level[t > 7.2].mean() == pytest.approx(0.2, abs=0.005)


def test_a_plain_paddle_keeps_to_its_stroke(sphlume):
    columns = '<Column name="shift" value="wall3.shift.x"/>'
    case = flume('height="0.02" period="1" order="1" ramp="0.2" absorb="false"', 0.6, columns, 1.5)
    probes = sphlume.run(case).probes
    late = probes["t"] > 0.2
    stroke = 0.01 / piston_gain(0.2 * wavenumber(2 * np.pi, 0.2)) * np.sin(2 * np.pi * probes["t"][late])
    assert probes["shift"][late] == pytest.approx(stroke, abs=1e-6)


def test_a_focused_groups_stroke_gives_its_crest_in_linear_theory(sphlume):
    group = """kind="focused" height="0.05" period="1.5" depth="0.5" at="-4" time="12"
               direction="-x" components="48"
            """
    stroke = -paddles(sphlume, group, end=40).probes["shift1.x"][:800]
    omega = 2 * np.pi * np.fft.rfftfreq(800, 0.05)[1:120]
    k = np.array([wavenumber(each, 0.5) for each in omega])
    waves = 1j * np.fft.rfft(stroke)[1:120] * piston_gain(0.5 * k) * np.exp(-4j * k)
    elevation = np.fft.irfft(np.append(0, waves), 800)
    assert (elevation.max(), 0.05 * elevation.argmax()) == pytest.approx((0.05, 12), rel=0.01)
    assert abs(stroke[440:]).max() == 0


def travelling_wave(length, depth, amplitude, spacing, correction):
    """A case of one wavelength in a periodic flume, for 12 periods; and the period."""
    k = 2 * np.pi / length
    omega = np.sqrt(G * k * np.tanh(k * depth))
    period, speed = 2 * np.pi / omega, amplitude * omega / np.sinh(k * depth)
    velocity = f"{speed} * cosh({k} * r.y) * cos({k} * r.x), {speed} * sinh({k} * r.y) * sin({k} * r.x)"
    case = f"""<Case dims="2" spacing="{spacing}">
      <Fluid name="water" density="1000" viscosity="1e-6" velocity="{velocity}">
        <Region min="0, 0" max="{length}, {1.25 * depth}"
                where="{depth} + {amplitude} * cos({k} * r.x) > r.y"/>
      </Fluid>
      <Wall name="floor" slip="free"><Box min="0, -4 * spacing" max="{length}, 0"/></Wall>
      <Periodic axis="x" min="0" max="{length}"/>
      <Model correction="{correction}"/>
      <Probes every="{period / 50}"><Level name="gauge" at="{length / 2}"/></Probes>
      <Time end="{12 * period}"/>
    </Case>"""
    return case, period


def test_a_steep_swell_grows_no_skin_of_particles_and_keeps_its_volume(sphlume):
    results = sphlume.run(travelling_wave(60, 20, 2, spacing=1, correction=1)[0])
    places = results.frame("water")["r"]
    assert KDTree(places).query(places, 2)[0][:, 1].min() > 0.6
    heights = results.totals["com.y"]
    assert heights[-100:].mean() == pytest.approx(heights[:100].mean(), abs=0.05)


def test_the_correction_keeps_a_travelling_wave_higher_and_the_deep_water_calm(sphlume):
    k, amplitude = 2 * np.pi / 1.6, 0.03

    def outcome(correction):
        case, period = travelling_wave(1.6, 0.4, amplitude, 0.02, correction)
        results = sphlume.run(case)
        frame = results.frame("water")
        deep = frame["r"][:, 1] < 0.1
        x, y = frame["r"][deep, :2].T
        orbits = np.sinh(k * y)[:, None] * np.column_stack([np.cos(k * x), np.sin(k * x)])
        rise = frame["u"][deep, 1]
        stirring = np.std(rise - orbits @ np.linalg.lstsq(orbits, rise, rcond=None)[0])
        return abs(harmonics(results.probes["t"], results.probes["gauge"], period)[0]), stirring

    (plain, plain_stirring), (corrected, stirring) = outcome(0), outcome(1)
    assert 1.05 * plain < corrected < amplitude
    # Water that convects is stirred six times as much.
    assert stirring < 3 * plain_stirring


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ('height="0.05" depth="0.3"', "period"),
        ('height="0.2" depth="0.3" period="0.5"', "too steep"),
        ('height="0.1" depth="0.3" period="6"', 'order="1"'),
        ('height="0.05" depth="0.3" period="1" maker="flap"', "hinge"),
        ('height="0.05" depth="0.3" period="1" maker="flap" hinge="0, 1"', "under the still water"),
        ('height="0.05" depth="0.3" period="1" seed="3"', "no attribute 'seed'"),
        ('height="0.05" depth="0.3" period="1" kind="random"', "irregular"),
        ('kind="focused" height="0.05" depth="0.3" period="1" at="0.2" time="9"', "in front of the paddle"),
        ('kind="focused" height="0.05" depth="0.3" period="1" at="2" time="90"', "another group"),
        ('height="0.05" depth="0.3" period="1" direction="y"', "level"),
    ],
)
def test_wrong_waves_are_refused(sphlume, attributes, words):
    wall = f'<Wall name="p"><Box min="0.5, 0" max="0.6, 0.5"/><Waves {attributes}/></Wall>'
    assert words in refusal(sphlume, wall)
