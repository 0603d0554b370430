// The merge, bitonic and odd-even sorts. Follows keys.cl. The host defines TILE, the keys that a group
// sorts in local memory, and CHUNK, those that a work-item merges.
//
// Ties go to the lower former index, which makes every sort stable. Each exchange puts the lesser key
// first, so the places past the end act as infinite keys that never move, and any length will do.

static inline bool precedes(KEY a, uint a_index, KEY b, uint b_index) {
  return (ordered(a) < ordered(b)) | ((ordered(a) == ordered(b)) & (a_index < b_index));
}

#define EXCHANGE(keys, perm, low, high, length)           \
  if ((high) < (length)) {                                \
    const KEY a = keys[low], b = keys[high];              \
    const uint a_index = perm[low], b_index = perm[high]; \
    const bool stay = precedes(a, a_index, b, b_index);   \
    keys[low] = stay ? a : b;                             \
    keys[high] = stay ? b : a;                            \
    perm[low] = stay ? a_index : b_index;                 \
    perm[high] = stay ? b_index : a_index;                \
  }

// The group's tile starts `offset` keys on. With `fresh`, the permutation so far is the identity.
#define LOAD_TILE(offset, fresh)                           \
  __local KEY tile_keys[TILE];                             \
  __local uint tile_perm[TILE];                            \
  const uint first = (offset) + get_group_id(0) * TILE;    \
  const uint length = min((uint)TILE, count - first);      \
  for (uint k = get_local_id(0); k < length; k += GROUP) { \
    tile_keys[k] = keys[first + k];                        \
    tile_perm[k] = (fresh) ? first + k : perm[first + k];  \
  }                                                        \
  barrier(CLK_LOCAL_MEM_FENCE)

#define STORE_TILE()                                       \
  for (uint k = get_local_id(0); k < length; k += GROUP) { \
    keys[first + k] = tile_keys[k];                        \
    perm[first + k] = tile_perm[k];                        \
  }

// The lower place of a bitonic step's k-th pair. Its partner is `gap` on, or mirrored in the block of
// twice that length on the first step of a merge.
static inline uint lower_place(uint k, uint gap) { return 2 * k - (k & (gap - 1)); }

// With `whole`, sorts each tile. Otherwise does the steps of a longer merge that stay within tiles.
KERNEL bitonic_tiles(__global KEY* keys, __global uint* perm, uint count, uint whole) {
  LOAD_TILE(0, whole);
  for (uint widest = whole ? 1 : TILE / 2; widest < TILE; widest *= 2) {
    for (uint gap = widest; gap > 0; gap /= 2) {
      const uint flip = whole && gap == widest ? 2 * gap - 1 : gap;
      for (uint k = get_local_id(0); k < TILE / 2; k += GROUP) {
        const uint low = lower_place(k, gap);
        EXCHANGE(tile_keys, tile_perm, low, low ^ flip, length);
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  STORE_TILE();
}

KERNEL bitonic_step(__global KEY* keys, __global uint* perm, uint count, uint pairs, uint gap, uint flip) {
  FOR_ITEMS (k, 0, pairs) {
    const uint low = lower_place(k, gap);
    EXCHANGE(keys, perm, low, low ^ flip, count);
  }
}

// Sorts each tile by as many rounds of exchanges between neighbours as it has keys.
KERNEL odd_even_tiles(__global KEY* keys, __global uint* perm, uint count, uint offset, uint fresh) {
  LOAD_TILE(offset, fresh);
  for (uint round = 0; round < length; ++round) {
    for (uint low = 2 * get_local_id(0) + round % 2; low < length; low += 2 * GROUP) {
      EXCHANGE(tile_keys, tile_perm, low, low + 1, length);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  STORE_TILE();
}

// Merges sorted runs of `run` keys in twos. A search finds where in both runs each chunk of the result
// starts.
KERNEL merge_runs(__global const KEY* restrict keys, __global const uint* restrict perm, uint count, uint run,
                  __global KEY* restrict keys_out, __global uint* restrict perm_out) {
  FOR_ITEMS (chunk, 0, (count + CHUNK - 1) / CHUNK) {
    const uint out = chunk * CHUNK;
    const uint begin = out & ~(2 * run - 1);
    const uint middle = begin + min(run, count - begin), end = middle + min(run, count - middle);
    const uint done = out - begin;
    uint left = begin + sub_sat(done, end - middle);
    for (uint beyond = min(out, middle); left < beyond;) {
      const uint probe = left + (beyond - left) / 2;
      const bool is_taken = ordered(keys[probe]) <= ordered(keys[middle + done - (probe - begin) - 1]);
      left = is_taken ? probe + 1 : left;
      beyond = is_taken ? beyond : probe;
    }
    uint right = middle + done - (left - begin);
    for (uint k = out; k < min(out + CHUNK, end); ++k) {
      const bool from_left = right == end || (left < middle && ordered(keys[left]) <= ordered(keys[right]));
      const uint taken = from_left ? left : right;
      keys_out[k] = keys[taken];
      perm_out[k] = perm[taken];
      left += from_left;
      right += !from_left;
    }
  }
}
