// The body of a sweep over neighbour lists on a CPU. codegen/sweeps.cpp fills in the parts that start with $.
//
// A work-item takes whole clusters, with a particle in each lane of a vector, and broadcasts each neighbour
// to the lanes.
{
  $start_totals;
  // PoCL hands out the first groups in the largest lots, so they get the walls, which are mostly dry.
  const uint own = begin + (get_num_groups(0) - 1 - get_group_id(0)) * $clusters_in_group;
  for (uint cluster = own; cluster < min(end, own + $clusters_in_group); ++cluster) {
    if (!$is_in_this_pass) continue;
    const uint head = cluster_starts[cluster], members = cluster_starts[cluster + 1] - head;
    const int$lanes slots = (int)head + LANE_NUMBERS;
#pragma for_each family
    if (family_of(cluster, family_clusters) == $family) {
#pragma for_each partial_family
      bool has_work = false;
      for (uint i = head; i < head + members; ++i) has_work |= $is_member;
      if (!has_work) continue;
#pragma end
      $declare_particles;
      for (uint lane = 0; lane < LANES; ++lane) {
        const uint i = head + min(lane, members - 1);
        $load_particle;
      }
      $join_lanes;
      $start_sums;
      const ListHeader header = headers[cluster];
#pragma for_each other_family
      {
        const uint length = header.lengths.s$other;
#pragma for_each pair_loop
        uint visited = length;
#pragma for_each where
        visited = 0;
        for (uint i = head; i < head + members; ++i) {
          $test_where;
          if (holds) visited = length;
        }
#pragma end
        ListPart part = part_of(lists, header, $other);
        // Slots are decoded in batches, so that no pair waits for its own.
        for (uint done = 0; done < visited; done += BATCH) {
          const uint count = min(visited - done, BATCH);
          uint batch[BATCH];
          for (uint k = 0; k < rounds_of(count); ++k) vstore8(read_slots(&part, done / ROUND + k), k, batch);
          for (uint k = 0; k < count; ++k) {
            const size_t j = batch[k];
#pragma for_each direct_load
#pragma for_each record
            uint4 fetched$record;
#pragma end
            $fetch_neighbour;
#pragma end
            $add_pair_terms;
          }
        }
#pragma end
      }
#pragma end
      $scale_sums;
#pragma for_each sum
      real sum$sum[LANES];
      vstore$lanes(s$sum, 0, sum$sum);
#pragma end
      for (uint lane = 0; lane < members; ++lane) {
        const uint i = head + lane;
        if (!$is_member) continue;
        $finish_particle;
      }
    }
#pragma end
  }
  $save_totals;
}
