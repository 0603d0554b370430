// Running totals, in a fixed order. Before this text the host defines `item` and `combine(a, b)`, of
// which `*null` is the identity. Each group takes one stretch of the input.

#define ITEMS 8

// The combination of `value` over the work-items before this one; `total` gets that over all.
INLINE item scan_group(item value, item null, __local item* room, item* total) {
#if GROUP > 1
  const uint me = get_local_id(0);
  room[me] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = 1; step < GROUP; step *= 2) {
    if (me >= step) value = combine(room[me - step], value);
    barrier(CLK_LOCAL_MEM_FENCE);
    room[me] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  value = null;
  if (me > 0) value = room[me - 1];
  *total = room[GROUP - 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
#else
  *total = value;
  return null;
#endif
}

KERNEL sum_stretches(__global const item* in, uint count, __global const item* null, __global item* sums) {
  __local item room[GROUP];
  const uint2 share = group_share(count);
  item sum = *null;
  for (uint k = share.x + get_local_id(0); k < share.y; k += GROUP) sum = combine(sum, in[k]);
  REDUCE_GROUP(sum, room, combine);
  if (get_local_id(0) == 0) sums[get_group_id(0)] = sum;
}

// `out` may be `in`. With `total`, it gets the total too, after the rest.
KERNEL scan_stretches(__global const item* in, uint count, __global const item* null,
                      __global const item* sums, uint inclusive, uint total, __global item* out) {
  __local item room[GROUP];
  const uint me = get_local_id(0);
  const item nothing = *null;
  item earlier = nothing, carried;
  for (uint g = me; g < get_group_id(0); g += GROUP) earlier = combine(earlier, sums[g]);
  scan_group(earlier, nothing, room, &carried);

  const uint2 share = group_share(count);
  for (uint tile = share.x; tile < share.y; tile += GROUP * ITEMS) {
    const uint first = tile + me * ITEMS;
    item own[ITEMS + 1];
    own[0] = nothing;
    UNROLL for (uint n = 0; n < ITEMS; ++n) {
      own[n + 1] = own[n];
      if (first + n < share.y) own[n + 1] = combine(own[n], in[first + n]);
    }
    item of_tile;
    const item before = combine(carried, scan_group(own[ITEMS], nothing, room, &of_tile));
    UNROLL for (uint n = 0; n < ITEMS; ++n) {
      if (first + n < share.y) out[first + n] = combine(before, inclusive ? own[n + 1] : own[n]);
    }
    carried = combine(carried, of_tile);
  }
  if (total && me == 0 && get_group_id(0) == get_num_groups(0) - 1) out[count] = carried;
}
