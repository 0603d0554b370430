// A stable least-significant-digit radix sort. Follows keys.cl. Each group takes one stretch of the keys,
// which is a whole number of tiles. The host defines ITEMS, the keys that a work-item holds of a tile.

#define DIGITS 256
#define TILE (GROUP * ITEMS)

static inline uint2 stretch_of(uint count, uint stretch) {
  const uint first = get_group_id(0) * stretch;
  return (uint2)(first, min(first + stretch, count));
}

static inline ulong3 widen_range(ulong3 a, ulong3 b) {
  return (ulong3)(min(a.x, b.x), max(a.y, b.y), a.z | b.z);
}

// For each group: its least and greatest key, and the bits in which any differs from the very first.
KERNEL find_range(__global const KEY* restrict keys, uint count, uint stretch, __global ulong* ranges) {
  __local ulong3 room[GROUP];
  const uint2 share = stretch_of(count, stretch);
  const KEY first = ordered(keys[0]);
  KEY least = first, most = first, differing = 0;
#pragma unroll 8
  for (uint k = share.x + get_local_id(0); k < share.y; k += GROUP) {
    const KEY key = ordered(keys[k]);
    least = key < least ? key : least;
    most = key > most ? key : most;
    differing |= key ^ first;
  }
  ulong3 range = (ulong3)(least, most, differing);
  REDUCE_GROUP(range, room, widen_range);
  if (get_local_id(0) == 0) vstore3(range, get_group_id(0), ranges);
}

// Digits are those of the distance from the least key.
#define DIGIT_OF(key) ((uint)((ordered(key) - (KEY)least) >> shift) % DIGITS)

// Digit-major if `counts` is to be scanned, which gives each group its place for each digit. A few groups
// find their places themselves, sooner than a GPU would launch the scan.
KERNEL count_digits(__global const KEY* restrict keys, uint count, uint stretch, ulong least, uint shift,
                    uint is_scanned, __global uint* restrict counts) {
  __local uint tally[DIGITS];
  const uint me = get_local_id(0);
  for (uint d = me; d < DIGITS; d += GROUP) tally[d] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint2 share = stretch_of(count, stretch);
#if GROUP > 1
  for (uint tile = share.x; tile < share.y; tile += TILE) {
    KEY held[ITEMS];
    UNROLL for (uint n = 0; n < ITEMS; ++n) held[n] = keys[min(tile + n * GROUP + me, count - 1)];
    UNROLL for (uint n = 0; n < ITEMS; ++n) {
      if (tile + n * GROUP + me < share.y) atomic_inc(&tally[DIGIT_OF(held[n])]);
    }
  }
#else
  for (uint k = share.x; k < share.y; ++k) ++tally[DIGIT_OF(keys[k])];
#endif
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint d = me; d < DIGITS; d += GROUP)
    counts[is_scanned ? d * get_num_groups(0) + get_group_id(0) : get_group_id(0) * DIGITS + d] = tally[d];
}

// With no `perm`, the permutation so far is the identity.
#define SCATTER_PARAMETERS                                                                         \
  __global const KEY *restrict keys, __global const uint *restrict perm, uint count, uint stretch, \
      ulong least, uint shift, uint is_scanned, __global const uint *restrict places,              \
      __global KEY *restrict keys_out, __global uint *restrict perm_out

#if GROUP == 1
KERNEL scatter_digits(SCATTER_PARAMETERS) {
  uint next[DIGITS];
  for (uint d = 0; d < DIGITS; ++d) next[d] = places[d * get_num_groups(0) + get_group_id(0)];
  const uint2 share = stretch_of(count, stretch);
  for (uint k = share.x; k < share.y; ++k) {
    const uint place = next[DIGIT_OF(keys[k])]++;
    keys_out[place] = keys[k];
    perm_out[place] = perm ? perm[k] : k;
  }
}
#else

// A warp here is 32 work-items on any device, one for each bit of a word.
#define WARPS (GROUP / 32)

// The members of the warp that hold the same digit, as bits. `holders` is the warp's DIGITS zeros.
INLINE uint peers_of(uint digit, __local uint* holders) {
#ifdef NVIDIA
  uint peers = ~0u;
  UNROLL for (uint bit = 1; bit < DIGITS; bit *= 2) {
    uint alike;
    asm volatile(
        "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; @!p not.b32 %0, %0; }"
        : "=r"(alike)
        : "r"(digit & bit));
    peers &= alike;
  }
#else
  atomic_or(&holders[digit], 1u << get_local_id(0) % 32);
  WARP_BARRIER();
  const uint peers = holders[digit];
  WARP_BARRIER();
  atomic_and(&holders[digit], 0);
#endif
  return peers;
}

// The sum of `value` over the work-items before this one. `room` has GROUP + WARPS words.
INLINE uint sum_before(uint value, __local uint* room) {
  const uint me = get_local_id(0);
  uint sum = value;
  UNROLL for (uint step = 1; step < 32; step *= 2) {
    room[me] = sum;
    WARP_BARRIER();
    sum += me % 32 >= step ? room[me - step] : 0;
    WARP_BARRIER();
  }
  if (me % 32 == 31) room[GROUP + me / 32] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (uint warp = 0; warp < WARPS - 1; ++warp) sum += warp < me / 32 ? room[GROUP + warp] : 0;
  return sum - value;
}

// A tile is sorted in local memory first, so that it goes out in runs. Work-item d looks after digit d.
// Places past the end count as the last digit, which leaves them at the tile's end.
KERNEL scatter_digits(SCATTER_PARAMETERS) {
  __local KEY sorted_keys[TILE];
  __local uint sorted_perm[TILE > WARPS * DIGITS ? TILE : WARPS * DIGITS];
  __local uint ahead[WARPS][DIGITS];
  __local uint room[GROUP + WARPS];
  const uint me = get_local_id(0), warp = me / 32;
  const uint lower_members = (1u << me % 32) - 1;
  const uint2 share = stretch_of(count, stretch);
  uint next = is_scanned ? places[me * get_num_groups(0) + get_group_id(0)] : 0, of_digit = 0;
#pragma unroll 16
  for (uint group = 0; group < (is_scanned ? 0 : get_num_groups(0)); ++group) {
    const uint more = places[group * DIGITS + me];
    of_digit += more;
    next += group < get_group_id(0) ? more : 0;
  }
  next += sum_before(of_digit, room);

  for (uint tile = share.x; tile < share.y; tile += TILE) {
    const uint first = tile + warp * 32 * ITEMS + me % 32;
    KEY held[ITEMS];
    UNROLL for (uint n = 0; n < ITEMS; ++n) held[n] = keys[min(first + 32 * n, count - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (uint t = 0; t < WARPS; ++t) ahead[t][me] = sorted_perm[t * DIGITS + me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // Each key's digit, and above it the number of equal digits before it in the warp.
    uint ranks[ITEMS];
    UNROLL for (uint n = 0; n < ITEMS; ++n) {
      const uint digit = first + 32 * n < count ? DIGIT_OF(held[n]) : DIGITS - 1;
      const uint peers = peers_of(digit, sorted_perm + warp * DIGITS);
      const uint earlier = ahead[warp][digit];
      WARP_BARRIER();
      if ((peers & lower_members) == 0) ahead[warp][digit] = earlier + popcount(peers);
      WARP_BARRIER();
      ranks[n] = (earlier + popcount(peers & lower_members)) * DIGITS + digit;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint total = 0;
    UNROLL for (uint t = 0; t < WARPS; ++t) total += ahead[t][me];
    const uint start = sum_before(total, room);
    uint place = start;
    UNROLL for (uint t = 0; t < WARPS; ++t) {
      const uint of_warp = ahead[t][me];
      ahead[t][me] = place;
      place += of_warp;
    }
    room[me] = next - start;
    next += total;
    barrier(CLK_LOCAL_MEM_FENCE);

    UNROLL for (uint n = 0; n < ITEMS; ++n) {
      ranks[n] = ahead[warp][ranks[n] % DIGITS] + ranks[n] / DIGITS;
      sorted_keys[ranks[n]] = held[n];
    }
    uint origins[ITEMS];
    UNROLL for (uint n = 0; n < ITEMS; ++n) origins[n] = first + 32 * n;
    if (perm) {
      UNROLL for (uint n = 0; n < ITEMS; ++n) origins[n] = perm[min(origins[n], count - 1)];
    }
    UNROLL for (uint n = 0; n < ITEMS; ++n) sorted_perm[ranks[n]] = origins[n];
    barrier(CLK_LOCAL_MEM_FENCE);

    UNROLL for (uint n = 0; n < ITEMS; ++n) {
      const uint k = n * GROUP + me;
      const KEY key = sorted_keys[k];
      const uint to = room[DIGIT_OF(key)] + k;
      if (tile + k < count) {
        keys_out[to] = key;
        perm_out[to] = sorted_perm[k];
      }
    }
  }
}
#endif
