"""Conduction, the heated cavity, and a drop on a hot plate."""

import math

import numpy as np

from results import Check
from validation.study import CASES, EXAMPLES, Study, mean_over, within

erfc = np.vectorize(math.erfc)


def conduction(study: Study) -> list[Check]:
    """Water lies between a hot wall and a block of rock, which is as cold as it is at first."""
    case = CASES / "conduction.xml"
    early, late = (
        study.run("conduction", case, 2.5e-4, "--end=20"),
        study.run("conduction_late", case, 2.5e-4),
    )
    frame, depth = early.frame("water"), 2 * np.sqrt(0.6 / 4.18e6 * 20)
    x, warmth = frame["r"][:, 0], (frame["temperature"] - 300) / 50
    (axes,) = study.panels(1, 1)
    axes.plot(x, warmth, ".", np.sort(x), erfc(np.sort(x) / depth), "k")
    axes.set(xlabel="x, m", ylabel="warmth over the wall's")
    stored = float(4180 * frame["m"] @ (frame["temperature"] - 300.0))
    given = -20 * mean_over(early.probes["t"], early.probes["given"] + early.probes["passed"], 0, 20)
    flux = 50 / (0.01 / 0.6 + 0.01 / 2)
    return [
        Check("Conduction: worst error of the temperature", abs(warmth - erfc(x / depth)).max(), 0, 0.02),
        within("Conduction: heat stored over heat given", stored / given, 1, 0.005),
        within("Conduction through two materials: flux, W/m²", late.probes["taken"][-1] / 0.0025, flux, 0.02),
    ]


def heated_cavity(study: Study) -> list[Check]:
    """De Vahl Davis, Int. J. Numer. Meth. Fluids 3 (1983) 249-264."""
    (axes,) = study.panels(1, 1)
    axes.set(xlabel="t, s", ylabel="Nusselt number", ylim=(0, 8))
    checks = []
    for rayleigh, exact in ((1e3, 1.118), (1e5, 4.519)):
        case = EXAMPLES / "heat/cavity.xml"
        probes = study.run(f"heated_cavity_{rayleigh:.0f}", case, 0.002, f"--set=Ra={rayleigh}").probes
        conducted = 1.2 * 1005 * 30 * np.sqrt(9.81e-4 / (0.71 * rayleigh))
        t, nusselt = probes["t"], (probes["into_cold"] - probes["into_hot"]) / (2 * conducted)
        axes.plot(t, nusselt)
        mean = mean_over(t, nusselt, 0.75 * t[-1], t[-1])
        checks.append(within(f"Heated cavity, Ra {rayleigh:.0e}: Nusselt number", mean, exact, 0.03))
    return checks


def hot_drop(study: Study) -> list[Check]:
    results = study.run("hot_drop", EXAMPLES / "wetting/hot_drop.xml", 1e-4)
    probes, frame = results.probes, results.frame("water")
    (axes,) = study.panels(1, 1)
    axes.plot(probes["t"], -probes["q"])
    axes.set(xlabel="t, s", ylabel="heat from the plate, W")
    stored = 4180 * results.totals["mass"][-1] * (frame["temperature"] - 293.0).mean()
    return [
        within(
            "Hot drop: heat stored over heat given",
            stored / (-0.04 * mean_over(probes["t"], probes["q"], 0, 0.04)),
            1,
            0.005,
        ),
        Check("Hot drop: particles lost", results.summary["lost_particles"], 0, 0),
    ]
