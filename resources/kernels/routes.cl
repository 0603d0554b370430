// Which particles go to which other ranks. Follows grid.cl.

// Matches Region in src/neighbours/regions.hpp.
typedef struct {
  int low[3], high[3];
} Region;

#define ROUTE_PARAMETERS                                                                           \
  Grid grid, __global const position *r, __global const ushort *sets, uint count, SET_MASK fluids, \
      SET_MASK solids, __global const Region *regions, uint ranks, uint own, float reach, uint families

static inline float gap_along(long x, __global const Region* region, int axis, long period) {
  const long low = region->low[axis], high = region->high[axis];
  const long gap = max(max(low - x, x - high), 0l);
  return period == 0 ? gap : min(gap, min(low + period - x, x + period - high));
}

static inline bool is_within_reach(int3 p, __global const Region* region, float reach, int3 period) {
  const float x = gap_along(p.x, region, 0, period.x), y = gap_along(p.y, region, 1, period.y),
              z = gap_along(p.z, region, 2, period.z);
  return x * x + y * y + z * z <= reach * reach;
}

static inline bool is_deep_in(int3 p, __global const Region* region, long reach) {
  const long3 at = convert_long3(p);
  return all((at - reach >= convert_long3(vload3(0, region->low))) &
             (at + reach <= convert_long3(vload3(0, region->high))));
}

// Returns the number of other ranks that the particle i is within reach of. With `keys`, lists them from `at`
// on.
static inline uint route(uint i, ROUTE_PARAMETERS, __global uint* keys, __global uint* slots, uint at) {
  const int3 p = spatial(r[i]);
  if (is_deep_in(p, &regions[own], (long)ceil(reach))) return 0;
  const uint family = family_of_set(sets[i], fluids, solids);
  if (must_go(&grid, p, sets[i], family) || !(families >> family & 1)) return 0;
  uint found = 0;
  for (uint peer = 0; peer < ranks; ++peer) {
    if (peer == own || !is_within_reach(p, &regions[peer], reach, periods_of(&grid))) continue;
    if (keys) {
      keys[at + found] = family * ranks + peer;
      slots[at + found] = i;
    }
    ++found;
  }
  return found;
}
#define ROUTE_ARGUMENTS grid, r, sets, count, fluids, solids, regions, ranks, own, reach, families

KERNEL count_routes(ROUTE_PARAMETERS, __global uint* counts) {
  FOR_ITEMS (i, 0, count) counts[i] = route(i, ROUTE_ARGUMENTS, 0, 0, 0);
}

KERNEL list_routes(ROUTE_PARAMETERS, __global const uint* offsets, __global uint* keys,
                   __global uint* slots) {
  FOR_ITEMS (i, 0, count) {
    if (offsets[i + 1] != offsets[i]) route(i, ROUTE_ARGUMENTS, keys, slots, offsets[i]);
  }
}

KERNEL find_starts(__global const uint* sorted_keys, uint count, uint groups, __global uint* starts) {
  FOR_ITEMS (group, 0, groups + 1) starts[group] = find_range(sorted_keys, 0, count, group, group).x;
}
