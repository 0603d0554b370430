"""The peak sideways load on a shaken tank, at five fill levels."""

from pathlib import Path

import matplotlib.pyplot as plt

import sphlume

fills = [0.1, 0.2, 0.3, 0.45, 0.6]
peaks = []
for fill in fills:
    sim = sphlume.Simulation(Path(__file__).with_name("tank.xml"), variables={"fill": fill}, frames=False)
    peaks.append(sim.run().probes["load.x"].abs().max())
    print(f"fill {fill:.2f}: {peaks[-1]:.0f} N/m")
plt.plot(fills, peaks, "o-")
plt.xlabel("Fill, as a part of the height")
plt.ylabel("Peak sideways load (N/m)")
plt.savefig("sweep.png")
