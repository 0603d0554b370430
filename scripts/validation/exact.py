"""Flows that have an exact answer."""

from collections.abc import Callable

import numpy as np
from scipy.spatial import cKDTree

from results import Array, Check, Results
from validation.study import CASES, Study

MODES = np.pi * np.arange(1, 400)[:, None]


def poiseuille(y: Array, nu_t: float) -> Array:
    odd = MODES[::2]
    return np.asarray(
        4 * y * (1 - y) - (32 / odd**3 * np.sin(odd * y) * np.exp(-(odd**2) * nu_t)).sum(axis=0)
    )


def couette(y: Array, nu_t: float) -> Array:
    terms = 2 * np.cos(MODES) / MODES * np.sin(MODES * y) * np.exp(-(MODES**2) * nu_t)
    return np.asarray(y + terms.sum(axis=0))


def channels(study: Study) -> list[Check]:
    """The worst of all particles in all frames, against the series' largest speed in that frame."""
    checks = []
    flows: list[Callable[[Array, float], Array]] = [poiseuille, couette]
    for axes, series in zip(study.panels(1, 2), flows, strict=True):
        name = series.__name__
        results = study.run(name, CASES / f"{name}.xml", 1 / 40)
        worst = 0.0
        for number, entry in list(enumerate(results.series("oil")))[1:]:
            frame = results.frame("oil", number)
            y, u, line = frame["r"][:, 1], frame["u"][:, 0], np.linspace(0, 1, 201)
            exact = series(line, 0.1 * entry["time"])
            worst = max(worst, np.abs(u - series(y, 0.1 * entry["time"])).max() / exact.max())
            if number in (1, 2, 4, 8, 24):
                axes.plot(y, u, ".", line, exact, "k", markersize=3, linewidth=0.7)
        axes.set(title=name.title(), xlabel="y", ylabel="u")
        checks.append(Check(f"{name.title()} flow: worst error over the highest speed", worst, 0, 0.02))
    return checks


def gaps(results: Results, spacing: float) -> tuple[float, float]:
    """In spacings, over the frames: the least distance of two particles, and the widest void's radius."""
    side = np.linspace(0, 1, round(4 / spacing), endpoint=False)
    grid = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    closest, widest = np.inf, 0.0
    for number in range(len(results.series("water"))):
        r = results.frame("water", number)["r"][:, :2] % 1
        tree = cKDTree(r, boxsize=1)
        closest = min(closest, tree.query(r, 2)[0][:, 1].min())
        widest = max(widest, tree.query(grid)[0].max())
    return closest / spacing, widest / spacing


def taylor_green(study: Study) -> list[Check]:
    rate = 8 * np.pi**2 / 100
    decay, picture = study.panels(1, 2)
    checks: list[Check] = []
    errors: list[float] = []
    for count in (50, 100, 200):
        results = study.run(f"taylor_green_{count}", CASES / "taylor_green.xml", 1 / count)
        label = f"Taylor-Green, 1/{count / study.coarseness:g}"
        t, speed = results.totals["t"], np.sqrt(4 * results.totals["kinetic"])
        decay.plot(t, speed * np.exp(rate * t), label=label)
        frame = results.frame("water")
        x, y = 2 * np.pi * frame["r"][:, :2].T
        exact = np.exp(-rate * t[-1]) * np.stack([-np.cos(x) * np.sin(y), np.sin(x) * np.cos(y)], axis=1)
        error = float(np.linalg.norm(frame["u"][:, :2] - exact) / np.linalg.norm(exact))
        closest, widest = gaps(results, study.coarseness / count)
        checks += [
            Check(f"{label}: decay rate, 1/s", -np.polyfit(t, np.log(speed), 1)[0], rate, 0.05 * rate),
            Check(f"{label}: closest pair, spacings", closest, 1, 0.5),
            Check(f"{label}: widest void's radius, spacings", widest, 0, 1.1),
        ]
        if errors:
            checks.append(Check(f"{label}: velocity error, below the last", error, 0, errors[-1]))
        else:
            picture.scatter(*results.frame("water", 2)["r"][:, :2].T, s=2)
        errors.append(error)
    decay.set(xlabel="t, s", ylabel="speed over the exact one")
    decay.legend()
    picture.set(aspect=1, title="The coarsest at 0.5 s")
    return checks


def standing_wave(study: Study) -> list[Check]:
    totals = study.run("standing_wave", CASES / "standing_wave.xml", 0.01).totals
    t, swing = totals["t"], totals["com.x"] - 0.5
    period = 2 * np.pi / np.sqrt(9.81 * np.pi * np.tanh(0.5 * np.pi))
    k = np.flatnonzero((swing[:-1] * swing[1:] < 0) & (t[:-1] > period / 4))
    crossings = t[k] - swing[k] * (t[k + 1] - t[k]) / (swing[k + 1] - swing[k])
    first, last = (np.abs(swing[np.abs(t - n * period) < period / 4]).max() for n in (0.25, 10.25))
    (axes,) = study.panels(1, 1)
    axes.plot(t, swing / first, label="Sphlume")
    axes.plot(t, -np.sin(2 * np.pi * t / period), "k", linewidth=0.7, label="linear theory")
    axes.set(xlabel="t, s", ylabel="centre of mass over its first swing")
    axes.legend(loc="lower right")
    return [
        Check(
            "Standing wave: period, s", crossings[19] / 10 if len(k) > 19 else np.inf, period, 0.01 * period
        ),
        Check("Standing wave: part of the amplitude lost in ten periods", 1 - last / first, 0, 0.1),
    ]
