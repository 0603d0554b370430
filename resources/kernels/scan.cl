// Exclusive prefix sums of uints. Each group takes one stretch of the input.

// The sum of `value` over the work-items before this one; `total` gets the sum over all.
static inline uint scan_group(uint value, __local uint* room, uint* total) {
#if GROUP > 1
  const uint me = get_local_id(0);
  room[me] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = 1; step < GROUP; step *= 2) {
    const uint earlier = me >= step ? room[me - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    room[me] += earlier;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  const uint before = room[me] - value;
  *total = room[GROUP - 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  return before;
#else
  *total = value;
  return 0;
#endif
}

KERNEL sum_stretches(__global const uint* in, uint count, __global uint* sums) {
  __local uint room[GROUP];
  const uint2 share = group_share(count);
  uint sum = 0;
  for (uint k = share.x + get_local_id(0); k < share.y; k += GROUP) sum += in[k];
  REDUCE_GROUP(sum, room, PLUS);
  if (get_local_id(0) == 0) sums[get_group_id(0)] = sum;
}

// `out` may be `in`. It gets count + 1 sums: the last is the total.
KERNEL scan_stretches(__global const uint* in, uint count, __global const uint* sums, __global uint* out) {
  __local uint room[GROUP];
  const uint me = get_local_id(0);
  uint earlier = 0;
  for (uint g = me; g < get_group_id(0); g += GROUP) earlier += sums[g];
  uint carried;
  scan_group(earlier, room, &carried);

  const uint2 share = group_share(count);
  for (uint tile = share.x; tile < share.y; tile += GROUP) {
    const uint k = tile + me;
    uint total;
    const uint before = scan_group(k < share.y ? in[k] : 0, room, &total);
    if (k < share.y) out[k] = carried + before;
    carried += total;
  }
  if (me == 0 && get_group_id(0) == get_num_groups(0) - 1) out[count] = carried;
}
