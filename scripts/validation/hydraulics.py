"""Open channels against the formulas of hydraulics."""

import numpy as np

from results import Check, Results
from validation.study import CASES, Study, mass_rate, mean_over, within

G = 9.81


def flow(results: Results, column: str, start: float) -> float:
    """In m²/s of water."""
    return mass_rate(results, column, start) / 1000


def weir(study: Study) -> list[Check]:
    """Each flow has about 20 particles in its head."""
    (axes,) = study.panels(1, 1)
    checks = []
    for q, spacing in ((0.08, 0.006), (0.16, 0.009)):
        results = study.run(f"weir_{q}", CASES / "weir.xml", spacing, f"--set=q={q}")
        t, heads = results.probes["t"], results.probes["level"] - 0.3
        axes.plot(t, heads, label=f"{q} m²/s")
        head = mean_over(t, heads, 7, 12)
        rehbock = 2 / 3 * (0.602 + 0.083 * head / 0.3) * np.sqrt(2 * G) * (head + 0.0012) ** 1.5
        checks.append(within(f"Weir, {q} m²/s: discharge, m²/s", flow(results, "out.mass", 7), rehbock, 0.06))
    axes.set(xlabel="t, s", ylabel="head, m")
    axes.legend()
    return checks


def sluice(study: Study) -> list[Check]:
    """The jet contracts to 0.611 of the opening, as Kirchhoff found."""
    opening, depth = 0.1, 0.5
    results = study.run("sluice", CASES / "sluice.xml", 0.0125)
    (axes,) = study.panels(1, 1)
    axes.plot(results.totals["t"], results.totals["out.mass"])
    axes.set(xlabel="t, s", ylabel="mass that has left, kg/m")
    exact = 0.611 * opening * np.sqrt(2 * G * depth / (1 + 0.611 * opening / depth))
    return [within("Sluice: discharge, m²/s", flow(results, "out.mass", 4), exact, 0.06)]


def jump(study: Study) -> list[Check]:
    """The outlet gives the depth behind the jump, so the balance of momentum shows in how fast it drifts."""
    checks = []
    for axes, froude in zip(study.panels(2, 1), (2, 4), strict=True):
        results = study.run(f"jump_{froude}", CASES / "jump.xml", 0.04 / 6, f"--set=froude={froude}")
        up, down = (mean_over(results.probes["t"], results.probes[name], 6, 10) for name in ("up", "down"))
        drift = flow(results, "mass", 6) / (down - up) / (froude * np.sqrt(G * up))
        checks += [
            within(
                f"Jump, Froude {froude}: ratio of depths",
                down / up,
                np.sqrt(0.25 + 2 * froude**2) - 0.5,
                0.07,
            ),
            Check(f"Jump, Froude {froude}: its drift upstream, over the inflow's speed", drift, 0, 0.07),
        ]
        axes.plot(*results.frame("water")["r"][:, :2].T, ",")
        axes.set(aspect=1, title=f"Froude number {froude}", xlabel="x, m", ylabel="y, m")
    return checks
