"""Water that an irregular sea throws over a dike and a breakwater."""

import numpy as np

from results import Check
from validation.study import EXAMPLES, Study, within
from validation.waves import incident_sea


def eurotop(freeboard: float, hm0: float) -> float:
    """The mean discharge of waves that do not break on a smooth slope, in m²/s (EurOtop 2018)."""
    return float(0.09 * np.sqrt(9.81 * hm0**3) * np.exp(-((1.5 * freeboard / hm0) ** 1.3)))


def dike(study: Study) -> list[Check]:
    places, start = {"a": 2.6, "b": 2.85, "c": 3.3}, 10
    (axes,) = study.panels(1, 1)
    checks = []
    # The sea arrives a tenth low and the level sets down, so these are 0.8 and 1.2 of the Hm0 that arrives.
    for freeboard, relative in ((0.074, 0.8), (0.111, 1.2)):
        options = ("--set", f"freeboard={freeboard}")
        probes = study.run(f"dike_{freeboard}", EXAMPLES / "waves/dike.xml", 0.01, *options).probes
        t = probes["t"][probes["t"] >= start]
        volume = probes["over.volume"][-len(t) :]
        # As in a laboratory, the sea and the level are those that the gauges have measured.
        hm0 = incident_sea(probes, places, start).incident_hm0
        rise = np.mean([probes[name][-len(t) :].mean() - probes[name][0] for name in places])
        expected = eurotop(freeboard - rise, hm0)
        (line,) = axes.plot(t, volume - volume[0], label=f"freeboard {freeboard} m")
        axes.plot(t, expected * (t - t[0]), "--", color=line.get_color())
        ratio = (volume[-1] - volume[0]) / (t[-1] - t[0]) / expected
        checks += [
            within(f"Dike: incident Hm0 at {freeboard} m, m", hm0, 0.1, 0.1),
            Check(
                f"Dike: freeboard over that Hm0, at {freeboard} m", (freeboard - rise) / hm0, relative, 0.05
            ),
            Check(f"Dike: log2 of the discharge over EurOtop's, at {freeboard} m", np.log2(ratio), 0, 1),
        ]
    axes.set(xlabel="t, s", ylabel="volume over the crest, m²")
    axes.legend()
    return checks


def breakwater(study: Study) -> list[Check]:
    probes = study.run("breakwater", EXAMPLES / "porous/breakwater.xml", 0.01).probes
    t, passed, caught = probes["t"], probes["over.volume"], probes["caught"]
    (axes,) = study.panels(1, 1)
    axes.plot(t, passed, label="over the crown")
    axes.plot(t, caught, "k:", label="caught behind it")
    axes.set(xlabel="t, s", ylabel="volume, m²")
    axes.legend()
    # A crown that stays dry would show nothing, and gives no number here.
    return [within("Breakwater: what has passed over what is caught", passed[-1] / caught[-1], 1, 0.02)]
