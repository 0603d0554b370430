// The body of a sweep over neighbour lists on a GPU. codegen/sweeps.cpp fills in the parts that start with $.
//
// A team has a work-item for each particle of a cluster. They fetch one neighbour each into a tile of local
// memory, and then all go through the tile in step. In a small case several teams share a cluster's list.
{
  $start_totals;
  // The spare place in each team's tile keeps those of a warp in different banks.
  enum { SHARES = $shares, STRIDE = SHARES * LANES, TILES = $group / LANES * (LANES + 1) };
  __local uint4 tiles[$records * TILES];
  __local uint4* const tile = tiles + get_local_id(0) / LANES * (LANES + 1);
#pragma for_each sharing
  __local real shared_sums[$most_sums][$group];
#pragma end
  const uint lane = get_local_id(0) % LANES, share = get_local_id(0) / LANES % SHARES;
  const uint wanted = first + (uint)get_global_id(0) / STRIDE;
  const uint leader = first + (uint)get_global_id(0) / WARP_ITEMS * (WARP_ITEMS / STRIDE);
#pragma for_each family
  {
    // The warp's clusters of this family. Work-items that have no particle in them repeat another's work, so
    // that all meet at the barriers.
    const uint from = max(leader, family_clusters.s$family);
    const uint to = min(min(leader + WARP_ITEMS / STRIDE, end), family_clusters.s$next_family);
    if (from < to && $is_in_this_pass) {
      const uint cluster = clamp(wanted, from, to - 1);
      const uint head = cluster_starts[cluster], members = cluster_starts[cluster + 1] - head;
      const uint i = head + min(lane, members - 1);
      // Neighbours' positions are floats from here.
      const position anchor = $positions[head];
      const real away = 0;
      uint4 longest = 0;
      UNROLL for (uint c = 0; c < WARP_ITEMS / STRIDE; ++c) longest =
          max(longest, convert_uint4(headers[min(from + c, to - 1)].lengths));
      $start_sums;
      if (MAY_READ_AHEAD($has_neighbours)) {
        $load_particle;
        const ListHeader header = headers[cluster];
#pragma for_each other_family
#pragma for_each pair_loop
#pragma for_each where
        {
          $test_where;
          if (!MAYBE_IN_WARP(holds)) longest.s$other = 0;
        }
#pragma end
        // A warp goes round as often as its longest list needs. Neighbours are fetched one round ahead, their
        // slots two, and the round that has those three. Past a list's end the family's first slot stands in,
        // which each of its fields has.
        {
          // The entries from this work-item's on, and the place of its particle in the tile.
          int left = header.lengths.s$other - share * LANES - lane;
          int own = header.lengths.w + lane - share * LANES;
          ListPart part = part_of(lists, header, $other);
          ulong rounds[SHARES];
          LOAD_ROUNDS(part, rounds, SHARES);
          uint2 slot = read_entry(&part, rounds, SHARES, share, lane);
          uint j = left > 0 ? slot.x + slot.y : starts.s$other;
          LOAD_ROUNDS(part, rounds, SHARES);
          slot = read_entry(&part, rounds, SHARES, share, lane);
          LOAD_ROUNDS(part, rounds, SHARES);
#pragma for_each record
          uint4 fetched$record;
#pragma end
          if (longest.s$other > 0) {
            $fetch_neighbour;
          }
          for (int most = longest.s$other; most > 0; most -= STRIDE, left -= STRIDE, own -= STRIDE) {
            {
              const real away = left > 0 ? 0 : FAR_AWAY;
              $fill_tile;
            }
            j = left > STRIDE ? slot.x + slot.y : starts.s$other;
            $fetch_neighbour;
            slot = read_entry(&part, rounds, SHARES, share, lane);
            LOAD_ROUNDS(part, rounds, SHARES);
            WARP_BARRIER();
            const int listed = left + lane;
            $unroll;
            for (int n = 0; n < LANES; ++n) {
              $add_pair_terms;
            }
            // This also parts the warp's reads of its own fields from the stores behind the loop. A barrier
            // of its own there would make PoCL 3 take the stores' branch for all work-items as it does for
            // the first.
            WARP_GLOBAL_BARRIER();
          }
        }
#pragma end
#pragma end
#pragma for_each sharing
        // For that reason this is a loop too, though it goes round at most once.
        for (uint most = $has_neighbours; most > 0; most >>= 16) {
          $offer_sums;
          WARP_BARRIER();
          for (uint other = get_local_id(0) + LANES; share == 0 && other < get_local_id(0) + STRIDE;
               other += LANES) {
            $take_sums;
          }
          WARP_BARRIER();
        }
#pragma end
      }
      $scale_sums;
      if (cluster == wanted && share == 0 && lane < members && $is_member) {
        $finish_particle;
      }
    }
  }
#pragma end
  $save_totals;
}
