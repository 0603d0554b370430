// Makes the neighbour lists of clusters. Follows list_format.cl. The host defines LANES, and HAS_IDLE_SETS.
//
// A list is drafted in local memory, which has room for `longest` entries, and then takes its place in the
// page from a counter. So the lists lie in no fixed order, which changes no result. `counts` gets the longest
// draft, and the rounds that each page needs. Where either has no room, the host makes some and asks again.
// With GHOSTS, `at_border` gets whether a list has any.
#define LIST_MAKING_PARAMETERS                                                                      \
  Grid grid, __global const position *restrict r, __global const ushort *restrict sets,             \
      __global const uchar *restrict idleness, __global const ulong *restrict keys,                 \
      __global const uint *restrict column_starts, __global const uint *restrict cluster_starts,    \
      uint4 family_clusters, uint first, uint end, uint page, uint page_rounds,                     \
      __global ulong *restrict lists, __global ListHeader *restrict headers, __global uint *counts, \
      __global uchar *restrict at_border, uint longest, uint drafts, __local uint4 *restrict draft_room

static inline uint take_room(uint rounds, __global uint* counts, uint page) {
  return atomic_add(&counts[1 + page], rounds);
}

// A cluster's members relative to its first, as -2 m and |m|^2, because
// |p - m|^2 = |p|^2 + (|m|^2 - 2 m . p) takes three multiply-adds for each member.
typedef struct {
  int3 anchor, low, high;
  int3 origin;   // the anchor, or its periodic image
  int3 counted;  // a mask, which is 0 along a periodic axis that is too short for cells
  float x[LANES], y[LANES], z[LANES], square[LANES];
} Members;

INLINE void gather_members(Members* m, const Grid* grid, __global const position* r, uint head, uint last) {
  m->anchor = m->low = m->high = spatial(r[head]);
  m->counted = (periods_of(grid) == 0) | ((int3)(grid->images[0], grid->images[1], grid->images[2]) != 0);
#pragma unroll
  for (uint k = 0; k < LANES; ++k) {
    const int3 p = spatial(r[min(head + k, last)]);
    const float3 offset = convert_float3((p - m->anchor) & m->counted);
    m->x[k] = -2 * offset.x;
    m->y[k] = -2 * offset.y;
    m->z[k] = -2 * offset.z;
    m->square[k] = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
    m->low = min(m->low, p);
    m->high = max(m->high, p);
  }
}

// The families whose particles a cluster's list must hold, as bits. `idleness` has those that each set does
// not need.
static inline uint wanted_by(const Grid* grid, uint family, __global const ushort* sets,
                             __global const uchar* idleness, uint head, uint end) {
  uint idle = HAS_IDLE_SETS ? ~0u : 0;
  for (uint i = head; HAS_IDLE_SETS && i < end; ++i) idle &= idleness[sets[i]];
  return grid->wanted >> FAMILIES * family & ~idle;
}

#if GROUP > 1
// The members of the warp for which `holds` does, as bits.
INLINE uint warp_vote(bool holds, __local uint* room) {
  uint votes;
#ifdef NVIDIA
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
               : "=r"(votes)
               : "r"((uint)holds));
#else
  if (get_local_id(0) == 0) *room = 0;
  WARP_BARRIER();
  if (holds) atomic_or(room, 1u << get_local_id(0));
  WARP_BARRIER();
  votes = *room;
  WARP_BARRIER();
#endif
  return votes;
}

INLINE bool is_near(const Members* m, position candidate, float reach) {
  const float3 p = convert_float3((spatial(candidate) - m->origin) & m->counted);
  float least = 0;
#pragma unroll
  for (int k = 1; k < LANES; ++k) {
    least = fmin(least, fma(m->x[k], p.x, fma(m->y[k], p.y, fma(m->z[k], p.z, m->square[k]))));
  }
  return fma(p.x, p.x, fma(p.y, p.y, fma(p.z, p.z, least))) < reach * reach;
}

// A work-item's place in some ranges of slots that are laid end to end. It takes every WARP_ITEMS-th slot.
typedef struct {
  uint range, end, offset;
} Cursor;
#define NO_SLOT UINT_MAX

INLINE uint next_candidate(Cursor* cursor, __local const uint2* ranges) {
  for (; cursor->range < cursor->end; ++cursor->range) {
    const uint2 range = ranges[cursor->range];
    const uint slot = range.x + cursor->offset;
    if (slot < range.y) {
      cursor->offset += WARP_ITEMS;
      return slot;
    }
    cursor->offset = slot - range.y;
  }
  return NO_SLOT;
}

// Four entries of a draft, from the 4 `quad`-th on. The gaps between its parts hold NO_SLOT.
typedef struct {
  uint4 slots;
  uint4 starts_block;  // 1 or 0
} Quad;

static inline Quad quad_of(__local const uint4* draft, uint quad, uint length) {
  const bool is_there = 4 * quad < length;
  const uint4 slots = is_there ? draft[quad] : (uint4)NO_SLOT;
  const uint before = is_there && quad > 0 ? draft[quad - 1].w : NO_SLOT;
  const Quad found = {
      slots, as_uint4((slots != NO_SLOT) & ((slots ^ (uint4)(before, slots.xyz)) >= BLOCK_SLOTS)) & 1};
  return found;
}

// The blocks that start in the quads of the whole warp, and in those of the work-items `among`.
INLINE uint2 count_blocks(Quad quad, uint among, __local uint* room) {
  const uint own = quad.starts_block.x + quad.starts_block.y + quad.starts_block.z + quad.starts_block.w;
  uint2 counts = 0;
  UNROLL for (uint bit = 1; bit <= 4; bit *= 2) {
    const uint votes = warp_vote(own & bit, room);
    counts += bit * popcount((uint2)(votes, votes & among));
  }
  return counts;
}

// A warp to a cluster, and `drafts` to a group. Each work-item finds the slots of one column, and then they
// share out the tests of all.
KERNEL_OF(WARP_GROUP) make_lists(LIST_MAKING_PARAMETERS) {
  __local uint2 ranges[WARP_GROUP];
  __local uint room, places[WARP_GROUP / WARP_ITEMS];
  const uint me = get_local_id(0) % WARP_ITEMS, warp_start = get_local_id(0) - me, before_me = (1u << me) - 1;
  const uint warp = get_local_id(0) / WARP_ITEMS, cluster = first + get_group_id(0) * drafts + warp;
  if (warp >= drafts || cluster >= end) return;
  __global ListHeader* const header = headers + cluster;
  __global ushort* const lengths = (__global ushort*)header;
  const uint head = cluster_starts[cluster];
  Members members;
  gather_members(&members, &grid, r, head, cluster_starts[cluster + 1] - 1);
  __local uint* const list = (__local uint*)draft_room + warp * longest;
  uint2 part_starts = 0;
  const uint wanted = wanted_by(&grid, family_of(cluster, family_clusters), sets, idleness, head,
                                cluster_starts[cluster + 1]);
  uint length = 0, ghosts = 0;
  for (uint family = 0; family < FAMILIES; ++family) {
    const uint start = length;
    const uint rounds = (wanted >> family & 1) ? IMAGES << GHOSTS : 0;
    for (uint round = 0; round < rounds; ++round) {
      const bool of_ghosts = GHOSTS && round >= IMAGES;
      const uint group = of_ghosts ? FAMILIES + family : family;
      const Search search = search_around(&grid, members.low, members.high, round % IMAGES);
      members.origin = members.anchor + search.shift;
      const uint across = search.last_y - search.first_y + 1, columns = (search.end_z - search.z) * across;
      for (uint batch = 0; batch < columns; batch += WARP_ITEMS) {
        Search mine = search;
        mine.y += (batch + me) % across;
        mine.z += (batch + me) / across;
        const uint2 found =
            batch + me < columns ? slots_in_column(&grid, &mine, group, column_starts, keys) : (uint2)0;
        const uint filled = warp_vote(found.y > found.x, &room);
        WARP_BARRIER();
        if (found.y > found.x) ranges[warp_start + popcount(filled & before_me)] = found;
        WARP_BARRIER();
        Cursor cursor = {warp_start, warp_start + popcount(filled), me};
        uint next = next_candidate(&cursor, ranges);
        position ahead = r[next == NO_SLOT ? head : next];
        for (uint left = filled; left != 0; left = warp_vote(next != NO_SLOT, &room)) {
          const uint j = next;
          const position candidate = ahead;
          next = next_candidate(&cursor, ranges);
          ahead = r[next == NO_SLOT ? head : next];
          const bool is_kept = (j != NO_SLOT) & is_near(&members, candidate, grid.reach);
          const uint kept = warp_vote(is_kept, &room);
          const uint place = length + popcount(kept & before_me);
          if (is_kept & (place < longest)) list[place] = j;
          if (is_kept & (j == head)) lengths[FAMILIES] = place - start;
          length += popcount(kept);
          ghosts |= of_ghosts ? kept : 0;
        }
      }
    }
    if (me == 0) lengths[family] = length - start;
    if (me < ROUND && length + me < longest) list[length + me] = NO_SLOT;
    WARP_BARRIER();
    length = rounds_of(length) * ROUND;
    part_starts = (uint2)(family == 0 ? length : part_starts.x, family == 1 ? length : part_starts.y);
  }
  if (GHOSTS && me == 0) at_border[cluster] = ghosts != 0;
  if (me == 0) RAISE(&counts[0], length);

  length = min(length, longest);
  __local const uint4* const draft = (__local const uint4*)list;
  uint blocks = 0;
  for (uint batch = 0; 4 * batch < length; batch += WARP_ITEMS)
    blocks += count_blocks(quad_of(draft, batch + me, length), 0, &room).x;
  const uint size = length / ROUND + (blocks + 1) / 2;
  if (me == 0) header->start = places[warp] = take_room(size, counts, page);
  WARP_BARRIER();
  const uint place = places[warp];
  const bool fits = (ulong)place + size <= page_rounds;
  __global uchar4* const entries = (__global uchar4*)(lists + place);
  __global uint* const block_slots = (__global uint*)(entries + length / 4);
  blocks = 0;
  for (uint batch = 0; 4 * batch < length; batch += WARP_ITEMS) {
    const uint k = batch + me;
    const Quad quad = quad_of(draft, k, length);
    const uint2 counted = count_blocks(quad, before_me, &room);
    uint next = blocks + counted.y;
    blocks += counted.x;
    if (4 * k == part_starts.x) header->earlier_blocks[0] = next;
    if (4 * k == part_starts.y) header->earlier_blocks[1] = next;
    if (fits && 4 * k < length) {
      entries[k] = convert_uchar4(quad.slots % BLOCK_SLOTS + quad.starts_block * NEXT_BLOCK);
      const uint4 firsts = quad.slots / BLOCK_SLOTS * BLOCK_SLOTS;
      if (quad.starts_block.x) block_slots[next++] = firsts.x;
      if (quad.starts_block.y) block_slots[next++] = firsts.y;
      if (quad.starts_block.z) block_slots[next++] = firsts.z;
      if (quad.starts_block.w) block_slots[next] = firsts.w;
    }
  }
}
#else
static inline int16 whole_quanta(int k, __global const position* r) {
  return convert_int16(vload16(k, (__global const fixed*)r) >> FRACTION_BITS);
}

// A list in its stored form, but for the gap between its two parts. What has no room goes on the last
// entries.
typedef struct {
  __local uchar* entries;
  __local uint* blocks;
  uint length, block_count, last_block, room;
} Draft;

// Appends the slots in `range` that are within reach of any member. Sixteen candidates of one block are
// tested at once, in vector lanes. `r` is padded, so that reading past its end is safe.
static inline void append_near(const Members* m, __global const position* restrict r, uint2 range,
                               float reach2, Draft* draft) {
  for (uint j = range.x, stop; j < range.y; j = stop) {
    const uint block = j / BLOCK_SLOTS * BLOCK_SLOTS;
    stop = min(min(j + 16, block + BLOCK_SLOTS), range.y);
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
    vstore16((least + x * x + y * y + z * z < reach2) & (lane < (int)(stop - j)), 0, near);
    __local uchar* const tail = draft->entries + min(draft->length, draft->room - 16);
    uint added = 0;
#pragma unroll
    for (uint k = 0; k < 16; ++k) {
      tail[added] = j - block + k;
      added -= near[k];
    }
    const bool is_next = added > 0 && block != draft->last_block;
    tail[0] += is_next ? NEXT_BLOCK : 0;
    draft->blocks[min(draft->block_count, draft->room - 1)] = block;
    draft->block_count += is_next;
    draft->last_block = is_next ? block : draft->last_block;
    draft->length += added;
  }
}

// A CPU's sweep tells a particle from its neighbours by slot, and needs no start of the cluster.
KERNEL make_lists(LIST_MAKING_PARAMETERS) {
  uint most = 0;
  FOR_ITEMS (from_end, 0, end - first) {
    const uint cluster = end - 1 - from_end;  // as in a sweep, for an even load
    Members members;
    gather_members(&members, &grid, r, cluster_starts[cluster], cluster_starts[cluster + 1] - 1);
    Draft draft = {(__local uchar*)draft_room,
                   (__local uint*)((__local uchar*)draft_room + longest),
                   0,
                   0,
                   UINT_MAX,
                   longest};
    ListHeader header;
    ushort lengths[4] = {0};
    const uint wanted = wanted_by(&grid, family_of(cluster, family_clusters), sets, idleness,
                                  cluster_starts[cluster], cluster_starts[cluster + 1]);
    uint ghosts = 0;
    for (uint family = 0; family < FAMILIES; ++family) {
      const uint start = draft.length;
      if (family > 0) header.earlier_blocks[family - 1] = draft.block_count;
      for (uint group = family; group < GROUPS && (wanted >> family & 1); group += FAMILIES) {
        const uint before = draft.length;
        FOR_COLUMNS (search, &grid, members.low, members.high) {
          members.origin = members.anchor + search.shift;
          const uint2 range = slots_in_column(&grid, &search, group, column_starts, keys);
          append_near(&members, r, range, grid.reach * grid.reach, &draft);
        }
        ghosts += group == family ? 0 : draft.length - before;
      }
      lengths[family] = draft.length - start;
      draft.length = rounds_of(draft.length) * ROUND;
    }
    if (GHOSTS) at_border[cluster] = ghosts != 0;
    most = max(most, draft.length);

    const uint rounds = draft.length / ROUND, size = rounds + (draft.block_count + 1) / 2;
    header.lengths = vload4(0, lengths);
    header.start = take_room(size, counts, page);
    headers[cluster] = header;
    if (draft.length > longest || (ulong)header.start + size > page_rounds) continue;
    __global uchar* const entries = (__global uchar*)(lists + header.start);
    for (uint k = 0; k < rounds; ++k) vstore8(vload8(k, draft.entries), k, entries);
    for (uint k = 0; k < draft.block_count; ++k)
      ((__global uint*)(entries + draft.length))[k] = draft.blocks[k];
  }
  RAISE(&counts[0], most);
}
#endif
