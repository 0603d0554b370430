// Finds the particles that are to bear others, and tells them of those.

// Matches Parent in src/launch/parents.hpp.
typedef struct {
  ulong id;
  uint slot;
  float wish;
  uint set, child;
} Parent;

// In no fixed order. `found` counts those for which there is no room too.
KERNEL find_parents(__global const real* wishes, __global const ulong* ids, __global const ushort* sets,
                    SET_MASK mask, uint count, uint room, __global Parent* parents, __global uint* found) {
  FOR_ITEMS (i, 0, count) {
    if (wishes[i] == 0 || !is_among(sets[i], mask)) continue;
    const uint k = atomic_inc(found);
    const Parent parent = {ids[i], i, wishes[i], sets[i], 0};
    if (k < room) parents[k] = parent;
  }
}

KERNEL tell(__global ulong* field, __global const ulong* ids, __global const uint* parents, uint count,
            uint first) {
  FOR_ITEMS (k, 0, count) field[parents[k]] = ids[first + k] + 1;
}
