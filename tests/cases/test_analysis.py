"""sphlume.analysis, on signals whose figures are known."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq

from sphlume import SphlumeWarning, analysis
from sphlume.analysis import AnalysisError

pytestmark = pytest.mark.filterwarnings("error::sphlume.SphlumeWarning", "error::RuntimeWarning")


@pytest.fixture(params=range(3))
def random(request):
    return np.random.default_rng(request.param)


def times(random, end, step):
    """As a run's rows, each of which comes somewhat after it is due."""
    due = np.arange(0, end, step)
    return pd.Index(due + random.uniform(0, 0.6 * step, len(due)), name="t")


class Sea:
    """Linear waves: a single one, or many with JONSWAP's spectrum."""

    def __init__(self, random, regular, period=None, depth=None):
        self.period, self.depth = period or random.uniform(1, 2), depth or random.uniform(0.4, 1)
        self.hm0 = random.uniform(0.05, 0.15)
        ratio = np.ones(1) if regular else np.linspace(0.5, 3, 400)
        enhancement = 3.3 ** np.exp(-(((ratio - 1) / np.where(ratio < 1, 0.07, 0.09)) ** 2) / 2)
        density = ratio**-5 * np.exp(-1.25 * ratio**-4) * enhancement
        self.f, self.weights = ratio / self.period, density / density.sum()
        phases = np.exp(2j * np.pi * random.random(len(ratio)))
        self.amplitudes = self.hm0 / 4 * np.sqrt(2 * self.weights) * phases
        self.k = np.array([brentq(self.dispersion, 1e-3, 1e3, (f,)) for f in self.f])
        self.wavelength = 2 * np.pi / self.k[self.weights.argmax()]

    def dispersion(self, k, f):
        return 9.81 * k * np.tanh(k * self.depth) - (2 * np.pi * f) ** 2

    def at(self, t, x=0.0, gain=1.0):
        waves = np.exp(2j * np.pi * np.outer(t, self.f))
        return pd.Series((waves @ (gain * self.amplitudes * np.exp(-1j * self.k * x))).real, t)

    def gauges(self, t, places, reflection=0.0):
        levels = [self.depth + self.at(t, x) + self.at(t, -x, reflection) for x in places]
        return pd.DataFrame(dict(zip("abcde", levels, strict=False)))


def test_a_regular_wave_has_its_height_and_period_despite_noise_and_drift(random):
    sea = Sea(random, regular=True)
    t = times(random, 20 * sea.period, sea.period / 60)
    level = 0.5 + sea.at(t) * (t > 5) + 1e-3 * t + random.normal(0, sea.hm0 / 1000, len(t))
    state = analysis.sea_state(level, start=5, stop=5 + 10.3 * sea.period)
    assert [state.hm0, state.h13, state.hmean] == pytest.approx(sea.hm0 / np.sqrt([1, 2, 2]), rel=0.01)
    assert [state.tp, state.tz, state.tm_10, state.tm02] == pytest.approx([sea.period] * 4, rel=0.01)
    assert state.mean_level == pytest.approx(0.5 + 1e-3 * np.mean(state.window), abs=1e-4)
    ripple = sea.hm0 / 25 * (-1) ** np.arange(len(t))
    assert len(analysis.sea_state(sea.at(t) + ripple).waves) in (18, 19)


def test_an_irregular_sea_has_the_moments_of_its_spectrum(random):
    sea = Sea(random, regular=False)
    t = times(random, 160 * sea.period, sea.period / 20)
    state = analysis.sea_state(sea.at(t))
    moments = [sea.weights @ sea.f**order for order in (-1, 1, 2)]
    expected = [sea.hm0, moments[0], 1 / moments[1], moments[2] ** -0.5]
    assert [state.hm0, state.tm_10, state.tm01, state.tm02] == pytest.approx(expected, rel=0.01)
    assert state.tp == pytest.approx(sea.period, rel=0.02)
    assert [state.h13, state.tz] == pytest.approx([0.96 * sea.hm0, state.tm02], rel=0.06)
    assert state.spectrum.sum() * state.spectrum.index[1] == pytest.approx(sea.hm0**2 / 16, rel=0.02)
    seiche = sea.hm0 * np.sin(0.5 * t / sea.period)
    filtered = analysis.sea_state(sea.at(t) + seiche, band=(0.4 / sea.period, np.inf))
    assert [filtered.hm0, filtered.tp, filtered.h13] == pytest.approx(
        [state.hm0, state.tp, state.h13], rel=0.02
    )


@pytest.mark.parametrize("regular", [True, False])
def test_incident_and_reflected_waves_are_separated(random, regular):
    sea, ratio = Sea(random, regular), random.uniform(0.05, 0.9)
    t = times(random, (8.4 if regular else 160) * sea.period, sea.period / 20)
    x = 3 + sea.wavelength * np.array([0.1, 0, 0.27])
    gauges = sea.gauges(t, x, ratio * np.exp(2j * np.pi * random.random()))
    if regular:
        bound = np.cos(2 * (2 * np.pi * sea.f * t.to_numpy()[:, None] - sea.k * x))
        gauges += 0.07 * sea.hm0 * bound
    found = analysis.reflection(gauges, {"c": x[2], "b": x[1], "a": x[0]}, sea.depth)
    assert found.coefficient == pytest.approx(ratio, abs=0.01)
    assert [found.incident_hm0, found.reflected_hm0] == pytest.approx([sea.hm0, ratio * sea.hm0], rel=0.03)
    error = found.incident - sea.at(found.incident.index, x[0])
    assert error.std() < (0.04 if regular else 0.1) * sea.hm0 / 4


def test_a_long_line_of_gauges_and_a_short_record_do_for_regular_waves_only(random):
    sea = Sea(random, regular=True)
    t, x = times(random, 5.3 * sea.period, sea.period / 20), sea.wavelength * np.array([0, 0.8, 1.1])
    found = analysis.reflection(sea.gauges(t, x, 0.05), x, sea.depth)
    assert found.incident_hm0 == pytest.approx(sea.hm0, rel=0.025)
    assert found.coefficient == pytest.approx(0.05, abs=0.003)
    sea = Sea(random, False, sea.period, sea.depth)
    t = times(random, 12 * sea.period, sea.period / 20)
    with pytest.raises(AnalysisError, match="to pass the gauges"):
        analysis.reflection(sea.gauges(t, 3 * x), 3 * x, sea.depth)
    with pytest.warns(SphlumeWarning, match="rough figures"):
        analysis.reflection(sea.gauges(t, x / 4), x / 4, sea.depth)


def test_singular_spacings_are_left_out_and_wrong_places_are_noticed():
    random = np.random.default_rng(0)
    sea, wave = Sea(random, False, 1.5, 0.5), Sea(random, True, 1.5, 0.5)
    t, x = times(random, 150, 0.08), wave.wavelength * np.array([0, 0.5, 1])
    with pytest.raises(AnalysisError, match="half a wavelength"):
        analysis.reflection(wave.gauges(t, x), x, 0.5)
    noise = random.normal(0, sea.hm0 / 200, (len(t), 3))
    with pytest.warns(SphlumeWarning, match="can be separated"):
        found = analysis.reflection(sea.gauges(t, 0.85 * x, 0.3) + noise, 0.85 * x, 0.5)
    assert found.coefficient == pytest.approx(0.3, abs=0.02)
    assert found.spectra.loc[0.745:0.755].isna().all(axis=None) and found.spectra.loc[0.6:0.68].all(axis=None)

    x = wave.wavelength * np.array([0, 0.1, 0.27])
    gauges = wave.gauges(t, x, 0.3)
    assert analysis.reflection(gauges[["a", "c"]], x[::2], 0.5).coefficient == pytest.approx(0.3, abs=0.002)
    with pytest.warns(SphlumeWarning, match="Does x rise"):
        analysis.reflection(gauges, -x, 0.5)
    with pytest.warns(SphlumeWarning, match="Check the places"):
        analysis.reflection(gauges, x[[0, 2, 1]] * [1, 0.8, 2.7], 0.5)


@pytest.mark.parametrize("regular", [True, False])
def test_the_direction_of_waves_is_found(random, regular):
    sea, angle = Sea(random, regular), random.uniform(-np.pi, np.pi)
    t = times(random, 15 * sea.period, sea.period / 20)
    xy = sea.wavelength * (np.array([[0, 0], [0.2, 0], [0, 0.2]]) + random.uniform(0, 0.05, (3, 2)))
    along = xy @ [np.cos(angle), np.sin(angle)]
    found = analysis.direction(sea.gauges(t, along), xy, sea.depth)
    assert found.degrees == pytest.approx(np.degrees(angle), abs=0.5)
    with pytest.raises(AnalysisError, match="standing"):
        analysis.direction(sea.gauges(t, along, 1), xy, sea.depth)
    with pytest.raises(AnalysisError, match="in a line"):
        analysis.direction(sea.gauges(t, along), xy[:, [0, 0]], sea.depth)


def test_a_decay_has_its_period_and_damping_from_its_release(random):
    period, ratio = random.uniform(0.5, 3), 10 ** random.uniform(-2, -0.5)
    t = times(random, 9 * period, period / 40)
    angle, root = 2 * np.pi / period * np.maximum(t - 2 * period, 0), np.sqrt(1 - ratio**2)
    free = np.exp(-ratio * angle) * (np.cos(root * angle) + ratio / root * np.sin(root * angle))
    found = analysis.decay(pd.Series(3 + 0.02 * free + random.normal(0, 2e-5, len(t)), t))
    figures = [found.natural_period, found.period, found.damping_ratio, found.equilibrium - 2]
    assert figures == pytest.approx([period, period / root, ratio, 1], rel=0.005)
    with pytest.raises(AnalysisError, match="one free decay"):
        analysis.decay(pd.Series(random.normal(size=len(t)), t))


@pytest.mark.parametrize(("regular", "periods"), [(True, 2.6), (True, 7), (False, 160)])
def test_the_rao_of_an_oscillator_is_its_transfer_function(random, regular, periods):
    sea, ratio = Sea(random, regular), random.uniform(0.2, 0.4)

    def transfer(f):
        return 1 / (1 - (0.9 * f * sea.period) ** 2 + 2j * ratio * 0.9 * f * sea.period)

    end = periods * sea.period
    wave = sea.at(times(random, end, sea.period / 20))
    motion = 5 + sea.at(times(random, end, sea.period / 25), gain=transfer(sea.f))
    found = analysis.rao(wave, motion)
    assert len(found) == 1 if regular else 0.6 < found.index[0] * sea.period < 0.8 and len(found) > 30
    operator = found["amplitude"] * np.exp(1j * np.radians(found["phase"]))
    assert operator.to_numpy() == pytest.approx(transfer(found.index.to_numpy()), rel=0.06)
    assert found["coherence"].between(0.95, 1 + 1e-9).all()
    if not regular:
        with pytest.warns(SphlumeWarning, match="coherence"):
            assert analysis.rao(wave, wave * 0 + random.normal(size=len(wave)))["coherence"].mean() < 0.25


def test_three_periods_of_a_steep_wave_give_its_rao_and_a_slow_drift_is_warned_of():
    t = np.arange(0, 24, 0.1)
    phase = 2 * np.pi * t / 8
    wave = pd.Series(np.cos(phase) + 0.3 * np.cos(2 * phase), t)
    motion = pd.Series(0.7 * np.sin(phase) + 0.5 * np.cos(2 * phase), t)
    (found,) = analysis.rao(wave, motion).itertuples()
    assert (found.amplitude, found.phase) == pytest.approx((0.7, -90), rel=0.02) and found.coherence > 0.99
    with pytest.warns(SphlumeWarning, match="coherence .* slow drift"):
        analysis.rao(wave, motion + 2 * np.sin(2 * np.pi * t / 30 + 1))


def test_a_window_of_just_five_periods_is_separated_and_harmonics_are_not_blamed_on_the_gauges():
    t, places = np.arange(0, 40, 0.1), np.array([0, 6.5, 17.5])
    phases = 2 * np.pi * t[:, None] / 8 - analysis.wavenumber(1 / 8, depth=8) * places
    gauges = pd.DataFrame(np.cos(phases), t, list("abc"))
    assert analysis.reflection(gauges, places, depth=8).coefficient < 0.03
    with pytest.warns(SphlumeWarning, match="Most of the rest is outside .* harmonics"):
        analysis.reflection(gauges + 0.4 * np.cos(2 * phases), places, depth=8)


def bursts(t, starts, areas, rise, fall):
    """Triangles with these areas."""
    shapes = [np.interp(t - start, [0, rise, rise + fall], [0, 2 / (rise + fall), 0]) for start in starts]
    return pd.Series(areas @ np.array(shapes), t)


def test_overtopping_is_shared_among_its_waves(random):
    t = times(random, 60, 0.01)
    starts = 1.5 * (np.sort(random.choice(38, 12, replace=False)) + random.uniform(0.4, 0.6, 12))
    volumes = 10 ** random.uniform(-3.3, -2, 12)
    discharge = bursts(t, starts, volumes, 0.1, 0.5)
    sloshing = 1e-5 * np.sin(9 * t.to_numpy())
    caught = 0.2 + (discharge * np.gradient(t)).cumsum() + sloshing
    for given in ({"discharge": discharge}, {"volume": caught}):
        found = analysis.overtopping(period=1.5, **given)
        assert found.volumes.to_numpy() == pytest.approx(volumes, rel=0.01, abs=3e-5)
        assert found.volumes.index.to_numpy() == pytest.approx(starts + 0.15, abs=0.1)
        figures = [found.mean, found.largest, found.probability]
        assert figures == pytest.approx([volumes.sum() / 60, volumes.max(), 12 / 40], rel=0.01)
    dry = analysis.overtopping(period=1.5, discharge=0 * discharge)
    assert (dry.mean, dry.largest, len(dry.volumes)) == (0, 0, 0)
    with pytest.raises(AnalysisError, match="change its sign"):
        analysis.overtopping(period=1.5, discharge=-discharge)
    with pytest.warns(SphlumeWarning, match="flows back"):
        assert analysis.overtopping(period=1.5, volume=0 * caught + sloshing).volumes.empty


def test_the_peaks_of_a_load_have_their_impulses(random):
    t = times(random, 5, 0.001)
    starts, impulses = np.arange(5) + random.uniform(0.1, 0.3, 5), random.uniform(40, 100, 5)
    load = 700 + bursts(t, starts, impulses, 0.05, 0.35)
    found = analysis.loads(load, baseline=700, stop=starts[-1] + 0.2)
    assert found.peaks["complete"].tolist() == [True] * 4 + [False]
    assert found.peaks["peak"].to_numpy() == pytest.approx(700 + 5 * impulses, rel=0.002)
    assert found.peaks["impulse"].to_numpy()[:4] == pytest.approx(impulses[:4], rel=0.001)
    assert found.peaks[["rise_time", "duration"]].to_numpy()[:4] == pytest.approx(
        np.tile([0.05, 0.4], (4, 1)), abs=0.003
    )
    assert found.time_of_maximum == pytest.approx(starts[impulses.argmax()] + 0.05, abs=0.002)
    # Most of the rows are dropped where there is no load, which a mean over rows would notice.
    sparse = load[(load.rolling(5, center=True).max() != 700) | (np.arange(len(t)) % 50 == 0)]
    assert analysis.loads(sparse).mean == pytest.approx(700 + impulses.sum() / 5, rel=0.001)
    assert analysis.loads(0 * load + 700).peaks.empty
    load.iloc[20] = 5000
    with pytest.warns(SphlumeWarning, match="within a row"):
        assert analysis.loads(load, baseline=700, threshold=2000).peaks["resolved"].tolist() == [False]


T = np.arange(0, 20, 0.05)
WAVE = pd.Series(np.sin(4 * T), T, name="g")
OSCILLATIONS = [
    analysis.sea_state,
    analysis.decay,
    lambda column: analysis.rao(WAVE, column),
    lambda column: analysis.reflection(pd.DataFrame(dict.fromkeys("abc", column)), [0, 0.3, 0.8], 1),
]


@pytest.mark.parametrize(
    ("column", "words"),
    [
        (WAVE.mask((T > 3.01) & (T < 4.01)), "NaN or infinite in 20 rows, from 3.05 to 4 s"),
        (WAVE.reset_index(drop=True), "time in seconds as its index"),
        (WAVE.iloc[::-1], "do not rise"),
        (WAVE.iloc[:1], "1 rows in the window"),
    ],
)
def test_rows_that_are_no_history_are_refused(column, words):
    for function in [*OSCILLATIONS, analysis.loads, lambda c: analysis.overtopping(period=1, volume=c)]:
        with pytest.raises(AnalysisError, match=words):
            function(column)


@pytest.mark.parametrize(
    ("column", "words"),
    [
        (0.5 + 1e-8 * WAVE, "is flat"),
        (WAVE.loc[:2], "periods of"),
        (WAVE.drop(WAVE.loc[3:3.6].index), "apart"),
        (WAVE.iloc[::9], "apart"),
    ],
)
def test_rows_that_cannot_show_an_oscillation_are_refused(column, words):
    for function in OSCILLATIONS:
        with pytest.raises(AnalysisError, match=words):
            function(column)
