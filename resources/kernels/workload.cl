// Counts the work of a step, for load balancing. Follows list_format.cl.

// The sum over each of `strata` equal stretches of the slots. A particle's work is `own_work`, and its share
// of its cluster's pairs: every lane of a cluster goes through the whole list, with a member or without.
KERNEL count_work(__global const uint* cluster_starts, __global const ListHeader* headers, uint clusters,
                  uint lanes, uint own_work, uint strata, __global ulong* work) {
  const ulong count = cluster_starts[clusters];
  FOR_ITEMS (stratum, 0, strata) {
    const uint begin = count * stratum / strata, end = count * (stratum + 1) / strata;
    uint cluster = 0;
    for (uint after = clusters; after - cluster > 1;) {
      const uint middle = cluster + (after - cluster) / 2;
      if (cluster_starts[middle] <= begin) {
        cluster = middle;
      } else {
        after = middle;
      }
    }
    ulong sum = (ulong)own_work * (end - begin);
    for (; cluster_starts[cluster] < end; ++cluster) {
      const uint head = cluster_starts[cluster], tail = cluster_starts[cluster + 1];
      const ushort4 lengths = headers[cluster].lengths;
      const uint pairs = lanes * (lengths.s0 + lengths.s1 + lengths.s2);
      sum += pairs * (min(tail, end) - max(head, begin)) / (tail - head);
    }
    work[stratum] = sum;
  }
}
