"""Dry soils, against an experiment and the laws of a column's run-out."""

import numpy as np

from results import Array, Check
from validation.study import CASES, EXAMPLES, Study, within

COLUMN = EXAMPLES / "granular/column.xml"
# Bui, Fukagawa, Sako and Ohno, Int. J. Numer. Anal. Meth. Geomech. 32 (2008) 1537-1570:
# the deposit's height by x.
DEPOSIT = {0.02: 0.1, 0.1: 0.079, 0.2: 0.049, 0.3: 0.022, 0.4: 0.004}


def surface_of(points: Array, places: Array, spacing: float) -> Array:
    return np.array(
        [points[abs(points[:, 0] - x) < spacing, 1].max(initial=-spacing / 2) + spacing / 2 for x in places]
    )


def column(study: Study) -> list[Check]:
    frame = study.run("granular_column", COLUMN, 0.0025).frame("rods")
    measured = study.curves("bui_2008_collapse", "line").get(("surface",))
    x = measured["x_m"] if measured else np.array(list(DEPOSIT))
    z = measured["z_m"] if measured else np.array(list(DEPOSIT.values()))
    (axes,) = study.panels(1, 1)
    axes.plot(frame["r"][:, 0], frame["r"][:, 1], ",", x, z, "ko")
    axes.set(xlabel="x, m", ylabel="y, m", aspect=1)
    errors = surface_of(frame["r"], x, 0.0025 * study.coarseness) - z
    return [
        Check("Granular column: rms error of the surface, m", np.sqrt(np.mean(errors**2)), 0, 0.01),
        Check("Granular column: highest speed at the end, m/s", abs(frame["u"]).max(), 0, 0.002),
    ]


def run_out(study: Study) -> list[Check]:
    """Lube et al. (2005) and Lajeunesse et al. (2005). The deposit ends where all but 1 % of it is behind."""
    width = 0.1
    (axes,) = study.panels(1, 1)
    axes.set(xlabel="height over width", ylabel="run-out over width")
    checks = []
    for kind, ratios, exponent in (("low", [0.5, 1, 1.5], 1), ("tall", [4, 7, 10], 2 / 3)):
        lengths = []
        for ratio in ratios:
            height = ratio * width
            settings = (f"width={width}", f"height={height}", "friction=30*deg")
            frame = study.run(
                f"run_out_{ratio}",
                COLUMN,
                np.sqrt(width * height) / 50,
                f"--end={8 * np.sqrt(height / 9.81)}",
                *(f"--set={each}" for each in settings),
            ).frame("rods")
            lengths.append(np.quantile(frame["r"][:, 0], 0.99) / width - 1)
        axes.loglog(ratios, lengths, "o-")
        slope = np.polyfit(np.log(ratios), np.log(lengths), 1)[0]
        checks.append(Check(f"Run-out of {kind} columns: exponent", slope, exponent, 0.15))
    return checks


def heap(study: Study) -> list[Check]:
    results = study.run("heap", CASES / "heap.xml", 0.01)
    moved = np.linalg.norm(results.frame("sand")["displacement"], axis=1).max() / (0.01 * study.coarseness)
    weight = 1600 * 9.81 * 0.2**2 / np.tan(np.radians(22))
    return [
        Check("Heap: greatest move in 10 s, spacings", moved, 0, 0.25),
        within("Heap: load on the floor over its weight", -results.probes["load.y"][-1] / weight, 1, 0.005),
    ]
