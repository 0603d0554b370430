// The keys that sort particles into their cells, and where each column then starts. Follows grid.cl.

// With GROUPS for a family, the particle sorts behind all others.
static inline ulong key_of(const Grid* grid, int3 p, uint family) {
  const uint3 at = family < GROUPS ? grid_offset(grid, p) : (uint3)0;
  const ulong column = column_index(grid, family, at.y / grid->width, at.z / grid->width);
  return column << grid->bin_bits | at.x / grid->bin;
}

KERNEL keys_by_family(Grid grid, __global const position* r, __global const ushort* sets, uint4 starts,
                      uint newborn, uint ghosts, SET_MASK fluids, SET_MASK solids, __global ulong* keys) {
  FOR_ITEMS (i, 0, starts.w + newborn + ghosts) {
    const int3 p = spatial(r[i]);
    const uint family = i < starts.w ? family_of(i, starts) : family_of_set(sets[i], fluids, solids);
    const uint group = GHOSTS && i >= starts.w + newborn ? FAMILIES + family : family;
    keys[i] = key_of(&grid, p, must_go(&grid, p, sets[i], family) ? GROUPS : group);
  }
}

KERNEL keys_by_sets(Grid grid, __global const position* r, __global const ushort* sets, uint count,
                    SET_MASK first, SET_MASK second, __global ulong* keys) {
  FOR_ITEMS (i, 0, count) {
    keys[i] = key_of(&grid, spatial(r[i]),
                     is_among(sets[i], first)    ? 0
                     : is_among(sets[i], second) ? 1
                                                 : GROUPS);
  }
}

KERNEL find_columns(Grid grid, __global const ulong* keys, uint count, __global uint* column_starts) {
  FOR_ITEMS (column, 0, column_index(&grid, GROUPS, 0, 0) + 1) {
    column_starts[column] = first_at_least(keys, 0, count, (ulong)column << grid.bin_bits);
  }
}
