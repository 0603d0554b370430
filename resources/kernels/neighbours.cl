// Clusters, and how far their particles have moved. Follows grid.cl. The host defines LANES, the most
// particles in a cluster.

static inline float16 larger(float16 a, float16 b) { return a > b ? a : b; }

// Raises `drift`, a Drift of neighbours.hpp, to the largest moves since the lists were made.
KERNEL measure_drift(Grid grid, __global const position* r, __global const position* listed,
                     __global const ushort* sets, uint4 starts, __global int* drift) {
  const float16 xs = (float16)(0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1, 0, 0);
  const float16 ys = (float16)(0, 0, 1, 1, 1, -1, -1, -1, 0, 0, 0, 1, 1, 1, 0, 0);
  const float16 zs = (float16)(0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0);
  const int3 period = periods_of(&grid);
  float16 ahead = 0, back = 0;
  FOR_ITEMS (i, 0, starts.w) {
    const int3 p = spatial(r[i]);
    const int3 apart = as_int3(as_uint3(p) - as_uint3(spatial(listed[i])));
    const float x = nearest(apart.x, period.x), y = nearest(apart.y, period.y),
                z = nearest(apart.z, period.z);
    float16 along = x * xs + y * ys + z * zs, against = -along;
    along.s0 = x * x + y * y + z * z;
    against.s0 = must_go(&grid, p, sets[i], family_of(i, starts));
    ahead = larger(ahead, along);
    back = larger(back, against);
  }
  // Floats that are not negative are in the order of their bits.
  int words[32];
  vstore16(as_int16(ahead), 0, words);
  vstore16(as_int16(back), 1, words);
#if GROUP > 1
  // Each word has a row, which several work-items go along. Rows are turned, so that they meet different
  // banks.
  __local int rows[32][GROUP];
  const uint me = get_local_id(0), word = me % 32, part = me / 32;
  UNROLL for (int k = 0; k < 32; ++k) rows[k][me ^ k] = words[k];
  barrier(CLK_LOCAL_MEM_FENCE);
  int most = 0;
  for (uint k = 32 * part; k < 32 * part + 32; ++k) most = max(most, rows[word][k ^ word]);
  rows[word][me] = most;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (part != 0) return;
  for (uint k = word; k < GROUP; k += 32) most = max(most, rows[word][k]);
  RAISE(&drift[word], most);
#else
  for (int k = 0; k < 32; ++k) atomic_max(&drift[k], words[k]);
#endif
}

// Sets heads[i] to 1 where a cluster starts: at every LANES-th particle of a column, and wherever a cluster
// would grow too long.
KERNEL mark_clusters(Grid grid, __global const ulong* restrict keys,
                     __global const uint* restrict column_starts, uint count, __global uint* restrict heads) {
  FOR_ITEMS (i, 0, count) {
    ulong head_key = keys[i];
    const ulong column = head_key >> grid.bin_bits;
    if ((i - column_starts[column]) % LANES != 0) continue;
    for (uint k = i; k < min(i + LANES, count) && keys[k] >> grid.bin_bits == column; ++k) {
      const bool is_head = k == i || keys[k] - head_key > grid.cluster_bins;
      heads[k] = is_head;
      head_key = is_head ? keys[k] : head_key;
    }
  }
}

// `ranks` is the scan of the heads. `counts` gets each family's first slot, first cluster and first ghost,
// each with the end of the last.
KERNEL collect_clusters(Grid grid, __global const uint* ranks, uint count, __global const uint* column_starts,
                        __global uint* cluster_starts, __global uint* counts) {
  FOR_ITEMS (i, 0, count + 1) {
    if (i == count || ranks[i + 1] != ranks[i]) cluster_starts[ranks[i]] = i;
  }
  if (get_global_id(0) != 0) return;
  for (uint family = 0; family <= FAMILIES; ++family) {
    counts[family] = column_starts[column_index(&grid, family, 0, 0)];
    counts[4 + family] = ranks[counts[family]];
    counts[8 + family] = column_starts[column_index(&grid, FAMILIES + GHOSTS * family, 0, 0)];
  }
}
