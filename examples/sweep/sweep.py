"""The peak sideways load on a shaken tank, at five fill levels."""

from pathlib import Path

import matplotlib.pyplot as plt

import sphlume

# Two runs go at a time. After Ctrl-C, running this again goes on where it stopped.
study = sphlume.sweep(
    Path(__file__).with_name("tank.xml"),
    {"fill": [0.1, 0.2, 0.3, 0.45, 0.6]},
    "sweep-out",
    processes=2,
    frames=False,
    resume=True,
    progress=True,
)
peaks = study.measure(lambda run: run.probes["load.x"].abs().max())
for fill, peak in peaks.items():
    print(f"fill {fill:.2f}: {peak:.0f} N/m")
plt.plot(peaks.index.to_numpy(), peaks.to_numpy(), "o-")
plt.xlabel("Fill, as a part of the height")
plt.ylabel("Peak sideways load (N/m)")
plt.savefig("sweep.png")
