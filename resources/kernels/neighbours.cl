// Clusters and their neighbour lists. Follows grid.cl. The host defines LANES, the most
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

// A cluster's members relative to its first, as -2 m and |m|^2, because
// |p - m|^2 = |p|^2 + (|m|^2 - 2 m . p) takes three multiply-adds for each member.
typedef struct {
  int3 origin;
  int3 counted;  // a mask, which is 0 along a periodic axis that is too short for cells
  float x[LANES], y[LANES], z[LANES], square[LANES];
} Members;

// Appends the slots in `range` that are within reach of any member, and returns the new length. What
// does not fit goes on the list's last entry, and the host makes room and asks again.
#if GROUP > 1
static inline uint append_near(const Members* m, __global const position* restrict r, uint2 range,
                               float reach2, __global uint* restrict list, uint length, uint room) {
  for (uint j = range.x; j < range.y; ++j) {
    const float3 p = convert_float3((spatial(r[j]) - m->origin) & m->counted);
    float least = INFINITY;
#pragma unroll
    for (int k = 0; k < LANES; ++k) {
      least = fmin(least, fma(m->x[k], p.x, fma(m->y[k], p.y, fma(m->z[k], p.z, m->square[k]))));
    }
    if (least + p.x * p.x + p.y * p.y + p.z * p.z < reach2) list[min(length++, room - 1)] = j;
  }
  return length;
}
#else
static inline int16 whole_quanta(int k, __global const position* r) {
  return convert_int16(vload16(k, (__global const fixed*)r) >> FRACTION_BITS);
}

// Sixteen candidates at once, in vector lanes. `r` is padded, so that reading past its end is safe.
static inline uint append_near(const Members* m, __global const position* restrict r, uint2 range,
                               float reach2, __global uint* restrict list, uint length, uint room) {
  for (uint j = range.x; j < range.y; j += 16) {
    const int16 a = whole_quanta(0, r + j), b = whole_quanta(1, r + j);
#if DIMS == 2
    const int16 whole_x = (int16)(a.even, b.even), whole_y = (int16)(a.odd, b.odd), whole_z = 0;
#else
    const int16 c = whole_quanta(2, r + j), d = whole_quanta(3, r + j);
    const int16 whole_x = (int16)(a.s048c, b.s048c, c.s048c, d.s048c);
    const int16 whole_y = (int16)(a.s159d, b.s159d, c.s159d, d.s159d);
    const int16 whole_z = (int16)(a.s26ae, b.s26ae, c.s26ae, d.s26ae);
#endif
    const float16 x = convert_float16((whole_x - m->origin.x) & m->counted.x),
                  y = convert_float16((whole_y - m->origin.y) & m->counted.y),
                  z = convert_float16((whole_z - m->origin.z) & m->counted.z);
    float16 least = INFINITY;
#pragma unroll
    for (int k = 0; k < LANES; ++k) {
      const float16 square = m->x[k] * x + (m->y[k] * y + (m->z[k] * z + m->square[k]));
      least = square < least ? square : least;
    }
    const int16 lane = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    int near[16];
    vstore16((least + x * x + y * y + z * z < reach2) & (lane < (int)(range.y - j)), 0, near);
    __global uint* tail = list + min(length, room - 16);
    uint added = 0;
#pragma unroll
    for (uint k = 0; k < 16; ++k) {
      tail[added] = j + k;
      added -= near[k];
    }
    length += added;
  }
  return length;
}
#endif

// One list for each cluster from `first` on, `stride` entries apart. It has a part for each family,
// which starts on a multiple of four entries and is padded to one with valid slots.
KERNEL make_lists(Grid grid, __global const position* restrict r, __global const ulong* restrict keys,
                  __global const uint* restrict column_starts, __global const uint* restrict cluster_starts,
                  uint4 family_clusters, uint first, uint end, uint stride, __global uint* restrict lists,
                  __global uint* restrict lengths, __global uint* census) {
  uint longest = 0;
  FOR_ITEMS (cluster, first, end) {
    const uint head = cluster_starts[cluster], last = cluster_starts[cluster + 1] - 1;
    Members members;
    const int3 origin = spatial(r[head]);
    members.counted = (PERIODS == 0) | ((int3)(grid.images[0], grid.images[1], grid.images[2]) != 0);
    int3 low = origin, high = origin;
#pragma unroll
    for (uint k = 0; k < LANES; ++k) {
      const int3 p = spatial(r[min(head + k, last)]);
      const float3 m = convert_float3((p - origin) & members.counted);
      members.x[k] = -2 * m.x;
      members.y[k] = -2 * m.y;
      members.z[k] = -2 * m.z;
      members.square[k] = m.x * m.x + m.y * m.y + m.z * m.z;
      low = min(low, p);
      high = max(high, p);
    }

    const uint wanted = grid.wanted >> FAMILIES * family_of(cluster, family_clusters);
    __global uint* list = lists + (size_t)(cluster - first) * stride;
    uint length = 0;
    for (uint family = 0; family < FAMILIES; ++family) {
      const uint start = length;
      if (wanted >> family & 1) {
        FOR_COLUMNS (search, &grid, low, high) {
          members.origin = origin + search.shift;
          const uint2 range = slots_in_column(&grid, &search, family, column_starts, keys);
          length = append_near(&members, r, range, grid.reach * grid.reach, list, length, stride);
        }
      }
      lengths[(size_t)cluster * FAMILIES + family] = length - start;
      for (; length % 4 != 0; ++length) list[min(length, stride - 1)] = head;
    }
    longest = max(longest, length);
  }
  if (longest > census[8]) atomic_max(&census[8], longest);
}
