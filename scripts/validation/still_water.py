"""Water at rest must stay so, over any floor."""

import meshes
from results import Check
from validation.study import CASES, Study, mean_over

SPACINGS = {"2d": 0.005, "slope": 0.005, "3d": 0.0125, "sphere": 0.0125}


def still(study: Study, name: str, *arguments: str) -> list[Check]:
    results = study.run(f"still_{name}", CASES / f"still_{name}.xml", SPACINGS[name], *arguments)
    probes = results.probes
    pressure, speed = study.figure.axes or study.panels(1, 2)
    pressure.plot(probes["t"], 100 * probes["head_error"], linewidth=0.8, label=name)
    speed.plot(probes["t"], 100 * probes["fastest"], linewidth=0.8)
    pressure.set(xlabel="t, s", ylabel="worst pressure error, % of ρgH")
    speed.set(xlabel="t, s", ylabel="highest speed, % of √(gH)")
    pressure.legend()
    checks = [
        Check(f"Still water, {name}: worst pressure error over ρgH", probes["head_error"].max(), 0, 0.02),
        Check(f"Still water, {name}: highest speed over √(gH)", probes["fastest"].max(), 0, 0.01),
        Check(f"Still water, {name}: particles lost", results.summary["lost_particles"], 0, 0),
    ]
    if name == "sphere":
        weight = 1000 * 9.81 * 0.14**3 * meshes.volume_round_origin(meshes.read_stl(CASES / "sphere.stl"))
        buoyancy = mean_over(probes["t"], probes["buoyancy.z"], 0, probes["t"][-1])
        checks.append(Check("Still water, sphere: buoyancy, N", buoyancy, weight, 0.02 * weight))
    return checks


def still_water(study: Study) -> list[Check]:
    return [check for name in SPACINGS for check in still(study, name)]
