"""Cases with levels of spacing, against exact answers, experiments and the same with one spacing."""

import re
from pathlib import Path

import numpy as np

from results import Array, Check, Columns, Results
from validation.bodies import SPHERE
from validation.study import CASES, EXAMPLES, Study, harmonics, mean_over, within

# Koumoutsakos and Leonard, J. Fluid Mech. 296 (1995) 1-38: the drag coefficient at Re 1000, by tU/D.
STARTED_DRAG = {0.5: 0.581, 1: 1.062, 1.5: 1.297, 2: 1.197, 2.5: 1.103}


def variant(study: Study, case: Path, name: str, region: str = "") -> Path:
    """A copy of the case with this region in place of any that it has."""
    copy = study.runner.work / f"{name}.xml"
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(re.sub(r" *<Refine.*\n", "", case.read_text()).replace("<Time", f"{region}<Time"))
    return copy


def frames(results: Results) -> list[Columns]:
    return [results.frame("water", number) for number in range(len(results.series("water")))]


def drift(results: Results, field: str | None = None) -> float:
    """The most by which the mass in the frames, or its product with a field, differs from the first."""
    sums = np.array([np.sum(f["m"].astype(float) * (f[field] if field else 1)) for f in frames(results)])
    return float(abs(sums / sums[0] - 1).max())


def refined_still_water(study: Study) -> list[Check]:
    depth = 0.6
    all_frames = frames(study.run("refined_still", CASES / "refined_still.xml", 0.02))
    speeds = [np.linalg.norm(f["u"], axis=1).max() / np.sqrt(9.81 * depth) for f in all_frames]
    errors = [abs(f["p"] / 9810 - depth + f["r"][:, 1]).max() / depth for f in all_frames]
    (axes,) = study.panels(1, 1)
    axes.plot(0.5 * np.arange(len(speeds)), np.column_stack([speeds, errors]))
    axes.set(xlabel="t, s")
    axes.legend(["highest speed over √(gH)", "worst pressure error over ρgH"])
    return [
        Check("Refined still water: worst pressure error over ρgH", max(errors), 0, 0.02),
        Check("Refined still water: highest speed over √(gH)", max(speeds), 0, 0.01),
    ]


def refined_waves(study: Study) -> list[Check]:
    case = CASES / "refined_flume.xml"
    runs = [
        study.run(name, file, 0.0125).probes
        for name, file in (("refined_flume", case), ("even_flume", variant(study, case, "even_flume")))
    ]

    def waves(probes: Columns, gauges: str, places: list[float]) -> Array:
        """The complex amplitudes of those that run either way (Mansard and Funke 1980)."""
        firsts = [harmonics(probes["t"], probes[name], 1.4)[0] for name in gauges]
        ways = np.exp(np.outer(2j * np.pi * np.array(places), [-1, 1]))
        return np.asarray(np.linalg.lstsq(ways, firsts, rcond=None)[0])

    before, after = (
        [waves(probes, gauges, places) for probes in runs]
        for gauges, places in (("abc", [1, 1.2, 1.35]), ("def", [2.9, 3.1, 3.25]))
    )
    (axes,) = study.panels(1, 1)
    for probes, style in zip(runs, ("-", "k:"), strict=True):
        axes.plot(probes["t"], probes["e"] - 0.5, style, linewidth=0.8)
    axes.set(xlabel="t, s", ylabel="elevation behind the box, m")
    axes.legend(["refined", "one spacing"])
    # The absorber's own reflection is in both runs.
    return [
        Check(
            "Refined waves: reflection by the box", abs((before[0][1] - before[1][1]) / before[0][0]), 0, 0.03
        ),
        within(
            "Refined waves: height behind it, over that with no box", abs(after[0][0] / after[1][0]), 1, 0.03
        ),
    ]


def refined_dam_break(study: Study) -> list[Check]:
    results = study.run("refined_dam_break", CASES / "refined_dam_break.xml", 0.01)
    totals = results.totals
    energy = (totals["kinetic"] + totals["potential"]) / totals["potential"][0]
    (axes,) = study.panels(1, 1)
    axes.plot(totals["t"], energy)
    axes.set(xlabel="t, s", ylabel="kinetic and potential energy over the first")
    return [
        Check("Refined dam break: change of the mass", drift(results), 0, 0.001),
        Check("Refined dam break: change of the dye", drift(results, "dye"), 0, 0.001),
        # Sound stores about a thousandth, and gives it back.
        Check(
            "Refined dam break: greatest rise of the energy",
            (energy - np.minimum.accumulate(energy)).max(),
            0,
            0.002,
        ),
    ]


def refined_fields(study: Study) -> list[Check]:
    """Each point of a fine grid has the value of the nearest particle, so the error counts the resolution."""
    from scipy.spatial import KDTree

    def heat(x: Array, _: Array) -> Array:
        return np.asarray(1 + np.cos(np.pi * x) * np.exp(-0.02 * np.pi**2))

    def dye(x: Array, y: Array) -> Array:
        return np.asarray(1 + np.sin(2 * np.pi * x) * np.sin(2 * np.pi * y / 0.6))

    checks = []
    kinds = (("conduction", "T", 0.4, heat), ("dye", "dye", 0.6, dye))
    for axes, (name, field, height, exact) in zip(study.panels(1, 2), kinds, strict=True):
        case = CASES / f"refined_{name}.xml"
        refined = study.run(f"refined_{name}", case, 0.02)
        even = study.run(f"even_{name}", variant(study, case, f"even_{name}"), 0.02)
        x, y = np.meshgrid(np.arange(0.0007, 1, 0.0017), np.arange(0.0007, height, 0.0017))
        errors = []
        for frame in (refined.frame("water"), even.frame("water")):
            nearest = KDTree(frame["r"][:, :2]).query(np.stack([x, y], axis=-1))[1]
            errors.append(frame[field][nearest] - exact(x, y))
        axes.pcolormesh(x, y, errors[0], cmap="RdBu")
        axes.set(title=f"error of {field}", aspect=1)
        ratio = np.sqrt(np.mean(errors[0] ** 2) / np.mean(errors[1] ** 2))
        checks += [
            Check(f"Refined {name}: rms error over that of the coarsest level alone", ratio, 0, 1),
            Check(f"Refined {name}: change of the total", drift(refined, field), 0, 0.001),
        ]
    return checks


def started_cylinder(study: Study) -> list[Check]:
    probes = study.run("started_cylinder", CASES / "refined_cylinder.xml", 0.08).probes
    t, drag = probes["t"], 2 * probes["load.x"]
    (axes,) = study.panels(1, 1)
    axes.plot(t, drag, list(STARTED_DRAG), list(STARTED_DRAG.values()), "ko")
    axes.set(ylim=(0, 1.6), xlabel="tU/D", ylabel="drag coefficient")

    def smooth(time: float) -> float:
        return mean_over(t, drag, time - 0.03, time + 0.03)

    checks = [
        within(f"Started cylinder: drag at tU/D = {time}", smooth(time), value, 0.05)
        for time, value in STARTED_DRAG.items()
    ]
    times = np.linspace(0.5, 2.5, 101)
    for (reynolds, source), curve in study.curves("koumoutsakos_1995_drag", "Re_nondim", "solution").items():
        if reynolds != "1000":
            continue
        axes.plot(curve["tU_over_D"], curve["Cd_nondim"], ":", linewidth=0.8)
        errors = np.vectorize(smooth)(times) / np.interp(times, curve["tU_over_D"], curve["Cd_nondim"]) - 1
        checks += [
            Check(f"Started cylinder: mean error against {source}", errors.mean(), 0, 0.05),
            Check(f"Started cylinder: worst error against {source}", abs(errors).max(), 0, 0.05),
        ]
    return checks


def shedding(study: Study) -> list[Check]:
    """Park, Kwon and Choi (1998) found 1.33 and 0.165 in open flow. A domain of 20 diameters adds 5 % to the
    drag, so this one has 64.
    """
    settings = ("Re=100", "size=64", "finest=spacing/16", "wake_length=4", "spin=1")
    case = CASES / "refined_cylinder.xml"
    probes = study.run("shedding", case, 0.32, "--end=70", *(f"--set={each}" for each in settings)).probes
    t, drag, lift = probes["t"], 2 * probes["load.x"], 2 * probes["load.y"]
    (axes,) = study.panels(1, 1)
    axes.plot(t, drag, t, lift, linewidth=0.6)
    axes.set(ylim=(-0.6, 1.8), xlabel="tU/D", ylabel="drag and lift coefficients")
    late, frequencies = t > 40, np.linspace(0.1, 0.25, 1501)
    spectrum = np.exp(2j * np.pi * np.outer(frequencies, t[late])) @ (lift[late] * np.hanning(late.sum()))
    return [
        within("Shedding at Re 100: mean drag coefficient", mean_over(t, drag, 40, 70), 1.33, 0.03),
        within("Shedding at Re 100: Strouhal number", frequencies[abs(spectrum).argmax()], 0.165, 0.03),
    ]


def refined_slam(study: Study) -> list[Check]:
    probes = study.run("refined_slam", EXAMPLES / "refinement/slam.xml", 0.016).probes
    t, load = probes["t"], probes["load.y"]
    (axes,) = study.panels(1, 1)
    axes.plot(t, load, t, 42.5 * 8000 * t, "k", linewidth=0.8)
    axes.set(xlabel="t, s", ylabel="force, N/m")
    late = t > t[-1] / 3
    return [
        within("Refined slam: force over ρV³t", float(np.mean(load[late] / t[late])) / 8000, 42.5, 0.05),
        within("Refined slam: highest pressure over ρV²/2", probes["p"].max() / 2000, 17.8, 0.1),
    ]


def refined_sphere(study: Study) -> list[Check]:
    table = study.run("refined_sphere", EXAMPLES / "refinement/sphere.xml", 0.02).bodies
    t, heave = table["t"], (table["sphere.z"] - table["sphere.z"][0]) / 0.15 + 1
    (axes,) = study.panels(1, 1)
    axes.plot(t, heave, [time for _, time in SPHERE], [extreme for extreme, _ in SPHERE], "ko")
    axes.set(xlabel="t, s", ylabel="heave over the drop")
    return [
        Check(
            f"Refined sphere: extreme {number}",
            np.sign(extreme) * (np.sign(extreme) * heave[abs(t - time) < 0.2]).max(),
            extreme,
            0.04,
        )
        for number, (extreme, time) in enumerate(SPHERE, 1)
    ]


def refined_box(study: Study) -> list[Check]:
    """SPHERIC test 2. It needs the measured curves."""
    case = EXAMPLES / "spheric2/spheric2.xml"
    region = '<Refine spacing="spacing / 4" around="block" distance="0.02"/>'
    refined = study.run("refined_box", variant(study, case, "refined_box", region), 0.02).probes
    even = study.run("even_box", case, 0.01).probes
    table = study.measured("spheric02_pressure")
    checks = []
    for axes, name in zip(study.panels(2, 2), ("P1", "P3", "P5", "P7"), strict=True):
        axes.plot(refined["t"], refined[name], linewidth=0.7)
        axes.set(xlabel="t, s", ylabel=f"{name}, Pa")
        if table is None:
            continue
        axes.plot(table["t_s"], table[f"{name}_Pa"], "k", linewidth=0.8)
        ours, plain = (
            np.sqrt(
                mean_over(t, (probes[name] - np.interp(t, table["t_s"], table[f"{name}_Pa"])) ** 2, 0, t[-1])
            )
            for probes in (refined, even)
            for t in [probes["t"]]
        )
        checks.append(
            Check(f"Refined box: rms error of {name} over that at 0.01 throughout", ours / plain, 0, 1)
        )
    return checks
