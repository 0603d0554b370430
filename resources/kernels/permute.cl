// Moves elements by a permutation. An element is `words` numbers of the type in the kernel's name.

#define MOVER_PARAMETERS(word) \
  __global const word *in, __global const uint *perm, uint count, uint words, __global word *out
#define MOVE(from, to)                                                                   \
  FOR_ITEMS (k, 0, count) {                                                              \
    const size_t source = from, target = to;                                             \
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

// Matches Permute::Batch.
#define BATCH 24
typedef struct {
  uint staged_at;  // in units of 16 bytes
  uint first, end, old_origin, new_origin;
  ushort word_bytes, words;
} Stretch;
typedef struct {
  Stretch stretches[BATCH];
} Batch;

#define MOVE_STRETCH(word)                                                                                   \
  for (uint k = begin + get_local_id(0); k < end; k += GROUP) {                                              \
    __global word* const in_staging = (__global word*)staged + (size_t)(k - own.first) * own.words;          \
    __global word* const in_buffer =                                                                         \
        (__global word*)buffer + (size_t)(perm ? perm[k] - own.old_origin : k - own.new_origin) * own.words; \
    __global const word* const from = perm ? in_buffer : in_staging;                                         \
    __global word* const to = perm ? in_staging : in_buffer;                                                 \
    for (uint w = 0; w < own.words; ++w) to[w] = from[w];                                                    \
  }
#define EIGHT(of, x) of(x##0), of(x##1), of(x##2), of(x##3), of(x##4), of(x##5), of(x##6), of(x##7)
#define EACH_BUFFER(of) EIGHT(of, a), EIGHT(of, b), EIGHT(of, c)
#define PARAMETER(name) __global uchar* restrict name
#define POINTER(name) name

// Gathers `count` buffers into `staging`; or with no `perm`, copies them back. Each group has a part of one.
KERNEL move_batch(Batch batch, uint count, __global const uint* perm, __global uchar* staging,
                  EACH_BUFFER(PARAMETER)) {
  __global uchar* const buffers[BATCH] = {EACH_BUFFER(POINTER)};
  __global uchar* buffer = buffers[0];
  Stretch own = batch.stretches[0];
  UNROLL for (uint k = 1; k < BATCH; ++k) {
    if (k != get_group_id(0) % count) continue;
    buffer = buffers[k];
    own = batch.stretches[k];
  }
  __global uchar* const staged = staging + (size_t)own.staged_at * 16;
  const uint parts = get_num_groups(0) / count,
             share = (own.end - own.first) / (parts * GROUP) * GROUP + GROUP;
  const uint begin = own.first + get_group_id(0) / count * share, end = min(begin + share, own.end);
  if (own.word_bytes == 16) MOVE_STRETCH(uint4)
  if (own.word_bytes == 8) MOVE_STRETCH(uint2)
  if (own.word_bytes == 4) MOVE_STRETCH(uint)
  if (own.word_bytes == 2) MOVE_STRETCH(ushort)
  if (own.word_bytes == 1) MOVE_STRETCH(uchar)
}

typedef struct {
  ulong from, to;  // addresses
  uint first, end, old_origin, new_origin, word_bytes, words;
} Move;

// A work-item takes a word and not an element, so that writes lie side by side.
#define GATHER_WORDS(word)                                                                            \
  for (uint n = part * GROUP + get_local_id(0); n < (own.end - own.first) * own.words; n += stride) { \
    const uint k = own.first + n / own.words, w = n % own.words;                                      \
    ((__global word*)own.to)[(k - own.new_origin) * own.words + w] =                                  \
        ((__global const word*)own.from)[(perm[k] - own.old_origin) * own.words + w];                 \
  }

// Each group has a part of one of the `count` moves.
KERNEL gather_all(__global const Move* restrict moves, uint count, __global const uint* restrict perm) {
  const Move own = moves[get_group_id(0) % count];
  const uint part = get_group_id(0) / count, stride = get_num_groups(0) / count * GROUP;
  if (own.word_bytes == 16) GATHER_WORDS(uint4)
  if (own.word_bytes == 8) GATHER_WORDS(uint2)
  if (own.word_bytes == 4) GATHER_WORDS(uint)
  if (own.word_bytes == 2) GATHER_WORDS(ushort)
  if (own.word_bytes == 1) GATHER_WORDS(uchar)
}

KERNEL invert(__global const uint* perm, uint count, __global uint* inverse) {
  FOR_ITEMS (k, 0, count) inverse[perm[k]] = k;
}

// `seen` starts as count + 1 zeros. Its last ends as 0 for a permutation.
KERNEL find_faults(__global const uint* perm, uint count, __global uint* seen) {
  FOR_ITEMS (k, 0, count) {
    if (perm[k] >= count || atomic_inc(&seen[perm[k]]) != 0) atomic_inc(&seen[count]);
  }
}
