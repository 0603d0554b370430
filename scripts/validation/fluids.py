"""Flow through openings, two fluids, surface tension and air."""

import numpy as np

from results import Check, Results
from validation.study import CASES, EXAMPLES, Study, mass_rate, mean_over, period_of, within


def balance(results: Results, reynolds: int, start: float) -> Check:
    flows = [mass_rate(results, f"{name}.mass", start) for name in ("out", "in")]
    return within(f"Cylinder, Re {reynolds}: flow out over flow in", flows[0] / flows[1], 1, 0.01)


def cylinder(study: Study) -> list[Check]:
    """Schäfer and Turek, Notes on Numerical Fluid Mechanics 52 (1996) 547-566."""
    case = EXAMPLES / "channel/cylinder.xml"
    steady = study.run("cylinder_20", case, 0.005, "--set=Re=20", "--end=12")
    shedding = study.run("cylinder_100", case, 0.005)
    drag = steady.probes["load.x"] / (0.05 * 0.2**2)
    t, lift = shedding.probes["t"], shedding.probes["load.y"] / 0.05
    left, right = study.panels(1, 2)
    left.plot(steady.probes["t"], drag, linewidth=0.5)
    left.axhline(5.5795, color="k", linewidth=0.8)
    left.set(ylim=(5, 6.5), xlabel="t, s", ylabel="drag coefficient at Re 20")
    right.plot(t, lift, linewidth=0.5)
    right.set(ylim=(-1.5, 1.5), xlabel="t, s", ylabel="lift coefficient at Re 100")
    frequencies = np.linspace(1, 6, 2501)
    late = t > 5
    spectrum = abs(
        np.exp(2j * np.pi * np.outer(frequencies, t[late])) @ (lift[late] * np.hanning(late.sum()))
    )
    return [
        within("Cylinder, Re 20: drag coefficient", mean_over(steady.probes["t"], drag, 6, 12), 5.5795, 0.05),
        within("Cylinder, Re 100: Strouhal number", 0.1 * frequencies[spectrum.argmax()], 0.3, 0.05),
        balance(steady, 20, 6),
        balance(shedding, 100, 5),
    ]


def bubble(study: Study, cases: tuple[int, ...] = (1, 2)) -> list[Check]:
    """Hysing et al., Int. J. Numer. Meth. Fluids 60 (2009) 1259-1288."""
    settings = {1: [], 2: ["--set=gas_density=1", "--set=gas_viscosity=0.1", "--set=tension=1.96"]}
    spacings = {1: 1 / 80, 2: 1 / 80}
    curves, *shapes = study.panels(1, 3)
    checks = []
    for case in cases:
        results = study.run(f"bubble_{case}", EXAMPLES / "fluids/bubble.xml", spacings[case], *settings[case])
        probes = results.probes
        curves.plot(probes["t"], probes["rise"], label=f"case {case}")
        if table := study.measured(f"hysing_2009_case{case}"):
            curves.plot(table["t_s"], table["rise_velocity_m_s"], "k", linewidth=0.8)
        shapes[case - 1].plot(*results.frame("gas")["r"][:, :2].T, ".", markersize=2, color=f"C{case - 1}")
        shapes[case - 1].set(xlim=(0, 1), ylim=(0.4, 1.5), aspect=1, title=f"case {case} at 3 s")
        if case == 1:
            checks.append(within("Bubble 1: highest speed of rise, m/s", probes["rise"].max(), 0.2417, 0.05))
            checks.append(within("Bubble 1: centroid at 3 s, m", probes["centroid"][-1], 1.0818, 0.02))
        else:
            early = probes["t"] <= 2
            checks.append(
                within("Bubble 2: highest speed of rise, m/s", probes["rise"][early].max(), 0.2502, 0.05)
            )
            checks.append(within("Bubble 2: centroid at 2 s, m", probes["centroid"][early][-1], 0.9153, 0.05))
            if table:
                errors = probes["rise"] - np.interp(probes["t"], table["t_s"], table["rise_velocity_m_s"])
                name = "Bubble 2: worst error of the speed up to 2 s, over the highest"
                checks.append(Check(name, abs(errors[early]).max() / 0.2502, 0, 0.05))
    curves.set(xlabel="t, s", ylabel="speed of rise, m/s")
    curves.legend(title="black: Hysing et al.")
    return checks


def drop(study: Study) -> list[Check]:
    probes = study.run("drop", CASES / "drop.xml", 1e-4).probes
    (axes,) = study.panels(1, 1)
    axes.plot(probes["t"], probes["inside"])
    axes.set(xlabel="t, s", ylabel="pressure in the drop, Pa")
    return [
        within("Drop: pressure, Pa", mean_over(probes["t"], probes["inside"], 0.05, 0.1), 0.072 / 0.002, 0.05)
    ]


def air(study: Study) -> list[Check]:
    probes = study.run("air_spring", CASES / "air_spring.xml", 0.01).probes
    case = EXAMPLES / "fluids/air_dam_break.xml"
    both, alone = (
        study.run("air_dam_break", case, 0.01),
        study.run("no_air", study.without(case, "air"), 0.01),
    )
    left, right = study.panels(1, 2)
    left.plot(probes["t"], probes["pocket"])
    left.set(xlabel="t, s", ylabel="pressure in the pocket, Pa")
    for results, label in ((alone, "water alone"), (both, "with air")):
        right.plot(results.probes["t"], results.probes["wall"], linewidth=0.6, label=label)
    right.set(xlabel="t, s", ylabel="pressure on the wall, Pa")
    right.legend()
    exact = 2 * np.pi * np.sqrt(1000 * 0.2 * 0.3 / (2 * 1.4 * 101325))
    return [
        within("Piston on air: period, s", period_of(probes["t"], probes["pocket"]), exact, 0.05),
        Check("Dam break with air: warnings", len(both.summary["warnings"]), 0, 0),
    ]
