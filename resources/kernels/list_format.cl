// How the neighbour lists are stored. Follows grid.cl.
//
// A list has a part for each family, and a byte for each entry. Slots are cut into blocks of 128, and most
// neighbours are in the same block as the one before. So a byte has the slot's place in its block, and in its
// top bit whether that is the list's next block. Eight bytes are a round, and each part starts a new one.
// Behind the rounds lie the first slots of the blocks.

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
  // Those that it has entered.
  uint block_count;
} ListPart;

static inline ListPart part_of(__global const ulong* lists, ListHeader header, uint family) {
  const uint first = rounds_of(header.lengths.s0), second = first + rounds_of(header.lengths.s1);
  __global const ulong* list = lists + header.start;
  const ListPart part = {list + (family == 0   ? 0
                                 : family == 1 ? first
                                               : second),
                         (__global const uint*)(list + second + rounds_of(header.lengths.s2)),
                         family == 0   ? 0
                         : family == 1 ? header.earlier_blocks[0]
                                       : header.earlier_blocks[1]};
  return part;
}

// Clang makes one instruction of this, and a dozen of PoCL's shuffle.
#if defined(__clang__) && GROUP == 1
#define SHUFFLE(v, k) (uint8)(v[k.s0], v[k.s1], v[k.s2], v[k.s3], v[k.s4], v[k.s5], v[k.s6], v[k.s7])
#else
#define SHUFFLE shuffle
#endif

// The slots of the k-th round, for a reader that takes each in turn. It may read up to seven words past the
// list's end.
static inline uint8 read_slots(ListPart* part, uint k) {
  const ulong round = part->rounds[k], ones = 0x0101010101010101ul, flags = round >> 7 & ones;
  // The product's bytes count the flags up to each entry.
  const ulong entered = flags * ones, first = flags & 1;
  const uint8 blocks = vload8(0, part->blocks + (part->block_count + first - 1));
  part->block_count += entered >> 56;
  const uint8 which = convert_uint8(as_uchar8(entered - first * ones));
  return SHUFFLE(blocks, which) + convert_uint8(as_uchar8(round)) % BLOCK_SLOTS;
}

// For eight readers that take each round in turn, and an entry of it each. The slot is the sum of the two
// parts of the result, which is left to the caller, so that nothing waits for the load. With no entry it is
// `otherwise`.
static inline uint2 read_round(ListPart* part, ulong round, uint lane, bool has_entry, uint otherwise) {
  const ulong flags = 0x8080808080808080ul, up_to_own = round << (56 - 8 * lane);
  const uint block = part->block_count + (uint)popcount(up_to_own & flags) - 1;
  part->block_count += (uint)popcount(round & flags);
  return (uint2)(has_entry ? part->blocks[block] : otherwise,
                 has_entry ? (uint)(up_to_own >> 56) % BLOCK_SLOTS : 0);
}
