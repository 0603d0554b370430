// What the kernels of a table are built on. Follows formulas.cl.
//
// A kernel over particles has `parts` groups for each row, which share out the particles that the row is
// related to: those of its own sets, or those in its region.

#define ROW_PARAMETERS __global const ROW *restrict rows, uint row_count
#define START_ROW                                                                   \
  const uint row = get_group_id(0) % row_count, part = get_group_id(0) / row_count, \
             parts = get_num_groups(0) / row_count

// `own_sets` starts with an index into itself for each row, and one more. There lie the ranges of the rows'
// sets.
#define FOR_OWN_SETS(range) for (uint range = own_sets[row]; range < own_sets[row + 1]; range += 2)
static inline bool is_own(ushort set, uint row, __global const uint* own_sets) {
  bool found = false;
  FOR_OWN_SETS(range) found |= set >= own_sets[range] && set < own_sets[range + 1];
  return found;
}

// Takes k through a part's share of [begin, end).
#define FOR_SHARE(k, begin, end)                                                                          \
  for (uint share = ((end) - (begin) + parts - 1) / parts, stop = min(end, (begin) + (part + 1) * share), \
            k = (begin) + part * share + get_local_id(0);                                                 \
       k < stop; k += GROUP)

// See SetMembers. The slot is first_member + members[k].
#define MEMBER_PARAMETERS(family) \
  __global const uint *members##family, __global const uint *set_starts##family, uint first_member##family
#define FOR_MEMBERS(k, family) \
  FOR_OWN_SETS(range)          \
  FOR_SHARE(k, set_starts##family[own_sets[range]], set_starts##family[own_sets[range + 1]])

// The cells round a box. A particle has moved by at most the skin since it was binned, and the reach covers
// that.
typedef struct {
  uint first_bin, end_bin, first_y, first_z, across, columns;
} Region;

// The corners are in quanta. Where the region crosses the end of a period, it takes the whole of that.
static inline Region region_of(const Grid* grid, float3 low, float3 high) {
  const int3 period = periods_of(grid);
  const int3 start = (int3)(grid->period_start[0], grid->period_start[1], grid->period_start[2]);
  const int3 from = convert_int3_sat(low - grid->reach), to = convert_int3_sat(high + grid->reach);
  const int3 wraps = (period != 0) & ((from < start) | (to >= start + period));
  const uint3 first = grid_offset(grid, wraps ? INT_MIN : from),
              last = grid_offset(grid, wraps ? INT_MAX : to);
  const uint across = last.y / grid->width - first.y / grid->width + 1;
  const Region region = {first.x / grid->bin,
                         last.x / grid->bin + 1,
                         first.y / grid->width,
                         first.z / grid->width,
                         across,
                         across * (last.z / grid->width - first.z / grid->width + 1)};
  return region;
}

static inline uint2 slots_in_region(const Grid* grid, const Region* region, uint number, uint family,
                                    __global const uint* column_starts, __global const uint* bins) {
  const uint column = column_index(grid, family, region->first_y + number % region->across,
                                   region->first_z + number / region->across);
  return find_range(bins, column_starts[column], column_starts[column + 1], region->first_bin,
                    region->end_bin);
}

// So many work-items share a column.
#define COLUMN_LANES (GROUP > 1 ? 8 : 1)
#define FOR_REGION(i, family)                                                                  \
  for (uint number = (part * GROUP + get_local_id(0)) / COLUMN_LANES; number < region.columns; \
       number += parts * GROUP / COLUMN_LANES)                                                 \
    for (uint2 slots = slots_in_region(&grid, &region, number, family, column_starts, bins);   \
         slots.x < slots.y; slots.x = slots.y)                                                 \
      for (uint i = slots.x + get_local_id(0) % COLUMN_LANES; i < slots.y; i += COLUMN_LANES)
