// Keeps, of a list of slots, those of some sets. A scan of the marks comes between the two kernels.

KERNEL mark_members(__global const uint* slots, uint count, __global const ushort* sets, SET_MASK mask,
                    __global uint* marks) {
  FOR_ITEMS (k, 0, count) marks[k] = is_among(sets[slots[k]], mask);
}

KERNEL keep_marked(__global const uint* slots, uint count, __global const uint* places, __global uint* kept) {
  FOR_ITEMS (k, 0, count) {
    if (places[k + 1] != places[k]) kept[places[k]] = slots[k];
  }
}
