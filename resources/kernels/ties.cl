// Passes values between a solid's particles and its nodes. See src/tools/ties.hpp.

#define NO_SLOT 0xffffffffu

// Notes the slot of each particle whose id is among `members` from the `first` on.
KERNEL find_slots(__global const ulong* ids, uint count, ulong first, uint members, __global uint* slots) {
  FOR_ITEMS (i, 0, count) {
    if (ids[i] - first < members) slots[ids[i] - first] = i;
  }
}

#define BUFFERS(k) __global const real *from##k, __global const real *base##k, __global real *to##k
#define MULTIPLY(k)                                                                           \
  for (uint w = 0; w < widths.s##k; ++w) {                                                    \
    const size_t place = (size_t)slot * widths.s##k + w;                                      \
    real sum = base##k ? base##k[place] : 0;                                                  \
    for (uint entry = starts[row]; entry < starts[row + 1]; ++entry) {                        \
      const uint other = column_slots[columns[entry]];                                        \
      if (other != NO_SLOT) sum += weights[entry] * from##k[(size_t)other * widths.s##k + w]; \
    }                                                                                         \
    to##k[place] = sum;                                                                       \
  }

// to = base + weights * from, for four fields with so many numbers each. Rows and columns are in the order of
// ids, so sums repeat.
KERNEL multiply(uint rows, __global const uint* starts, __global const uint* columns,
                __global const real* weights, __global const uint* row_slots,
                __global const uint* column_slots, BUFFERS(0), BUFFERS(1), BUFFERS(2), BUFFERS(3),
                uint4 widths) {
  FOR_ITEMS (row, 0, rows) {
    const uint slot = row_slots[row];
    if (slot == NO_SLOT) continue;
    MULTIPLY(0) MULTIPLY(1) MULTIPLY(2) MULTIPLY(3)
  }
}
