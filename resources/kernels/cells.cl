// The keys that sort particles into their cells, and where each column then starts. Follows grid.cl. The host
// defines KEY, an unsigned type that holds any.

// With GROUPS for a family, the particle sorts behind all others.
static inline KEY key_of(const Grid* grid, int3 p, uint family) {
  const uint3 at = family < GROUPS ? grid_offset(grid, p) : (uint3)0;
  const KEY column = column_index(grid, family, at.y / grid->width, at.z / grid->width);
  return column << grid->bin_bits | at.x / grid->bin;
}

KERNEL keys_by_family(Grid grid, __global const position* r, __global const ushort* sets, uint4 starts,
                      uint newborn, uint ghosts, SET_MASK fluids, SET_MASK solids, __global KEY* keys) {
  FOR_ITEMS (i, 0, starts.w + newborn + ghosts) {
    const int3 p = spatial(r[i]);
    const uint family = i < starts.w ? family_of(i, starts) : family_of_set(sets[i], fluids, solids);
    const uint group = GHOSTS && i >= starts.w + newborn ? FAMILIES + family : family;
    keys[i] = key_of(&grid, p, must_go(&grid, p, sets[i], family) ? GROUPS : group);
  }
}

KERNEL keys_by_sets(Grid grid, __global const position* r, __global const ushort* sets, uint count,
                    SET_MASK first, SET_MASK second, __global KEY* keys) {
  FOR_ITEMS (i, 0, count) {
    keys[i] = key_of(&grid, spatial(r[i]),
                     is_among(sets[i], first)    ? 0
                     : is_among(sets[i], second) ? 1
                                                 : GROUPS);
  }
}

KERNEL find_columns(Grid grid, __global const KEY* keys, uint count, __global uint* column_starts) {
  FOR_ITEMS (column, 0, column_index(&grid, GROUPS, 0, 0) + 1) {
    uint start = 0;
    for (uint length = count; length > 0; length /= 2) {
      const uint step = length - length / 2;
      start += keys[start + step - 1] >> grid.bin_bits < column ? step : 0;
    }
    column_starts[column] = start;
  }
}

// Keeps each particle's bin, and sets heads[i] to 1 where a cluster starts: at the start of each run of
// `lanes` particles in a column, and wherever a cluster would grow too long.
KERNEL mark_clusters(Grid grid, __global const KEY* restrict keys,
                     __global const uint* restrict column_starts, uint count, uint lanes,
                     __global uint* restrict bins, __global uint* restrict heads) {
  FOR_ITEMS (i, 0, count) {
    const KEY key = keys[i], column = key >> grid.bin_bits;
    bins[i] = key - (column << grid.bin_bits);
    const uint run = i - ((i - column_starts[column]) & (lanes - 1));
    uint head = run;
    KEY head_key = keys[run];
    const bool is_long = key - head_key > grid.cluster_bins;
    for (uint k = run + 1; is_long && k <= i; ++k) {
      if (keys[k] - head_key > grid.cluster_bins) head_key = keys[head = k];
    }
    heads[i] = head == i;
  }
}
