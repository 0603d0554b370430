// Statistics over time at points. Follows point_sums.cl, and has its layout. Matches
// src/tools/average.cpp: the time for which a point has been wet, and then four numbers for each channel.

#define MEAN(channel) (1 + 4 * (channel))
#define SQUARES(channel) (MEAN(channel) + 1)
#define LEAST(channel) (MEAN(channel) + 2)
#define MOST(channel) (MEAN(channel) + 3)
#define AT(array, number) array[(size_t)(number)*count + k]

// The fluid's part of the room that solids leave must reach a half. The room counts as no less than this, so
// that a point in a corner can be wet, and one that is a spacing deep in a solid cannot.
#define LEAST_ROOM 0.2f
// Added to the variance of the offsets, which at a flat wall is some twenty times this. It keeps the fit from
// guessing at a slope along which the particles are not spread.
#define RIDGE 1e-3f

typedef REAL(3) triple;

static inline triple moments_of(__global const real* sums, uint count, uint k, int channel) {
  return (triple)(AT(sums, MOMENT(channel, 0)), AT(sums, MOMENT(channel, 1)),
                  DIMS == 3 ? AT(sums, MOMENT(channel, DIMS - 1)) : 0);
}

// Offsets are in each level's own reach, on which the fit does not depend.
KERNEL take_finer(__global real* sums, __global const real* finer, uint count) {
  FOR_ITEMS (k, 0, count) {
    for (int sum = 0; sum < SUMS && AT(finer, LEADS) > 0; ++sum) AT(sums, sum) = AT(finer, sum);
  }
}

// A value is that of a linear fit by weighted least squares (Lancaster and Salkauskas 1981), which does not
// lean towards the fluid at a wall or a surface as a mean would. It stands for the time `span`.
KERNEL add_sample(__global const real* sums, uint count, float span, __global total* statistics) {
  FOR_ITEMS (k, 0, count) {
    const real fluid = AT(sums, FLUID);
    if (2 * fluid < fmax(1 - AT(sums, BLOCKED), (real)LEAST_ROOM)) continue;
    const triple centre =
        (triple)(AT(sums, SUM(0)), AT(sums, SUM(1)), DIMS == 3 ? AT(sums, SUM(DIMS - 1)) : 0) / fluid;
    triple x = moments_of(sums, count, k, 0) / fluid - centre.x * centre;
    triple y = moments_of(sums, count, k, 1) / fluid - centre.y * centre;
    triple z = DIMS == 3 ? moments_of(sums, count, k, DIMS - 1) / fluid - centre.z * centre : (triple)0;
    x.x += RIDGE;
    y.y += RIDGE;
    z.z += RIDGE;
    // The inverse of that covariance, times the centre.
    const triple lever =
        (centre.x * cross(y, z) + centre.y * cross(z, x) + centre.z * cross(x, y)) / dot(x, cross(y, z));

    const total wet = AT(statistics, 0) += span;
    for (int channel = 0; channel < CHANNELS; ++channel) {
      const real mean = AT(sums, SUM(DIMS + channel)) / fluid;
      const total value =
          mean - dot(lever, moments_of(sums, count, k, DIMS + channel) / fluid - mean * centre);
      // West's (1979) updates of a weighted mean and variance, which need no wide sums.
      const total change = value - AT(statistics, MEAN(channel));
      const total now = AT(statistics, MEAN(channel)) += wet > 0 ? change * (span / wet) : change;
      AT(statistics, SQUARES(channel)) += span * change * (value - now);
      AT(statistics, LEAST(channel)) = fmin(AT(statistics, LEAST(channel)), value);
      AT(statistics, MOST(channel)) = fmax(AT(statistics, MOST(channel)), value);
    }
  }
}
