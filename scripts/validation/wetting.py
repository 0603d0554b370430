"""Drops on a plate, capillary rise, and a drop that swings."""

import numpy as np

from results import Array, Check
from validation.study import CASES, EXAMPLES, Study, mean_over, period_of, within


def cap_of(degrees: float, dims: int) -> tuple[float, float]:
    """The height and the greatest half-width of a cap, over the radius of a free drop of its volume."""
    angle = np.radians(degrees)
    cos, sin = np.cos(angle), np.sin(angle)
    radius = ((angle - sin * cos) / np.pi if dims == 2 else (2 - 3 * cos + cos**3) / 4) ** (-1 / dims)
    return radius * (1 - cos), radius * (sin if degrees < 90 else 1)


def measure_cap(points: Array, spacing: float) -> tuple[float, float]:
    """The same of particles on the plane at height 0, without those that have been left behind."""
    neighbours = np.array([(np.linalg.norm(points - point, axis=1) < 2 * spacing).sum() for point in points])
    points = points[neighbours > 3]
    plan = points[:, :-1] - points[:, :-1].mean(axis=0)
    width = np.ptp(plan, axis=0).mean()
    return points[:, -1].max() + spacing / 2, (width + spacing) / 2


def sessile_drops(study: Study) -> list[Check]:
    checks = []
    panels = iter(study.panels(2, 4))
    spacing = 1e-3 / 15
    for dims, case in ((2, EXAMPLES / "wetting/sessile.xml"), (3, CASES / "sessile_3d.xml")):
        for degrees in (30, 60, 120, 150):
            results = study.run(f"sessile_{dims}d_{degrees}", case, spacing, f"--set=angle={degrees}*deg")
            points = results.frame("oil")["r"][:, :dims]
            axes = next(panels)
            axes.plot(points[:, 0], points[:, -1], ",")
            axes.set(aspect=1, title=f"{degrees}°, {dims}D", xticks=[], yticks=[])
            found = measure_cap(points, spacing * study.coarseness)
            for what, value, exact in zip(("height", "width"), found, cap_of(degrees, dims), strict=True):
                name = f"Drop at {degrees}° in {dims}D: {what} over the exact"
                checks.append(within(name, value / (1e-3 * exact), 1, 0.05))
    return checks


def capillary_rise(study: Study) -> list[Check]:
    """The pool has menisci of its own, so its level is taken from the pressure on its floor."""
    (axes,) = study.panels(1, 1)
    axes.set(xlabel="t, s", ylabel="rise over Jurin's")
    checks = []
    for degrees in (30, 60):
        case = EXAMPLES / "wetting/rise.xml"
        probes = study.run(f"rise_{degrees}", case, 0.0015 / 18, f"--set=angle={degrees}*deg").probes
        rise = 0.002 + probes["column"] / 0.0015 - probes["floor"] / 9810
        rise /= 2 * 0.072 * np.cos(np.radians(degrees)) / (9810 * 0.0015)
        axes.plot(probes["t"], rise)
        name = f"Capillary rise at {degrees}°: height over Jurin's"
        checks.append(within(name, mean_over(probes["t"], rise, 0.6, 0.8), 1, 0.07))
    return checks


def oscillating_drop(study: Study) -> list[Check]:
    results = study.run("oscillating_drop", CASES / "oscillating_drop.xml", 5e-5)
    t, stretch, totals = results.probes["t"], results.probes["stretch"], results.totals
    (axes,) = study.panels(1, 1)
    axes.plot(t, stretch)
    axes.set(xlabel="t, s", ylabel="moment of x² - y², kg m")
    start = results.frame("water", 0)["u"].mean(axis=0)
    drift = [totals[f"com.{axis}"] - totals[f"com.{axis}"][0] - start[k] * t for k, axis in enumerate("xy")]
    return [
        within("Oscillating drop: period, s", period_of(t, stretch), 2 * np.pi * np.sqrt(1e-6 / 0.432), 0.03),
        Check(
            "Oscillating drop: drift of its centre in five periods, radii",
            np.hypot(*drift).max() / 1e-3,
            0,
            0.01,
        ),
    ]
