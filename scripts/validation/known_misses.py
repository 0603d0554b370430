"""Figures that the default model is known to miss. docs/validation.md gives the causes."""

# Each check, with the largest error that is no regression. That is the error last measured, and its scatter.
KNOWN_MISSES: dict[str, float] = {
    "Box: peak of P7 over the measured": 1.9,
    "Box: mean of P7 over 2-2.5 s, Pa": 420,
    "Box: rms error of P3, Pa": 540,
    "Box: rms error of P5, Pa": 410,
    "Box: rms error of P7, Pa": 590,
    "Box: rms error of H2, m": 0.035,
    "Refined box: rms error of P1 over that at 0.01 throughout": 1.15,
    "Refined box: rms error of P3 over that at 0.01 throughout": 1.08,
    "Started cylinder: worst error against koumoutsakos_leonard": 0.085,
    "Run-out of low columns: exponent": 0.22,
    "Sloshing: impulse of impact 2, Pa s": 120,
    "Sloshing: impulse of impact 3, Pa s": 190,
    "Sloshing: highest mean over 5 ms of impact 1, over the measured": 1.9,
    "Sloshing: highest mean over 5 ms of impact 3, over the measured": 1.9,
    "Irregular sea: worst mean level over 40 s, spacings": 0.3,
    "Reservoir: worst pressure error over ρgH": 0.025,
    "Reservoir: highest speed over √(gH)": 0.05,
    "Loads, gate: pressure and shear, worst error of the force": 0.05,
    "Loads, gate: pressure and shear, worst error of the moment": 0.04,
    "Loads, plate: pressure and shear, worst error of the force": 0.045,
    "Loads, plate: pressure and shear, worst error of the moment": 0.045,
    "Average, standing wave: worst error of the range of u": 0.1,
    "Wave packet: highest heave": 0.0105,
}
