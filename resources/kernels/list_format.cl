// How the neighbour lists are stored. Follows grid.cl.
//
// A list has a part for each family, and a byte for each entry. Its slots are cut into blocks of up to 128.
// A byte has the slot's place in its block, and in its top bit whether that is the list's next block. Eight
// bytes are a round, and each part starts a new one. Behind the rounds lie the first slots of the blocks.
//
// A reader may go one word before a list, and past its end as far as the longest list would take it. The
// page has room for that.

#define BLOCK_SLOTS 128u
#define NEXT_BLOCK 128u
#define ROUND 8u

typedef struct __attribute__((aligned(16))) {
  // The entries of each part; and where in its own family's part the cluster itself starts.
  ushort4 lengths;
  // The blocks that come before the second part, and before the third.
  ushort earlier_blocks[FAMILIES - 1];
  // In rounds, from the start of the page.
  uint start;
} ListHeader;

static inline uint rounds_of(uint length) { return (length + ROUND - 1) / ROUND; }

// A reader's place in one part.
typedef struct {
  __global const ulong* rounds;
  __global const uint* blocks;
  // The last that it has entered.
  int block;
} ListPart;

static inline ListPart part_of(__global const ulong* lists, ListHeader header, uint family) {
  const uint first = rounds_of(header.lengths.s0), second = first + rounds_of(header.lengths.s1);
  __global const ulong* list = lists + header.start;
  const ListPart part = {list + (family == 0   ? 0
                                 : family == 1 ? first
                                               : second),
                         (__global const uint*)(list + second + rounds_of(header.lengths.s2)),
                         family == 0   ? -1
                         : family == 1 ? header.earlier_blocks[0] - 1
                                       : header.earlier_blocks[1] - 1};
  return part;
}

// Clang makes one instruction of this, and a dozen of PoCL's shuffle.
#if defined(__clang__) && GROUP == 1
#define SHUFFLE(v, k) (uint8)(v[k.s0], v[k.s1], v[k.s2], v[k.s3], v[k.s4], v[k.s5], v[k.s6], v[k.s7])
#else
#define SHUFFLE shuffle
#endif

// The slots of the k-th round, for a reader that takes each in turn.
static inline uint8 read_slots(ListPart* part, uint k) {
  const ulong round = part->rounds[k], ones = 0x0101010101010101ul, flags = round >> 7 & ones;
  // The product's bytes count the flags up to each entry.
  const ulong entered = flags * ones, first = flags & 1;
  const uint8 blocks = vload8(0, part->blocks + (part->block + (int)first));
  part->block += entered >> 56;
  const uint8 which = convert_uint8(as_uchar8(entered - first * ones));
  return SHUFFLE(blocks, which) + convert_uint8(as_uchar8(round)) % BLOCK_SLOTS;
}

// The top bits of a round's bytes, in one word.
static inline uint flags_of(ulong round) {
  return (as_uint2(round).x & 0x80808080u) | (as_uint2(round).y >> 1 & 0x40404040u);
}

// For readers that take `shares` rounds at once, eight to a round and an entry each. The slot is the sum of
// the two parts of the result, which is left to the caller, so that nothing waits for the load. Past the
// part's end it is any number.
INLINE uint2 read_entry(ListPart* part, const ulong* rounds, uint shares, uint share, uint lane) {
  ulong own = rounds[0];
  int block = part->block;
  UNROLL for (uint k = 0; k < shares; ++k) {
    own = k == share ? rounds[k] : own;
    block = k == share ? part->block : block;
    part->block += popcount(flags_of(rounds[k]));
  }
  block += popcount(flags_of(own) & flags_of(~0ul >> (56 - 8 * lane)));
  return (uint2)(part->blocks[block], (uint)(own >> 8 * lane) % BLOCK_SLOTS);
}
