// Clusters, and how far their particles have moved. Follows patches.cl. The host defines LANES, the most
// particles in a cluster.

static inline float16 larger(float16 a, float16 b) { return GROUP > 1 ? fmax(a, b) : a > b ? a : b; }

// Raises `drift`, a Drift of neighbours.hpp, to the largest moves since the lists were made. With `boxes`, a
// move also widens that of the patch in which its particle was then, or with `is_by_now` is now.
KERNEL measure_drift(Grid grid, __global const position* restrict r, __global const position* restrict listed,
                     __global const ushort* restrict sets, uint4 starts, __global int* drift, uint is_by_now,
                     SkinPatches patches, __global uint8* boxes) {
  const float16 xs = (float16)(0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1, 0, 0);
  const float16 ys = (float16)(0, 0, 1, 1, 1, -1, -1, -1, 0, 0, 0, 1, 1, 1, 0, 0);
  const float16 zs = (float16)(0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0);
  const int3 period = periods_of(&grid);
  float16 ahead = 0, back = 0;
  uint8 box = 0;
  uint patch = 0;
  // Slots in a row are mostly in one patch, so a work-item takes several.
  FOR_ITEMS (row, 0, (starts.w + 3) / 4) {
    int3 now[4], then[4];
    bool goes = false;
    UNROLL for (uint k = 0; k < 4; ++k) {
      const uint i = min(4 * row + k, starts.w - 1);
      now[k] = spatial(r[i]);
      then[k] = spatial(listed[i]);
      goes |= must_go(&grid, now[k], sets[i], family_of(i, starts));
    }
    UNROLL for (uint k = 0; k < 4; ++k) {
      const int3 apart = as_int3(as_uint3(now[k]) - as_uint3(then[k]));
      const int3 move =
          (int3)(nearest(apart.x, period.x), nearest(apart.y, period.y), nearest(apart.z, period.z));
      const float x = move.x, y = move.y, z = move.z;
      float16 along = x * xs + y * ys + z * zs, against = -along;
      along.s0 = x * x + y * y + z * z;
      against.s0 = goes;
      ahead = larger(ahead, along);
      back = larger(back, against);
      if (!boxes) continue;
      const uint own = patch_of(&patches, &grid, is_by_now ? now[k] : then[k]);
      if (own != patch) {
        widen_box(boxes, patch, box);
        box = 0;
        patch = own;
      }
      box = max(box, box_round(move));
    }
  }
  widen_box(boxes, patch, box);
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
