// The cells that particles are binned in, and the search through them. Lengths are in quanta.
//
// Space is cut into columns along x, and each column into fine bins. A particle's key is its family,
// its column and its bin, so that after sorting any stretch of a column is one range of slots.
//
// The host defines PERIODIC, whose bits are the axes that repeat, and GHOSTS if there are other ranks. The
// ghosts of each family then sort as one more, behind this rank's own.

#define FAMILIES 3
#define GROUPS (FAMILIES << GHOSTS)
// This set and the next are of particles that are to be dropped.
#define MOVED_SET 0xfffe
#define IMAGES (PERIODIC ? 1 << DIMS : 1)

// Matches Grid in src/neighbours/grid.hpp.
typedef struct {
  int low[3], high[3];             // positions outside are binned as if they were on the nearest face
  int keep_low[3], keep_high[3];   // fluid outside is dropped
  int images[3];                   // the period, along an axis on which searches go on through the other side
  int period[3], period_start[3];  // as in PositionFrame
  uint width, bin;
  uint columns_y, columns_z;
  uint bin_bits;
  uint cluster_bins;  // how many bins one cluster may span
  uint wanted;        // bit (FAMILIES * family of i + family of j): some tool visits such pairs
  float reach;        // the support and the skin
  uint groups;        // GROUPS
} Grid;

// The compiler sees the zeros along the axes that do not repeat.
static inline int3 periods_of(const Grid* grid) {
  return (int3)(PERIODIC & 1 ? grid->period[0] : 0, PERIODIC & 2 ? grid->period[1] : 0,
                PERIODIC & 4 ? grid->period[2] : 0);
}

// A position in whole quanta.
#define FRACTION_BITS (DOUBLE ? 32 : 0)
#if DIMS == 2
static inline int3 spatial(position p) { return (int3)(convert_int2(p >> FRACTION_BITS), 0); }
#else
static inline int3 spatial(position p) { return convert_int3(p >> FRACTION_BITS); }
#endif

static inline int nearest(int apart, int period) {
  return apart > period / 2 ? apart - period : apart < -period / 2 ? apart + period : apart;
}

// `starts` holds the first slot or cluster of each family.
static inline uint family_of(uint index, uint4 starts) { return (index >= starts.y) + (index >= starts.z); }

static inline uint family_of_set(ushort set, SET_MASK fluids, SET_MASK solids) {
  return is_among(set, fluids) ? 0 : is_among(set, solids) ? 1 : 2;
}

static inline bool must_go(const Grid* grid, int3 p, ushort set, uint family) {
  const bool outside = p.x < grid->keep_low[0] || p.y < grid->keep_low[1] || p.z < grid->keep_low[2] ||
                       p.x > grid->keep_high[0] || p.y > grid->keep_high[1] || p.z > grid->keep_high[2];
  return set >= MOVED_SET || (family == 0 && outside);
}

static inline uint3 grid_offset(const Grid* grid, int3 p) {
  const int3 low = (int3)(grid->low[0], grid->low[1], grid->low[2]);
  const int3 high = (int3)(grid->high[0], grid->high[1], grid->high[2]);
  return as_uint3(clamp(p, low, high) - low);
}

static inline uint column_index(const Grid* grid, uint family, uint y, uint z) {
  return (family * grid->columns_z + z) * grid->columns_y + y;
}

// The first places in [begin, end) of rising numbers that have at least `low`, and at least `high`. One
// search waits for its loads while the other does.
static inline uint2 find_range(__global const uint* numbers, uint begin, uint end, uint low, uint high) {
  uint2 found = begin;
  for (uint length = end - begin; length > 0; length /= 2) {
    const uint step = length - length / 2;
    found.x += numbers[found.x + step - 1] < low ? step : 0;
    found.y += numbers[found.y + step - 1] < high ? step : 0;
  }
  return found;
}

// The surroundings of a box, or of one of its periodic images: all that lies within the reach of it.
typedef struct {
  int3 shift;  // from the box to the image
  uint3 low, high;
  uint first_y, last_y, end_z;
  uint y, z;  // the column at hand
} Search;

// The bits of `image` are the axes along which the box is shifted. A search that has no need of that is
// empty.
static inline Search search_around(const Grid* grid, int3 low, int3 high, uint image) {
  Search search = {0};
  const int reach = (int)grid->reach + 1;
#if PERIODIC
  const int3 period = (int3)(grid->images[0], grid->images[1], grid->images[2]);
  const int3 start = (int3)(grid->period_start[0], grid->period_start[1], grid->period_start[2]);
  const int3 way = (period & (low - start < reach)) - (period & (high - start >= period - reach));
  const int3 chosen = ((int3)(1, 2, 4) & (int)image) != 0;
  search.shift = chosen & way;
  if (any(chosen & (way == 0))) return search;
#endif
  search.low = grid_offset(grid, low + search.shift);
  search.high = grid_offset(grid, high + search.shift);
  search.y = search.first_y = sub_sat(search.low.y, (uint)reach) / grid->width;
  search.z = sub_sat(search.low.z, (uint)reach) / grid->width;
  search.last_y = min((search.high.y + reach) / grid->width, grid->columns_y - 1);
  search.end_z = min((search.high.z + reach) / grid->width + 1, grid->columns_z);
  return search;
}

static inline void next_column(Search* search) {
  search->z += search->y == search->last_y;
  search->y = search->y == search->last_y ? search->first_y : search->y + 1;
}

// Takes `search` through the columns near a box. The grid sees to it that no slot comes up twice.
#define FOR_COLUMNS(search, grid, low, high)    \
  for (uint image = 0; image < IMAGES; ++image) \
    for (Search search = search_around(grid, low, high, image); search.z < search.end_z; next_column(&search))

// The slots of the column at hand that a search has to look at.
static inline uint2 slots_in_column(const Grid* grid, const Search* search, uint family,
                                    __global const uint* column_starts, __global const uint* bins) {
  const uint y = search->y, z = search->z;
  const uint column = column_index(grid, family, y, z);
  const uint begin = column_starts[column], end = column_starts[column + 1];
  const uint width = grid->width;
  const float gap_y = max(sub_sat(y * width, search->high.y), sub_sat(search->low.y, (y + 1) * width));
  const float gap_z = max(sub_sat(z * width, search->high.z), sub_sat(search->low.z, (z + 1) * width));
  const float left = grid->reach * grid->reach - gap_y * gap_y - gap_z * gap_z;
  if (begin == end || left < 0) return (uint2)(0, 0);
  const uint along = (uint)sqrt(left) + 1;
  return find_range(bins, begin, end, sub_sat(search->low.x, along) / grid->bin,
                    (search->high.x + along) / grid->bin + 1);
}
