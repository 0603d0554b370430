// Lists slots by their sets. A sort of the keys comes between the two kernels. Follows grid.cl.

// A particle that has been removed sorts behind all others.
KERNEL keys_of_sets(__global const ushort* sets, uint first, uint count, uint set_count,
                    __global uint* keys) {
  FOR_ITEMS (k, 0, count) keys[k] = min((uint)sets[first + k], set_count);
}

KERNEL find_sets(__global const uint* sorted_keys, uint count, uint set_count, __global uint* starts) {
  FOR_ITEMS (set, 0, set_count + 1) starts[set] = find_range(sorted_keys, 0, count, set, set).x;
}
