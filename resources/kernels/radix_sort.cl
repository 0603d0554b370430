// One pass of a stable least-significant-digit radix sort. Each group takes one stretch of the keys.
// The host defines KEY, the unsigned type of the keys' size, and SIGNED or FLOATING.

#define DIGITS 256
#define SIGN ((KEY)1 << (8 * sizeof(KEY) - 1))

// An unsigned number that sorts as the key does. -0 ties with +0, and every NaN comes last.
static inline KEY ordered(KEY key) {
#if defined(FLOATING)
  const KEY size = key & ~SIGN;
  const KEY infinity = sizeof(KEY) == 4 ? (KEY)0x7f800000 : (KEY)0x7ff0000000000000UL;
  if (size > infinity) return ~(KEY)0;
  return key & SIGN ? SIGN - size : SIGN + size;
#elif defined(SIGNED)
  return key ^ SIGN;
#else
  return key;
#endif
}

static inline uint digit_of(KEY key, uint shift) { return (uint)(ordered(key) >> shift) % DIGITS; }

// Digit-major, so that one scan of `counts` gives each group its place for each digit.
KERNEL count_digits(__global const KEY* keys, uint count, uint shift, __global uint* counts) {
  __local uint tally[DIGITS];
  const uint me = get_local_id(0);
  for (uint d = me; d < DIGITS; d += GROUP) tally[d] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint2 share = group_share(count);
  for (uint k = share.x + me; k < share.y; k += GROUP) {
#if GROUP > 1
    atomic_inc(&tally[digit_of(keys[k], shift)]);
#else
    ++tally[digit_of(keys[k], shift)];
#endif
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint d = me; d < DIGITS; d += GROUP) counts[d * get_num_groups(0) + get_group_id(0)] = tally[d];
}

// On the first pass, where shift is 0, `perm` is taken to be the identity.
KERNEL scatter_digits(__global const KEY* keys, __global const uint* perm, uint count, uint shift,
                      __global const uint* places, __global KEY* keys_out, __global uint* perm_out) {
  __local uint next[DIGITS];
  const uint me = get_local_id(0);
  for (uint d = me; d < DIGITS; d += GROUP) next[d] = places[d * get_num_groups(0) + get_group_id(0)];
  const uint2 share = group_share(count);
#if GROUP > 1
  // A tile of GROUP keys at a time. Each key sets its own bit in its digit's mask, and the bits below
  // that one are the equal digits ahead of it.
  __local uint holders[GROUP / 32][DIGITS];
  for (uint d = me; d < DIGITS; d += GROUP) {
    for (uint w = 0; w < GROUP / 32; ++w) holders[w][d] = 0;
  }
  for (uint tile = share.x; tile < share.y; tile += GROUP) {
    const uint k = tile + me;
    const KEY key = k < share.y ? keys[k] : 0;
    const uint digit = digit_of(key, shift);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (k < share.y) atomic_or(&holders[me / 32][digit], 1u << me % 32);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (k < share.y) {
      uint place = next[digit] + popcount(holders[me / 32][digit] & ((1u << me % 32) - 1));
      for (uint w = 0; w < me / 32; ++w) place += popcount(holders[w][digit]);
      keys_out[place] = key;
      perm_out[place] = shift == 0 ? k : perm[k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = me; d < DIGITS; d += GROUP) {
      for (uint w = 0; w < GROUP / 32; ++w) {
        next[d] += popcount(holders[w][d]);
        holders[w][d] = 0;
      }
    }
  }
#else
  for (uint k = share.x; k < share.y; ++k) {
    const uint place = next[digit_of(keys[k], shift)]++;
    keys_out[place] = keys[k];
    perm_out[place] = shift == 0 ? k : perm[k];
  }
#endif
}
