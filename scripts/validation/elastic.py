"""Elastic solids, dry and in water, against beam theory, benchmarks and an experiment."""

import numpy as np
from scipy.optimize import curve_fit

from results import Array, Check
from validation.study import CASES, EXAMPLES, Study, between, mean_over, within


def swings(t: Array, values: Array) -> tuple[Array, float]:
    """The amplitude of each whole period, and their frequency."""
    middle = (values.max() + values.min()) / 2
    (falls,) = np.nonzero((values[:-1] > middle) & (values[1:] <= middle))
    times = t[falls] + np.diff(t)[falls] * (middle - values[falls]) / np.diff(values)[falls]
    amplitudes = [np.ptp(period) / 2 for period in np.split(values, falls)[1:-1]]
    return np.array(amplitudes), float((len(times) - 1) / (times[-1] - times[0]))


def cantilever(study: Study, dims: int) -> list[Check]:
    """Euler and Bernoulli's beam. In plane strain it is stiffer by 1 / (1 - nu^2)."""
    length, thickness, density = 0.2, 0.01, 7800
    stiffness = 2e11 / (1 - 0.3**2 if dims == 2 else 1) * thickness**2 / 12
    sag = density * 9.81 * length**4 / (8 * stiffness)
    frequency = 1.8751**2 / (2 * np.pi * length**2) * np.sqrt(stiffness / density)
    probes = study.run(f"cantilever_{dims}d", CASES / f"cantilever_{dims}d.xml", thickness / 8).probes

    def first_mode(t: Array, mean: float, amplitude: float, rate: float) -> Array:
        return np.asarray(amplitude * np.cos(2 * np.pi * rate * t) - mean)

    tip = probes["tip.y" if dims == 2 else "tip.z"]
    mean, _, rate = curve_fit(first_mode, frequency * probes["t"], tip / sag, [1, 1, 1])[0]
    return [
        within(f"Cantilever in {dims}D: deflection over the theory's", mean, 1, 0.03),
        within(f"Cantilever in {dims}D: frequency over the theory's", rate, 1, 0.03),
    ]


def cantilevers(study: Study) -> list[Check]:
    return cantilever(study, 2) + cantilever(study, 3)


def swinging_beam(study: Study) -> list[Check]:
    """The figures are those of the FeatFlow group, for Turek and Hron's (2006) test CSM3."""
    probes = study.run("swinging_beam", CASES / "swinging_beam.xml", 0.0025).probes
    (axes,) = study.panels(1, 1)
    axes.plot(probes["t"], probes["tip.y"])
    axes.set(xlabel="t, s", ylabel="displacement of the tip, m")
    amplitudes, frequency = swings(probes["t"], probes["tip.y"])
    return [
        within("Swinging beam: amplitude, m", amplitudes[0], 0.06516, 0.03),
        within("Swinging beam: frequency, Hz", frequency, 1.0995, 0.02),
        within("Swinging beam: the tenth amplitude over the first", amplitudes[9] / amplitudes[0], 1, 0.02),
    ]


def loaded_plate(study: Study) -> list[Check]:
    probes = study.run("loaded_plate", CASES / "loaded_plate.xml", 0.0125).probes
    (axes,) = study.panels(1, 1)
    axes.plot(probes["t"], 1e6 * probes["middle.y"])
    axes.set(xlabel="t, s", ylabel="displacement, µm")
    exact = 9.81 * (1000 * 2 + 2700 * 0.05) / (384 * 67.5e9 * 0.05**3 / (12 * (1 - 0.34**2)))
    sag = -mean_over(probes["t"], probes["middle.y"], 0.4, 0.6)
    return [within("Water on a plate: deflection, µm", 1e6 * sag, 1e6 * exact, 0.07)]


def flag(study: Study) -> list[Check]:
    """The figures are those of the FeatFlow group's finest run of Turek and Hron's (2006) test FSI2."""
    probes = study.run("flag", EXAMPLES / "elastic/flag.xml", 0.0025).probes
    (axes,) = study.panels(1, 1)
    axes.plot(probes["t"], probes["tip.y"], linewidth=0.8)
    axes.set(xlabel="t, s", ylabel="displacement of the tip, m")
    late = probes["t"] > 12
    amplitudes, frequency = swings(probes["t"][late], probes["tip.y"][late])
    return [
        within("Flag: amplitude of the tip, m", amplitudes.mean(), 0.0816, 0.08),
        within("Flag: frequency, Hz", frequency, 1.93, 0.08),
    ]


def rubber_gate(study: Study) -> list[Check]:
    """Antoci, Gallati and Sibilla, Computers & Structures 85 (2007) 879-890."""
    probes = study.run("rubber_gate", EXAMPLES / "elastic/rubber_gate.xml", 0.001).probes
    t, tip = probes["t"], 1e3 * probes["tip.x"]
    (axes,) = study.panels(1, 1)
    axes.plot(t, tip, [0.08, 0.16, 0.32], [34, 46.4, 40], "ko")
    axes.set(xlabel="t, s", ylabel="displacement of the free end, mm")
    return [
        within("Rubber gate: displacement at 0.08 s, mm", float(np.interp(0.08, t, tip)), 34, 0.15),
        within("Rubber gate: peak, mm", tip.max(), 46.4, 0.15),
    ]


def rubber_block(study: Study) -> list[Check]:
    """The ranges are those of six published solutions. There is no experiment."""
    probes = study.run("rubber_block", EXAMPLES / "elastic/block.xml", 0.002).probes
    t, tip = probes["t"], 1e3 * probes["tip.x"]
    (axes,) = study.panels(1, 1)
    axes.plot(t, tip)
    axes.set(xlabel="t, s", ylabel="displacement of the corner, mm")
    return [
        between("Rubber block: peak, mm", tip.max(), 41, 49),
        between("Rubber block: time of the peak, s", t[tip.argmax()], 0.22, 0.26),
    ]
