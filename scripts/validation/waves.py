"""Waves from a maker, over a bar, and up a beach."""

from typing import Any

import numpy as np

from results import Check, Columns, read_table
from validation.study import CASES, EXAMPLES, Study, harmonics, within

# Dingemans, Delft Hydraulics report H1684.12 (1994). Each gauge's x, and its first two harmonics in mm.
BAR = [
    (3.04, 21.0, 0.9),
    (9.44, 19.4, 0.8),
    (20.04, 24.9, 3.8),
    (26.04, 18.6, 12.8),
    (30.44, 12.0, 18.9),
    (37.04, 12.3, 14.9),
]
# Synolakis, J. Fluid Mech. 185 (1987) 523-545: the mean of the runs with H / d = 0.294 and 0.298.
RUN_UP = 0.5465


def flume(study: Study) -> list[Check]:
    height, period = 0.08, 1.4
    probes = study.run("flume", EXAMPLES / "waves/flume.xml", 0.0125).probes
    t = probes["t"]
    (axes,) = study.panels(1, 1)
    for name in ("first", "fifth"):
        axes.plot(t, probes[name] - 0.5, linewidth=0.8, label=f"at the {name} wavelength")
    axes.set(xlabel="t, s", ylabel="elevation, m")
    axes.legend()
    heights = [
        np.ptp(probes["fifth"][(t > end - period) & (t <= end)]) for end in t[-1] - period * np.arange(4)
    ]
    # The waves that run either way, fitted to three gauges (Mansard and Funke 1980).
    phases = 2j * np.pi * np.array([4.8, 5, 5.15])
    firsts = [harmonics(t, probes[name], period)[0] for name in ("before", "fifth", "after")]
    incident, reflected = abs(np.linalg.lstsq(np.exp(np.outer(phases, [-1, 1])), firsts, rcond=None)[0])
    return [
        within("Flume: height five wavelengths from the maker, m", float(np.mean(heights)), height, 0.05),
        Check("Flume: reflection", reflected / incident, 0, 0.1),
    ]


def sea_wall(study: Study) -> list[Check]:
    height, period = 0.06, 1.4
    probes = study.run("sea_wall", EXAMPLES / "waves/sea_wall.xml", 0.0125).probes
    t, level = probes["t"], probes["wall"]
    (axes,) = study.panels(1, 1)
    axes.plot(t, level - 0.5, linewidth=0.8)
    axes.set(xlabel="t, s", ylabel="elevation at the wall, m")
    # In the first four periods the waves grow, and are on their way.
    heights = [np.ptp(level[(t > k * period) & (t <= (k + 1) * period)]) for k in range(4, 40)]
    return [
        within("Sea wall: lowest standing wave, m", min(heights), 2 * height, 0.1),
        within("Sea wall: highest standing wave, m", max(heights), 2 * height, 0.1),
    ]


def incident_sea(probes: Columns, places: dict[str, float], start: float) -> Any:
    """The reflection analysis of these gauges, in 0.5 m of water."""
    # The other studies run on machines that lack pandas.
    import pandas as pd

    from sphlume import analysis

    return analysis.reflection(
        pd.DataFrame(probes).set_index("t")[list(places)], places, depth=0.5, start=start
    )


def irregular_sea(study: Study) -> list[Check]:
    places, spacing = {"a": 1.6, "b": 1.85, "c": 2.3}, 0.008
    probes = study.run("sea_wall_irregular", CASES / "sea_wall_irregular.xml", spacing).probes
    found = incident_sea(probes, places, 10)
    found.spectra.plot(ax=study.panels(1, 1)[0], xlabel="frequency, Hz", ylabel="m²/Hz")
    rise = np.mean([probes[name] - probes[name][0] for name in places], axis=0)
    levels = np.array([part.mean() for part in np.array_split(rise, 10)])
    return [
        within("Irregular sea: incident Hm0, m", found.incident_hm0, 0.1, 0.05),
        Check("Irregular sea: worst mean level over 40 s, spacings", abs(levels).max() / spacing, 0, 0.25),
    ]


def focused(study: Study) -> list[Check]:
    probes = study.run("focused", EXAMPLES / "waves/focused.xml", 0.0125).probes
    t, elevation = probes["t"], probes["focus"] - probes["focus"][0]
    (axes,) = study.panels(1, 1)
    axes.plot(t, elevation)
    axes.set(xlabel="t, s", ylabel="elevation at the focus, m")
    return [
        within("Focused group: crest, m", elevation.max(), 0.05, 0.1),
        Check("Focused group: its time, s", t[elevation.argmax()], 12, 0.14),
    ]


def series(study: Study) -> list[Check]:
    probes = study.run("series", EXAMPLES / "waves/series.xml", 0.0125).probes
    record = read_table(EXAMPLES / "waves/record.csv")
    t, elevation = probes["t"], probes["gauge"] - probes["gauge"][0]
    wanted = 1e-3 * np.interp(t, record["time (s)"], record["elevation (mm)"])
    (axes,) = study.panels(1, 1)
    axes.plot(t, elevation, label="at the gauge")
    axes.plot(t, wanted, "k:", label="the record")
    axes.set(xlabel="t, s", ylabel="elevation, m")
    axes.legend()
    return [
        Check("Series: rms error over the record's rms", np.std(elevation - wanted) / np.std(wanted), 0, 0.15)
    ]


def oblique(study: Study) -> list[Check]:
    period = 1.01515
    probes = study.run("oblique", EXAMPLES / "waves/oblique.xml", 0.02).probes
    first = {name: harmonics(probes["t"], probes[name], period)[0] for name in ("a", "ahead", "left")}
    (axes,) = study.panels(1, 1)
    for name in first:
        axes.plot(probes["t"], probes[name] - probes[name][0], label=name)
    axes.set(xlabel="t, s", ylabel="elevation, m")
    axes.legend()
    along, across = np.angle(first["a"] / first["ahead"]) / 0.4, np.angle(first["a"] / first["left"]) / 0.7
    return [
        Check("Oblique waves: direction, degrees", np.degrees(np.arctan2(across, along)), 30, 3),
        within("Oblique waves: height, m", 2 * float(np.mean(np.abs([*first.values()]))), 0.08, 0.1),
    ]


def bar(study: Study) -> list[Check]:
    period = 2.857
    probes = study.run("bar", CASES / "bar.xml", 0.0125).probes
    t = probes["t"]
    table = study.measured("dingemans_1994_bar")
    checks = []
    for k, (axes, (x, first, second)) in enumerate(zip(study.panels(2, 3), BAR, strict=True)):
        level = 1e3 * (probes[f"g{k + 1}"] - probes[f"g{k + 1}"][0])
        amplitudes = abs(harmonics(t, level, period))
        checks.append(within(f"Bar: first harmonic at {x} m, mm", amplitudes[0], first, 0.2))
        if k >= 3:
            checks.append(within(f"Bar: second harmonic at {x} m, mm", amplitudes[1], second, 0.3))
        axes.plot(t, level, label="Sphlume")
        if table:
            # One shift in time for all gauges, which matches the phase at the first.
            lag = (
                harmonics(table["t_s"], table["eta_x3.04_m"], period)[0]
                / harmonics(t, probes["g1"], period)[0]
            )
            shift = period * (np.angle(lag) / (2 * np.pi) - 8)
            axes.plot(table["t_s"] + shift, 1e3 * table[f"eta_x{x}_m"], "k.", markersize=2, label="Dingemans")
        axes.set(xlim=(t[-1] - 2 * period, t[-1]), title=f"x = {x} m", xlabel="t, s", ylabel="elevation, mm")
    axes.legend()
    return checks


def run_up(study: Study) -> list[Check]:
    depth = 0.15
    results = study.run("run_up", CASES / "run_up.xml", 0.005)
    table = study.measured("synolakis_1987_profiles")
    for axes, time in zip(study.panels(2, 2), (15, 20, 25, 30), strict=True):
        axes.plot(*results.frame("water", time // 5)["r"][:, :2].T / depth, ",")
        if table:
            shown = (table["H_over_d"] == 0.3) & (table["t_sqrt_g_over_d_nondim"] == time)
            axes.plot(table["x_over_d"][shown], table["eta_over_d"][shown], "k.", markersize=2)
        axes.set(xlim=(-10, 20), ylim=(-0.3, 0.6), title=f"t √(g/d) = {time}", xlabel="x / d", ylabel="y / d")
    reach = -results.totals["min.x"].min()
    return [within("Solitary wave: run-up over the depth", reach / 19.85 / depth, RUN_UP, 0.1)]
