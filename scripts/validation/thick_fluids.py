"""Implicit viscosity: a viscometer, and fluids with a yield stress."""

import numpy as np

from results import Check, Results
from validation.study import EXAMPLES, Study, mean_over, within


def cost(results: Results) -> float:
    """Seconds for each simulated second."""
    return float(results.summary["loop_seconds"] / results.totals["t"][-1])


def viscometer(study: Study) -> list[Check]:
    case = EXAMPLES / "fluids/viscometer.xml"
    results = study.run("viscometer", case, 0.0005)
    explicit = study.run("viscometer_explicit", study.with_model(case, implicit="0"), 0.0005, "--end=0.03")
    t, torque = results.probes["t"], -results.probes["load.moment"]
    (axes,) = study.panels(1, 1)
    axes.plot(t[1:], torque[1:])
    axes.set(xlabel="t, s", ylabel="torque, N m/m")
    print(f"Viscometer: {cost(explicit) / cost(results):.1f} times sooner than with explicit steps")
    exact = 4 * np.pi * 20 * 2 / (1 / 0.01**2 - 1 / 0.02**2)
    return [within("Viscometer: torque, N m/m", mean_over(t, torque, 1, 3), exact, 0.03)]


def bingham(study: Study) -> list[Check]:
    case = EXAMPLES / "fluids/bingham.xml"
    results = study.run("bingham", case, 0.1 / 60)
    explicit = study.run("bingham_explicit", study.with_model(case, implicit="0"), 0.1 / 60, "--steps=30000")
    print(f"Bingham flow: {cost(explicit) / cost(results):.1f} times sooner than with explicit steps")
    frame = results.frame("mud")
    y = np.sort(frame["r"][:, 1])
    u = frame["u"][np.argsort(frame["r"][:, 1]), 0]
    # The plug reaches out to where the stress is the yield stress.
    plug, viscosity = 20 / 1000, 2 / 1000
    exact = ((0.05 - plug) ** 2 - np.maximum(abs(y - 0.05) - plug, 0) ** 2) / (2 * viscosity)
    (axes,) = study.panels(1, 1)
    axes.plot(y, exact, "k", linewidth=0.8, label="exact")
    axes.plot(y, u, ".", label="Sphlume")
    axes.set(xlabel="y, m", ylabel="u, m/s")
    axes.legend()
    return [
        Check("Bingham flow: worst error over the plug's speed", abs(u - exact).max() / exact.max(), 0, 0.03)
    ]


def mound(study: Study) -> list[Check]:
    results = study.run("mound", EXAMPLES / "fluids/mound.xml", 0.004)
    spacing, totals = 0.004 * study.coarseness, results.totals
    x, y = results.frame("mud")["r"][:, :2].T
    scale = 2 * 30 / (1500 * 9.81)
    length = (1.5 * 0.3 * 0.08 / np.sqrt(scale)) ** (2 / 3)
    places = np.linspace(0.05, 0.85, 17) * length
    heights = np.array([y[abs(x - place) < 2 * spacing].max() + spacing / 2 for place in places])
    exact = np.sqrt(scale * (length - places))
    (axes,) = study.panels(1, 1)
    axes.plot(x, y, ",", places, exact, "k")
    axes.set(xlabel="x, m", ylabel="y, m", aspect=1)
    reach = totals["max.x"]
    return [
        Check(
            "Mound: worst error of the height, over the highest",
            abs(heights - exact).max() / exact[0],
            0,
            0.1,
        ),
        within("Mound: length, m", reach[-1] + spacing / 2, length, 0.1),
        Check(
            "Mound: creep over the second half of the run", reach[-1] / reach[len(reach) // 2] - 1, 0, 0.01
        ),
    ]
