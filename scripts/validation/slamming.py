"""A wedge at a constant speed, against the similarity solution."""

from results import Check
from validation.study import CASES, Study, within

# Zhao and Faltinsen, J. Fluid Mech. 246 (1993) 593-612. By deadrise in degrees: the force over rho V^3 t,
# the highest pressure over rho V^2 / 2, and the spacing that this peak needs.
WEDGES = {20: (42.5, 17.8, 0.002), 40: (5.48, 3.26, 0.004)}


def slam(study: Study) -> list[Check]:
    checks = []
    for axes, (deadrise, (force, peak, spacing)) in zip(study.panels(1, 2), WEDGES.items(), strict=True):
        probes = study.run(
            f"slam_{deadrise}", CASES / "slam.xml", spacing, f"--set=deadrise={deadrise}"
        ).probes
        t, load, pressure = probes["t"], probes["load.y"] / 1000, probes["p"] / 500
        late = t > t[-1] / 3
        axes.plot(t, load, t, force * t, "k", linewidth=0.8)
        axes.set(title=f"deadrise {deadrise}°", xlabel="t, s", ylabel="force, kN/m")
        checks += [
            within(f"Slam, {deadrise}°: force over ρV³t", float((load[late] / t[late]).mean()), force, 0.07),
            within(f"Slam, {deadrise}°: highest pressure over ρV²/2", pressure.max(), peak, 0.2),
            Check(f"Slam, {deadrise}°: deepest suction over ρV²/2", min(pressure.min(), 0), 0, 0.1 * peak),
        ]
    return checks
