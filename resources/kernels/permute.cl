// Moves elements by a permutation. An element is `words` numbers of the type in the kernel's name.

#define MOVER_PARAMETERS(word)                                                            \
  __global const word *in, __global const uint *perm, uint first, uint count, uint words, \
      __global word *out, uint2 origins
#define MOVE(from, to)                                                                   \
  FOR_ITEMS (k, first, count) {                                                          \
    const size_t source = (from)-origins.x, target = (to)-origins.y;                     \
    if (words == 1)                                                                      \
      out[target] = in[source];                                                          \
    else                                                                                 \
      for (uint w = 0; w < words; ++w) out[target * words + w] = in[source * words + w]; \
  }
#define MOVERS(gather, scatter, word)                                                              \
  KERNEL gather(MOVER_PARAMETERS(word)){MOVE(perm[k], k)} KERNEL scatter(MOVER_PARAMETERS(word)) { \
    MOVE(k, perm[k])                                                                               \
  }

MOVERS(gather_1, scatter_1, uchar)
MOVERS(gather_2, scatter_2, ushort)
MOVERS(gather_4, scatter_4, uint)
MOVERS(gather_8, scatter_8, uint2)
MOVERS(gather_16, scatter_16, uint4)

KERNEL invert(__global const uint* perm, uint count, __global uint* inverse) {
  FOR_ITEMS (k, 0, count) inverse[perm[k]] = k;
}

// `seen` starts as count + 1 zeros. Its last ends as 0 for a permutation.
KERNEL find_faults(__global const uint* perm, uint count, __global uint* seen) {
  FOR_ITEMS (k, 0, count) {
    if (perm[k] >= count || atomic_inc(&seen[perm[k]]) != 0) atomic_inc(&seen[count]);
  }
}
