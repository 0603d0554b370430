"""A proportional-integral controller for the pump of steering.xml."""

from typing import Any

GAIN, INTEGRAL_GAIN = 4.0, 5.0

# A hook's globals last for the run.
integral = last_time = last_miss = 0.0


def main(sim: Any) -> None:
    global integral, last_time, last_miss
    t, error = sim["t"], sim["wanted"] - sim["speed"]
    integral += error * (t - last_time)
    last_time = t
    sim["push"] = GAIN * error + INTEGRAL_GAIN * integral
    if abs(error) > 0.001 * sim["wanted"]:
        last_miss = t
    if t > last_miss + 1:
        print(f"Settled. The fastest particle has {sim.on('oil')['u'][:, 0].max():.3f} m/s.")
        sim.stop()
