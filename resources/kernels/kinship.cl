// Ties the particles of a finer level, the children, to their parents on the coarser. Follows formulas.cl.
//
// Slots are kept as 1 more than they are, so that 0 is none. `table` has the first child of each parent, and
// behind those a hash table of the parents by their ids. `ties` has each child's parent, and its next
// sibling. For a transfer, the host defines its FIELDS, and the statements BEFORE, for EACH child, and AFTER.

#define TRANSFER_PARAMETERS                                                                               \
  __global const uint *table, __global const uint2 *ties, uint count, __global const position *parents_r, \
      __global const position *children_r, int4 period, real unit FIELDS

static inline vec way_to(position to, position from, int4 period, real unit) {
  vec way;
  way.x = separation(to.x, from.x, period.x);
  way.y = separation(to.y, from.y, period.y);
#if DIMS == 3
  way.z = separation(to.z, from.z, period.z);
#endif
  return unit * way;
}

#if defined(HAND_DOWN)

KERNEL hand_down(TRANSFER_PARAMETERS) {
  FOR_ITEMS (child, 0, count) {
    const bool is_orphan = ties[child].x == 0;
    const uint parent = is_orphan ? 0 : ties[child].x - 1;
    const vec way = way_to(parents_r[parent], children_r[child], period, unit);
    BEFORE
    EACH
  }
}

#elif defined(COLLECT)

// Running means keep their digits, and equal values give just that value.
KERNEL collect(TRANSFER_PARAMETERS) {
  FOR_ITEMS (parent, 0, count) {
    real mass = 0;
    BEFORE
    for (uint next = table[parent]; next != 0; next = ties[next - 1].y) {
      const uint child = next - 1;
      const vec way = way_to(parents_r[parent], children_r[child], period, unit);
      mass += m[child];
      const real part = mass > 0 ? m[child] / mass : 0;
      EACH
    }
    AFTER
  }
}

#else

// Fibonacci hashing.
static inline uint first_place(ulong id, uint places) {
  return (uint)(id * 0x9e3779b97f4a7c15ul >> 32) & (places - 1);
}

KERNEL enter_parents(__global uint* table, uint parents, uint places, __global const ulong* ids) {
  FOR_ITEMS (parent, 0, parents) {
    uint place = first_place(ids[parent], places);
    while (atomic_cmpxchg(table + parents + place, 0, parent + 1) != 0) place = (place + 1) & (places - 1);
  }
}

KERNEL find_parents(__global uint* table, uint parents, uint places, __global const ulong* ids,
                    __global const ulong* links, uint children, __global uint2* ties) {
  FOR_ITEMS (child, 0, children) {
    const ulong id = links[child] - 1;
    uint place = first_place(id, places), found;
    while ((found = table[parents + place]) != 0 && ids[found - 1] != id) place = (place + 1) & (places - 1);
    ties[child] = (uint2)(found, found == 0 ? 0 : atomic_xchg(table + found - 1, child + 1));
  }
}

// By slot, so that sums repeat.
KERNEL sort_chains(__global uint* table, uint parents, __global uint2* ties) {
  FOR_ITEMS (parent, 0, parents) {
    uint first = 0;
    for (uint child = table[parent], rest; child != 0; child = rest) {
      rest = ties[child - 1].y;
      uint before = 0, after = first;
      for (; after != 0 && after < child; after = ties[after - 1].y) before = after;
      ties[child - 1].y = after;
      if (before == 0) first = child;
      if (before != 0) ties[before - 1].y = child;
    }
    table[parent] = first;
  }
}

#endif
