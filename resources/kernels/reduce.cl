// A reduction in a fixed order. Before this text the host defines `item` and `combine(a, b)`, which
// must be associative and commutative. A partial result may be empty, so no identity is needed.

typedef struct {
  item value;
  int filled;
} partial;

static inline partial merge(partial a, partial b) {
  if (!a.filled) return b;
  if (b.filled) a.value = combine(a.value, b.value);
  return a;
}

// With `sets`, only the particles whose set is in `mask` take part.
KERNEL reduce_items(__global const item* in, uint count, __global const ushort* sets, SET_MASK mask,
                    __global partial* partials) {
  __local partial room[GROUP];
  // Short runs are merged into the long one, which keeps the rounding error of a long sum small.
  partial all, run, one;
  all.filled = run.filled = 0;
  uint length = 0;
#if GROUP > 1
  const uint stride = get_global_size(0), end = count;
  uint k = get_global_id(0);
#else
  const uint stride = 1, end = group_share(count).y;
  uint k = group_share(count).x;
#endif
  while (k < end) {
    if (!sets && k + 7 * stride < end) {
      // Eight loads at a time keep the memory busy.
      item v[8];
      UNROLL for (uint n = 0; n < 8; ++n) v[n] = in[k + n * stride];
      one.value = combine(combine(combine(v[0], v[1]), combine(v[2], v[3])),
                          combine(combine(v[4], v[5]), combine(v[6], v[7])));
      one.filled = 1;
      k += 8 * stride;
    } else {
      one.value = in[k];
      one.filled = !sets || is_among(sets[k], mask);
      k += stride;
    }
    run = merge(run, one);
    if (++length % 256 == 0) {
      all = merge(all, run);
      run.filled = 0;
    }
  }
  all = merge(all, run);
  REDUCE_GROUP(all, room, merge);
  if (get_local_id(0) == 0) partials[get_group_id(0)] = all;
}

// One group. The null value takes part once.
KERNEL reduce_partials(__global const partial* partials, uint count, __global const item* null,
                       __global uchar* out, uint offset) {
  __local partial room[GROUP];
  partial all;
  all.value = *null;
  all.filled = get_local_id(0) == 0;
  FOR_ITEMS (k, 0, count) all = merge(all, partials[k]);
  REDUCE_GROUP(all, room, merge);
  if (get_local_id(0) == 0) *(__global item*)(out + offset) = all.value;
}
