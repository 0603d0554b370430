// The body of a sweep over neighbour lists on a GPU. codegen/sweeps.cpp fills in the parts that start with $.
//
// A work-item is a particle. Those of a cluster fetch one neighbour each into a tile of local memory, and
// then all go through the tile in step.
{
  $start_totals;
  // The spare place in each cluster's tile keeps those of a warp in different banks.
  __local uint4 tiles[$records][$group / LANES * (LANES + 1)];
  const uint lane = get_local_id(0) % LANES, tile = get_local_id(0) / LANES * (LANES + 1);
  const uint wanted = first + (uint)get_global_id(0) / LANES;
  const uint leader = first + (uint)get_global_id(0) / WARP_ITEMS * (WARP_ITEMS / LANES);
#pragma for_each family
  {
    // The warp's clusters of this family. Work-items that have no particle in them repeat another's work, so
    // that all meet at the barriers.
    const uint from = max(leader, family_clusters.s$family);
    const uint to = min(min(leader + WARP_ITEMS / LANES, end), family_clusters.s$next_family);
    if (from < to && $is_in_this_pass) {
      const uint cluster = clamp(wanted, from, to - 1);
      const uint head = cluster_starts[cluster], members = cluster_starts[cluster + 1] - head;
      const uint i = head + min(lane, members - 1);
      // Neighbours' positions are floats from here.
      const position anchor = $positions[head];
      const real away = 0;
      uint4 longest = 0;
      UNROLL for (uint c = 0; c < WARP_ITEMS / LANES; ++c) longest =
          max(longest, convert_uint4(headers[min(from + c, to - 1)].lengths));
      $start_sums;
      if (MAY_READ_AHEAD($has_neighbours)) {
        $load_particle;
        const ListHeader header = headers[cluster];
#pragma for_each other_family
        {
          const uint length = header.lengths.s$other;
#pragma for_each pair_loop
#pragma for_each where
          {
            $test_where;
            if (!MAYBE_IN_WARP(holds)) longest.s$other = 0;
          }
#pragma end
          // A warp goes round as often as its longest list needs. Records are fetched one round ahead, their
          // slots two, and the round that has those three. Past a list's end the family's first slot stands
          // in, which each of its fields has.
          ListPart part = part_of(lists, header, $other);
          const ulong first_round = length > 0 ? part.rounds[0] : 0;
          ulong round = length > LANES ? part.rounds[1] : 0;
          uint2 slot = read_round(&part, first_round, lane, lane < length, starts.s$other);
          uint j = slot.x + slot.y;
          slot = read_round(&part, round, lane, LANES + lane < length, starts.s$other);
          round = length > 2 * LANES ? part.rounds[2] : 0;
#pragma for_each record
          uint4 fetched$record;
#pragma end
          $fetch_neighbour;
          for (uint k = 0; k < longest.s$other; k += LANES) {
            {
              const real away = k + lane < length ? 0 : FAR_AWAY;
              $fill_tile;
            }
            WARP_BARRIER();
            j = slot.x + slot.y;
            $fetch_neighbour;
            slot = read_round(&part, round, lane, k + 2 * LANES + lane < length, starts.s$other);
            round = k + 3 * LANES < length ? part.rounds[k / LANES + 3] : 0;
            const int listed = length - k, own = header.lengths.w + lane - k;
            $unroll;
            for (int n = 0; n < LANES; ++n) {
              $add_pair_terms;
            }
            // This also parts the warp's reads of its own fields from the stores behind the loop. A barrier
            // of its own there would make PoCL 3 take the stores' branch for all work-items as it does for
            // the first.
            WARP_GLOBAL_BARRIER();
          }
#pragma end
        }
#pragma end
      }
      $scale_sums;
      if (cluster == wanted && lane < members && $is_member) {
        $finish_particle;
      }
    }
  }
#pragma end
  $save_totals;
}
