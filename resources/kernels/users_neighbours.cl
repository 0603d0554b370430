// What a `kernel` tool with `neighbours` gets. Follows grid.cl. The host defines PERIOD_LENGTHS, in metres.

#define NEIGHBOURS                                                                            \
  Grid sphlume_grid, __global const uint *sphlume_bins, __global const uint *sphlume_columns, \
      __global const position *sphlume_listed

// Takes j through all other particles within the support of i, and through some that are farther.
#define FOR_NEIGHBOURS(i, j)                                                                            \
  for (uint sphlume_group = 0; sphlume_group < GROUPS; ++sphlume_group)                                 \
    FOR_COLUMNS (sphlume_search, &sphlume_grid, spatial(sphlume_listed[i]), spatial(sphlume_listed[i])) \
      for (uint2 sphlume_slots = slots_in_column(&sphlume_grid, &sphlume_search, sphlume_group,         \
                                                 sphlume_columns, sphlume_bins);                        \
           sphlume_slots.x < sphlume_slots.y; sphlume_slots.x = sphlume_slots.y)                        \
        for (uint j = sphlume_slots.x; j < sphlume_slots.y; ++j)                                        \
          if (j != (i))

static inline vec nearest_image(vec apart) {
  const vec period = (vec)(PERIOD_LENGTHS);
  return period > 0 ? apart - period * rint(apart / period) : apart;
}
