"""Whether the benchmark computes what DualSPHysics does. A timing counts only if it does."""

import numpy as np

from results import ROOT, Array, Check, Columns, Results, Runner, read_table

FOLDER = ROOT / "examples/benchmark_dam_break"
SETS = ("water", "tank", "obstacle")
RHO0 = 1000.0
C0 = 20 * np.sqrt(9.81 * 0.3)


def all_particles(results: Results, number: int) -> Columns:
    frames = [results.frame(name, number) for name in SETS]
    return {key: np.concatenate([frame[key] for frame in frames]).astype(float) for key in frames[0]}


def plain_rates(state: Columns, fluid_count: int, spacing: float) -> tuple[Array, Array]:
    """The rates of velocity and density, from sums over all pairs. The fluid comes first."""
    h, mass = np.sqrt(3) * spacing, RHO0 * spacing**3
    rho = state["rho"]
    p = RHO0 * C0**2 / 7 * ((rho / RHO0) ** 7 - 1)
    is_fluid = np.arange(len(rho)) < fluid_count
    dudt, drhodt = np.zeros_like(state["u"]), np.zeros_like(rho)
    for i, position in enumerate(state["r"]):
        near = np.linalg.norm(position - state["r"], axis=1) <= 2 * h
        j = np.flatnonzero(near & (is_fluid | is_fluid[i]))
        r, v = position - state["r"][j], state["u"][i] - state["u"][j]
        square, approach = (r * r).sum(axis=1), (r * v).sum(axis=1)
        slope = -2.08891 / h**5 * (1 - np.sqrt(square) / (2 * h)) ** 3
        softened = square + 0.01 * h**2
        drhodt[i] = mass * np.sum(rho[i] / rho[j] * approach * slope)
        if not is_fluid[i]:
            continue
        viscous = 0.1 * C0 * h * np.minimum(approach, 0) / (softened * (rho[i] + rho[j]) / 2)
        dudt[i] = mass * ((viscous - (p[i] + p[j]) / (rho[i] * rho[j])) * slope) @ r
        if is_fluid[j].all():
            drhodt[i] += 0.1 * 2 * h * C0 * mass * np.sum((rho[i] / rho[j] - 1) * slope * square / softened)
    return dudt, drhodt


def check_rates(runner: Runner) -> list[Check]:
    spacing = 0.03
    results = runner.run("disturbed", FOLDER / "disturbed.xml", "--set", f"spacing={spacing}")
    expected = plain_rates(all_particles(results, 0), results.summary["fluid_particles"], spacing)
    found = all_particles(results, -1)
    return [
        Check(
            f"Error of the {name} / its largest value",
            abs(found[name] - rate).max() / abs(rate).max(),
            0,
            1e-4,
        )
        for name, rate in zip(("acceleration", "compression"), expected, strict=True)
    ]


def check_curve(results: Results) -> list[Check]:
    """Takes a whole run of case.xml as it is written."""
    peer, totals = read_table(FOLDER / "dualsphysics_curve.csv"), results.totals
    gap = {
        key: np.interp(peer["t"], totals["t"], totals[key]) - peer[key]
        for key in ("com.x", "com.z", "kinetic")
    }
    steps = peer["step"][-1]
    return [
        Check(
            "Largest gap of the centre of mass, mm", 1e3 * np.hypot(gap["com.x"], gap["com.z"]).max(), 0, 2
        ),
        Check(
            "Largest gap of the kinetic energy, % of its peak",
            100 * abs(gap["kinetic"]).max() / peer["kinetic"].max(),
            0,
            1.5,
        ),
        Check("Steps", results.summary["steps"], steps, 0.01 * steps),
    ]
