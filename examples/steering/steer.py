"""A proportional-integral controller for the pump of steering.xml."""

from sphlume import Sim

GAIN, INTEGRAL_GAIN = 4.0, 5.0


def main(sim: Sim) -> None:
    kept = sim.state  # which a resumed run finds as it was
    t, error = sim["t"], sim["wanted"] - sim["speed"]
    kept["integral"] = kept.get("integral", 0) + error * (t - kept.get("last_time", 0))
    kept["last_time"] = t
    sim["push"] = GAIN * error + INTEGRAL_GAIN * kept["integral"]
    if abs(error) > 0.001 * sim["wanted"]:
        kept["last_miss"] = t
    if t > kept.get("last_miss", 0) + 1:
        print(f"Settled. The fastest particle has {sim.on('oil')['u'][:, 0].max():.3f} m/s.")
        sim.stop()
