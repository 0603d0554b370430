// Sums over the particles round points that are no particles. Follows formulas.cl. The host defines CHANNELS,
// the components of the fields, and FIELD_PARAMETERS and FIELD_VALUES(j), which declare and list them.
//
// Each sum has a stretch of `count` numbers. Matches PointSums in src/launch/point_sampler.hpp.

#define FLUID 0
#define BLOCKED 1
// Over 0 if the particles round the point are mostly those in which a finer level leads, and this is that
// level.
#define LEADS 2
// The offsets of the particles from the point are the first DIMS channels. Each channel has its sum, and then
// its first moment along each axis.
#define SUM(channel) (3 + (channel) * (1 + DIMS))
#define MOMENT(channel, axis) (SUM(channel) + 1 + (axis))
#define SUMS SUM(DIMS + CHANNELS)

#if DIMS == 2
#define PARTS(v) (v).x, (v).y
#else
#define PARTS(v) (v).x, (v).y, (v).z
#endif

// Offsets are in reaches, and `scale` takes a stored position to those. A point is in quanta, and is passed
// over unless its w is set. `leads` and `facings` may be null. A point that has a facing looks from `lift`
// along it.
KERNEL sum_round_points(CELL_PARAMETERS, __global const position* r, __global const ushort* sets,
                        SET_MASK fluids, SET_MASK solids, __global const real* volumes,
                        __global const vec* screens, __global const real* leads, __global const int4* points,
                        __global const vec* facings, uint count, real scale, real reach, real lift,
                        __global real* sums FIELD_PARAMETERS) {
  const real peak = DIMS == 2 ? 7 / (M_PI_F * reach * reach) : 21 / (2 * M_PI_F * reach * reach * reach);
  const int3 period = periods_of(&grid);
  FOR_ITEMS (k, 0, count) {
    const int3 here = points[k].xyz;
    const vec facing = facings ? facings[k] : (vec)0;
    real own[SUMS] = {0};
    FOR_COLUMNS (search, &grid, here, here) {
      for (uint family = 0; family < FAMILIES && points[k].w; ++family) {
        const uint2 slots = slots_in_column(&grid, &search, family, column_starts, bins);
        for (uint j = slots.x; j < slots.y; ++j) {
          const position there = r[j];
          vec away;
          away.x = scale * separation(there.x, STORED(here.x), period.x);
          away.y = scale * separation(there.y, STORED(here.y), period.y);
#if DIMS == 3
          away.z = scale * separation(there.z, STORED(here.z), period.z);
#endif
          const real square = dot(away, away);
          if (square >= 1 || (facings && dot(away, facing) * reach < 0.1f * lift)) continue;
          const bool is_fluid = is_among(sets[j], fluids);
          if (!is_fluid && !is_among(sets[j], solids)) continue;
          // Wendland's C2 kernel.
          const real q = sqrt(square), taper = (1 - q) * (1 - q);
          const real weight = volumes[j] * peak * taper * taper * (4 * q + 1);
          if (leads) own[LEADS] += weight * (leads[j] - 0.5f);
          if (!is_fluid || dot(reach * away - lift * facing, screens[j]) > 1) {
            own[BLOCKED] += weight;
            continue;
          }
          own[FLUID] += weight;
          const real values[DIMS + CHANNELS] = {PARTS(away) FIELD_VALUES(j)};
          UNROLL
          for (int channel = 0; channel < DIMS + CHANNELS; ++channel) {
            const real term = weight * values[channel];
            own[SUM(channel)] += term;
            UNROLL
            for (int axis = 0; axis < DIMS; ++axis) own[MOMENT(channel, axis)] += term * values[axis];
          }
        }
      }
    }
    UNROLL
    for (int sum = 0; sum < SUMS; ++sum) sums[(size_t)sum * count + k] = own[sum];
  }
}
