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
KERNEL reduce_items(__global const item* in, uint count, __global const uchar* sets, ulong mask,
                    __global partial* partials) {
  __local partial room[GROUP];
  // Short runs are merged into the long one, which keeps the rounding error of a long sum small.
  partial all, run;
  all.filled = run.filled = 0;
  uint length = 0;
  FOR_ITEMS (k, 0, count) {
    if (sets && !(sets[k] < 64 && (mask >> sets[k] & 1))) continue;
    partial one;
    one.value = in[k];
    one.filled = 1;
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
