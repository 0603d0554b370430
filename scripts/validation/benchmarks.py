"""Flows that others have computed finely."""

import numpy as np
from scipy.interpolate import LinearNDInterpolator

from results import Array, Check, Results
from validation.study import CASES, Study, mean_over

# Ghia, Ghia and Shin, J. Comput. Phys. 48 (1982) 387-411.
# By Re: y and the lowest u, then x and the extremes of v.
GHIA_EXTREMES = {
    100: (([0.4531], [-0.21090]), ([0.2344, 0.8047], [0.17527, -0.24533])),
    1000: (([0.1719], [-0.38289]), ([0.1563, 0.9063], [0.37095, -0.51550])),
}


def along_middle(results: Results, component: int, places: Array) -> Array:
    """That component on the centre line across it, in the mean over the last three frames."""
    points = np.insert(places[:, None], component, 0.5, axis=1)
    frames = [results.frame("water", number) for number in (-3, -2, -1)]
    values = [LinearNDInterpolator(frame["r"][:, :2], frame["u"][:, component])(points) for frame in frames]
    return np.asarray(np.mean(values, axis=0))


def cavity_at(study: Study, reynolds: int, spacing: float) -> list[Check]:
    results = study.run(f"cavity_{reynolds}", CASES / "cavity.xml", spacing, "--set", f"Re={reynolds}")
    table = study.measured("ghia_1982_cavity")
    worst = 0.0
    for component, axes in enumerate(study.figure.axes or study.panels(1, 2)):
        place, name = "yx"[component], "uv"[component]
        at, expected = map(np.array, GHIA_EXTREMES[reynolds][component])
        if table:
            at, expected = table[f"{place}_over_L"][1:-1], table[f"{name}_over_U_Re{reynolds}"][1:-1]
        worst = np.max([worst, *np.abs(along_middle(results, component, at) - expected)])
        line = np.linspace(0, 1, 401)
        axes.plot(line, along_middle(results, component, line), label=f"Re = {reynolds}")
        axes.plot(at, expected, "k.")
        axes.set(xlabel=place, ylabel=name)
        axes.legend(title="dots: Ghia et al. 1982")
    which = "all tabulated" if table else "the extreme"
    return [Check(f"Cavity, Re {reynolds}: worst of {which} velocities, over U", worst, 0, 0.03)]


def cavity(study: Study) -> list[Check]:
    return cavity_at(study, 100, 1 / 100) + cavity_at(study, 1000, 1 / 200)


def moving_square(study: Study) -> list[Check]:
    probes = study.run("moving_square", CASES / "moving_square.xml", 0.02).probes
    t, drag = probes["t"], -2 * probes["load.x"]
    (axes,) = study.panels(1, 1)
    axes.plot(t, drag, linewidth=0.8, label="Sphlume")
    if table := study.measured("spheric06_drag_re100"):
        axes.plot(table["t_s"], table["Cd_total_nondim"], "k", linewidth=0.8, label="SPHERIC test 6")
    axes.set(xlim=(0, 6), xlabel="t, s", ylabel="drag coefficient")
    axes.legend()
    return [Check("Moving square: mean drag coefficient over 3-6 s", mean_over(t, drag, 3, 6), 1.871, 0.1871)]
