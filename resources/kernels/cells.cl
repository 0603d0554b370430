// The keys that sort particles into their cells, and where each column then starts. Follows grid.cl.

// With FAMILIES for a family, the particle sorts behind all others.
static inline ulong key_of(const Grid* grid, int3 p, uint family) {
  const uint3 at = family < FAMILIES ? grid_offset(grid, p) : (uint3)0;
  const ulong column = column_index(grid, family, at.y / grid->width, at.z / grid->width);
  return column << grid->bin_bits | at.x / grid->bin;
}

KERNEL keys_by_family(Grid grid, __global const position* r, __global const uchar* sets, uint4 starts,
                      uint newborn, ulong fluids, ulong solids, __global ulong* keys) {
  FOR_ITEMS (i, 0, starts.w + newborn) {
    const int3 p = spatial(r[i]);
    const uint family = i < starts.w                ? family_of(i, starts)
                        : is_among(sets[i], fluids) ? 0
                        : is_among(sets[i], solids) ? 1
                                                    : 2;
    keys[i] = key_of(&grid, p, must_go(&grid, p, sets[i], family) ? FAMILIES : family);
  }
}

KERNEL keys_by_sets(Grid grid, __global const position* r, __global const uchar* sets, uint count,
                    ulong first, ulong second, __global ulong* keys) {
  FOR_ITEMS (i, 0, count) {
    keys[i] = key_of(&grid, spatial(r[i]),
                     is_among(sets[i], first)    ? 0
                     : is_among(sets[i], second) ? 1
                                                 : FAMILIES);
  }
}

KERNEL find_columns(Grid grid, __global const ulong* keys, uint count, __global uint* column_starts) {
  FOR_ITEMS (column, 0, column_index(&grid, FAMILIES, 0, 0) + 1) {
    column_starts[column] = first_at_least(keys, 0, count, (ulong)column << grid.bin_bits);
  }
}
