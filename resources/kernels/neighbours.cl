// Clusters, and how far their particles have moved. Follows grid.cl. The host defines LANES, the most
// particles in a cluster.

// Raises `drift` to the largest moves since the lists were made: along +x, +y, +z, along -x, -y, -z,
// the square of any length as the bits of a float, and 1 if a particle is to be dropped.
KERNEL measure_drift(Grid grid, __global const position* r, __global const position* listed,
                     __global const uchar* sets, uint4 starts, __global int* drift) {
  __local int8 room[GROUP];
  int3 ahead = 0, back = 0;
  float square = 0;
  int leaving = 0;
  FOR_ITEMS (i, 0, starts.w) {
    const int3 p = spatial(r[i]);
    const int3 apart = as_int3(as_uint3(p) - as_uint3(spatial(listed[i])));
    const int3 move =
        (int3)(nearest(apart.x, PERIODS.x), nearest(apart.y, PERIODS.y), nearest(apart.z, PERIODS.z));
    const float x = move.x, y = move.y, z = move.z;
    const float length = x * x + y * y + z * z;
    ahead = max(ahead, move);
    back = max(back, -move);
    square = length > square ? length : square;
    leaving |= must_go(&grid, p, sets[i], family_of(i, starts));
  }
  int8 most = (int8)(ahead, back, as_int(square), leaving);
  REDUCE_GROUP(most, room, max);
  if (get_local_id(0) != 0) return;
  int words[8];
  vstore8(most, 0, words);
  for (int k = 0; k < 8; ++k) {
    if (words[k] > 0) atomic_max(&drift[k], words[k]);
  }
}

// Sets heads[i] to 1 where a cluster starts. A column is cut into sections, and the first particle of
// each walks through it, starting a cluster whenever the last is full or would grow too long.
#define SECTION_BITS 7
KERNEL mark_clusters(Grid grid, __global const ulong* restrict keys, uint count,
                     __global uint* restrict heads) {
  const uint shift = min((uint)SECTION_BITS, grid.bin_bits);
  FOR_ITEMS (i, 0, count) {
    const ulong section = keys[i] >> shift;
    if (i > 0 && keys[i - 1] >> shift == section) continue;
    ulong head_key = 0;
    for (uint k = i, members = LANES; k < count && keys[k] >> shift == section; ++k, ++members) {
      const bool is_head = members == LANES || keys[k] - head_key > grid.cluster_bins;
      heads[k] = is_head;
      head_key = is_head ? keys[k] : head_key;
      members = is_head ? 0 : members;
    }
  }
}

// `ranks` is the scan of the heads. `census` gets each family's first slot and first cluster, with
// the ends of both, and a zero for the longest list.
KERNEL collect_clusters(Grid grid, __global const uint* ranks, uint count, __global const uint* column_starts,
                        __global uint* cluster_starts, __global uint* census) {
  FOR_ITEMS (i, 0, count + 1) {
    if (i == count || ranks[i + 1] != ranks[i]) cluster_starts[ranks[i]] = i;
  }
  if (get_global_id(0) != 0) return;
  for (uint family = 0; family <= FAMILIES; ++family) {
    census[family] = column_starts[column_index(&grid, family, 0, 0)];
    census[4 + family] = ranks[census[family]];
  }
  census[8] = 0;
}
