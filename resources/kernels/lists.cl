// Makes the neighbour lists of clusters. Follows list_format.cl and patches.cl. The host defines LANES, and
// HAS_IDLE_SETS.
//
// A list is drafted in local memory, which has room for `longest` entries, and then takes its place in the
// page from a counter. So the lists lie in no fixed order, which changes no result. `counts` gets the room
// that the largest draft needs, and the rounds that each page needs. Where either has no room, the host makes
// some and asks again. With GHOSTS, `at_border` gets whether a list has any.
#define LIST_MAKING_PARAMETERS                                                                      \
  Grid whole, __global const position *restrict r, __global const ushort *restrict sets,            \
      __global const uchar *restrict idleness, __global const uint *restrict bins,                  \
      __global const uint *restrict column_starts, __global const uint *restrict cluster_starts,    \
      uint4 family_clusters, uint first, uint end, uint page, uint page_rounds,                     \
      __global ulong *restrict lists, __global ListHeader *restrict headers, __global uint *counts, \
      __global uchar *restrict at_border, uint longest, uint drafts, SkinPatches patches,           \
      __global const uchar *restrict shares, __local uint4 *restrict draft_room

// A page's first round stays empty.
static inline uint take_room(uint rounds, __global uint* counts, uint page) {
  return 1 + atomic_add(&counts[1 + page], rounds);
}

// A list in its stored form, but for the gap between its entries and its blocks. It has room for a block for
// every BLOCK_SHARE entries.
#define BLOCK_SHARE 8
typedef struct {
  __local uchar* entries;
  __local uint* blocks;
  uint length, block_count;
} Draft;

static inline Draft start_draft(__local uint4* room, uint number, uint longest) {
  __local uchar* const entries = (__local uchar*)room + number * (longest + longest / BLOCK_SHARE * 4);
  const Draft draft = {entries, (__local uint*)(entries + longest), 0, 0};
  return draft;
}

static inline uint room_needed(const Draft* draft) {
  return max(draft->length, BLOCK_SHARE * draft->block_count);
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
#define TEAMS (WARP_ITEMS / LANES)

// The members of a team for which `holds` does, as bits of a word, in which the team has the byte `own`.
INLINE uint team_vote(bool holds, uint own, __local uchar* room) {
#ifdef NVIDIA
  uint votes;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
               : "=r"(votes)
               : "r"((uint)holds));
  return votes & own;
#else
  room[get_local_id(0)] = holds;
  WARP_BARRIER();
  // The product gathers the bytes' lowest bits in its top byte.
  const uint votes = as_ulong(vload8(get_local_id(0) / LANES, room)) * 0x0102040810204080ul >> 56;
  WARP_BARRIER();
  return votes * 0x01010101u & own;
#endif
}

// The largest of the teams' values in this warp.
INLINE uint most_in_warp(uint value, __local uint* room) {
  if (get_local_id(0) % LANES == 0) room[get_local_id(0) / LANES] = value;
  WARP_BARRIER();
  UNROLL for (uint k = 0; k < TEAMS; ++k) value = max(value, room[get_local_id(0) / WARP_ITEMS * TEAMS + k]);
  WARP_BARRIER();
  return value;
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

// A team of LANES work-items to a cluster, and `drafts` teams at work in a group. Each work-item finds the
// slots of one column, and then the team goes through those columns, with a candidate each. The teams of a
// warp stay in step.
KERNEL_OF(WARP_GROUP) make_lists(LIST_MAKING_PARAMETERS) {
  __local uint2 all_ranges[WARP_GROUP];
  __local uint widths[WARP_GROUP], of_teams[WARP_GROUP / LANES];
  __local uchar ballots[WARP_GROUP];
  const uint lane = get_local_id(0) % LANES, team = get_local_id(0) / LANES;
  const uint own_bits = 0xffu << team % 4 * LANES, before_me = (1u << get_local_id(0) % 32) - 1;
  const uint meant = first + get_group_id(0) * drafts + team, cluster = min(meant, end - 1);
  const bool is_at_work = team < drafts && meant < end;
  __local uint2* const ranges = all_ranges + team * LANES;
  const uint head = cluster_starts[cluster];
  Grid grid = whole;
  grid.reach = reach_of(&patches, shares, &whole, r, head, cluster_starts[cluster + 1]);
  Members members;
  gather_members(&members, &grid, r, head, cluster_starts[cluster + 1] - 1);
  const uint wanted = is_at_work ? wanted_by(&grid, family_of(cluster, family_clusters), sets, idleness, head,
                                             cluster_starts[cluster + 1])
                                 : 0;
  Draft draft = start_draft(draft_room, is_at_work ? team : 0, longest);
  __global ListHeader* const header = headers + cluster;
  __global ushort* const lengths = (__global ushort*)header;
  const bool is_scribe = is_at_work && lane == 0;
  uint ghosts = 0;
  for (uint family = 0; family < FAMILIES; ++family) {
    const uint start = draft.length;
    uint own_place = UINT_MAX;
    if (is_scribe && family > 0) header->earlier_blocks[family - 1] = draft.block_count;
    for (uint round = 0; round < IMAGES << GHOSTS; ++round) {
      const uint group = GHOSTS && round >= IMAGES ? FAMILIES + family : family, before = draft.length;
      const Search search = search_around(&grid, members.low, members.high, round % IMAGES);
      members.origin = members.anchor + search.shift;
      const uint across = search.last_y - search.first_y + 1;
      const uint columns = (wanted >> family & 1) ? (search.end_z - search.z) * across : 0;
      const uint most_columns = most_in_warp(columns, of_teams);
      for (uint batch = 0; batch < most_columns; batch += LANES) {
        Search mine = search;
        mine.y += (batch + lane) % across;
        mine.z += (batch + lane) / across;
        ranges[lane] =
            batch + lane < columns ? slots_in_column(&grid, &mine, group, column_starts, bins) : (uint2)0;
        WARP_BARRIER();
        // The longest of the teams' ranges in each place.
        uint widest = 0;
        UNROLL for (uint k = 0; k < TEAMS; ++k) {
          const uint2 range = all_ranges[(team / TEAMS * TEAMS + k) * LANES + lane];
          widest = max(widest, range.y - range.x);
        }
        widths[get_local_id(0)] = widest;
        WARP_BARRIER();
        for (uint filled = team_vote(widest > 0, own_bits, ballots); filled != 0; filled &= filled - 1) {
          const uint column = popcount((filled & -filled) - 1) % LANES;
          const uint2 range = ranges[column];
          const uint width = widths[team * LANES + column];
          for (uint passed = 0; passed < width; passed += BLOCK_SLOTS) {
            const uint block = range.x + passed, block_start = draft.length;
            const uint stop = min(width - passed, BLOCK_SLOTS) + lane;
            for (uint k = lane; k < stop; k += LANES) {
              const uint j = block + k;
              const bool is_kept = (j < range.y) & is_near(&members, r[j < range.y ? j : head], grid.reach);
              const uint kept = team_vote(is_kept, own_bits, ballots);
              const uint place = draft.length + popcount(kept & before_me);
              if (is_kept & (place < longest))
                draft.entries[place] = place == block_start ? k + NEXT_BLOCK : k;
              own_place = is_kept & (j == head) ? place : own_place;
              draft.length += popcount(kept);
            }
            if (is_scribe) draft.blocks[min(draft.block_count, longest / BLOCK_SHARE - 1)] = block;
            draft.block_count += draft.length > block_start;
          }
        }
        WARP_BARRIER();
      }
      ghosts += group == family ? 0 : draft.length - before;
    }
    if (is_scribe) lengths[family] = draft.length - start;
    if (own_place != UINT_MAX) lengths[FAMILIES] = own_place - start;
    draft.length = rounds_of(draft.length) * ROUND;
  }

  const uint rounds = draft.length / ROUND, size = rounds + (draft.block_count + 1) / 2;
  if (is_scribe) {
    if (GHOSTS) at_border[cluster] = ghosts != 0;
    RAISE(&counts[0], room_needed(&draft));
    header->start = of_teams[team] = take_room(size, counts, page);
  }
  WARP_BARRIER();
  const uint place = of_teams[team];
  const bool fits = is_at_work && room_needed(&draft) <= longest && (ulong)place + size <= page_rounds;
  for (uint k = lane; fits && k < rounds; k += LANES) lists[place + k] = ((__local ulong*)draft.entries)[k];
  for (uint k = lane; fits && k < draft.block_count; k += LANES)
    ((__global uint*)(lists + place + rounds))[k] = draft.blocks[k];
}
#else
static inline int16 whole_quanta(int k, __global const position* r) {
  return convert_int16(vload16(k, (__global const fixed*)r) >> FRACTION_BITS);
}

// Appends the slots in `range` that are within reach of any member. Sixteen candidates are tested at once,
// in vector lanes. `r` is padded, so that reading past its end is safe. What has no room goes on the last
// entries.
static inline void append_near(const Members* m, __global const position* restrict r, uint2 range,
                               float reach2, Draft* draft, uint longest) {
  for (uint j = range.x, last_block = UINT_MAX; j < range.y; j += 16) {
    const uint block = j - (j - range.x) % BLOCK_SLOTS;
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
    __local uchar* const tail = draft->entries + min(draft->length, longest - 16);
    uint added = 0;
#pragma unroll
    for (uint k = 0; k < 16; ++k) {
      tail[added] = j - block + k;
      added -= near[k];
    }
    const bool is_next = added > 0 && block != last_block;
    tail[0] += is_next ? NEXT_BLOCK : 0;
    draft->blocks[min(draft->block_count, longest / BLOCK_SHARE - 1)] = block;
    draft->block_count += is_next;
    last_block = is_next ? block : last_block;
    draft->length += added;
  }
}

// A CPU's sweep tells a particle from its neighbours by slot, and needs no start of the cluster.
KERNEL make_lists(LIST_MAKING_PARAMETERS) {
  uint most = 0;
  FOR_ITEMS (from_end, 0, end - first) {
    const uint cluster = end - 1 - from_end;  // as in a sweep, for an even load
    Grid grid = whole;
    grid.reach = reach_of(&patches, shares, &whole, r, cluster_starts[cluster], cluster_starts[cluster + 1]);
    Members members;
    gather_members(&members, &grid, r, cluster_starts[cluster], cluster_starts[cluster + 1] - 1);
    Draft draft = start_draft(draft_room, 0, longest);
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
          const uint2 range = slots_in_column(&grid, &search, group, column_starts, bins);
          append_near(&members, r, range, grid.reach * grid.reach, &draft, longest);
        }
        ghosts += group == family ? 0 : draft.length - before;
      }
      lengths[family] = draft.length - start;
      draft.length = rounds_of(draft.length) * ROUND;
    }
    if (GHOSTS) at_border[cluster] = ghosts != 0;
    most = max(most, room_needed(&draft));

    const uint rounds = draft.length / ROUND, size = rounds + (draft.block_count + 1) / 2;
    header.lengths = vload4(0, lengths);
    header.start = take_room(size, counts, page);
    headers[cluster] = header;
    if (room_needed(&draft) > longest || (ulong)header.start + size > page_rounds) continue;
    __global uchar* const entries = (__global uchar*)(lists + header.start);
    for (uint k = 0; k < rounds; ++k) vstore8(vload8(k, draft.entries), k, entries);
    for (uint k = 0; k < draft.block_count; ++k)
      ((__global uint*)(entries + draft.length))[k] = draft.blocks[k];
  }
  RAISE(&counts[0], most);
}
#endif
