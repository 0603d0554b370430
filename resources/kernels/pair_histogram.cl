// Counts pairs into bins, and sums their weights. Follows formulas.cl and the macros of PairFormulas.
// The host defines BINS, WINDOW, ONE_SET, WEIGHTED, and COPIES: how many tallies a group keeps in local
// memory, so that its work-items seldom meet on a word. With 0 they go straight to global memory.
//
// All sums are of integers, so no order or batching changes them. A first pass counts, and finds the
// largest weight in each bin. That sets the bin's scale for a second, which sums in fixed point.

// Matches PairCounter::Tally. Wide numbers have their lowest word first.
typedef struct {
  uint count[2];
  uint largest;  // the bits of a float
  float scale;
  uint sum[3];
} Tally;

static inline void add_wide(__global uint* words, int length, long value) {
  for (int k = 0; k < length && value != 0; ++k) {
    const uint part = (uint)value;
    value = (value >> 32) + (atomic_add(&words[k], part) + part < part);
  }
}

#if GROUP > 1
#define LOCAL_ADD(word, value) atomic_add(word, value)
#define LOCAL_MAX(word, value) RAISE(word, value)
#else
#define LOCAL_ADD(word, value) ((*(word) += (value)) - (value))
#define LOCAL_MAX(word, value) (*(word) = max(*(word), value))
#endif

#define MORE_PARAMETERS                                                                    \
  CELL_PARAMETERS, __global const uint *restrict order, uint first, uint end, uint window, \
      __global Tally *tallies, __global uint *most_candidates

// Does `tally` for the pairs of the binned particles [first, end). Of each particle's candidates it takes
// WINDOW from `window` on. In one set a pair falls to its earlier particle; on a GPU the loops of a warp
// start together, so that it loads each neighbour once.
#define FOR_PAIRS(tally)                                                                  \
  FOR_ITEMS (own, first, end) {                                                           \
    const uint i = order[own];                                                            \
    const int3 here = spatial(listed[i]);                                                 \
    const uint earliest = !ONE_SET ? 0 : GROUP > 1 ? own & ~31u : own + 1;                \
    LOAD_PARTICLE;                                                                        \
    uint seen = 0;                                                                        \
    FOR_COLUMNS (search, &grid, here, here) {                                             \
      const uint2 slots = slots_in_column(&grid, &search, !ONE_SET, column_starts, bins); \
      const uint begin = max(slots.x, earliest), length = sub_sat(slots.y, begin);        \
      const uint beyond = begin + min(length, sub_sat(window + WINDOW, seen));            \
      UNROLL_BY_4                                                                         \
      for (uint k = begin + min(length, sub_sat(window, seen)); k < beyond; ++k) {        \
        uint bin = 0;                                                                     \
        float weight;                                                                     \
        MEASURE_PAIR;                                                                     \
        if (ONE_SET && GROUP > 1 && k <= own) continue;                                   \
        tally;                                                                            \
      }                                                                                   \
      seen += length;                                                                     \
    }                                                                                     \
    if (seen > WINDOW && window == 0) atomic_max(most_candidates, seen);                  \
  }

#ifdef NVIDIA
#define UNROLL_BY_4 _Pragma("unroll 4")
#else
#define UNROLL_BY_4
#endif

#define FOR_BINS(bin) for (uint bin = get_local_id(0); bin < BINS; bin += GROUP)
#define OWN_COPY(bin) ((bin)*COPIES + get_local_id(0) % COPIES)

// clang-format off
OPEN_KERNEL(pack_neighbours)
  FOR_ITEMS (k, first, end) {
    const uint j = order[k];
    PACK_NEIGHBOUR;
  }
}

#if COPIES > 0
OPEN_KERNEL(count_pairs)
  __local uint counts[BINS * COPIES], largest[BINS];
  for (uint k = get_local_id(0); k < BINS * COPIES; k += GROUP) counts[k] = 0;
  FOR_BINS(bin) largest[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_PAIRS({
    LOCAL_ADD(&counts[OWN_COPY(bin)], 1);
    if (WEIGHTED) LOCAL_MAX(&largest[bin], as_uint(fabs(weight)));
  })
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_BINS(bin) {
    uint count = 0;
    for (uint copy = 0; copy < COPIES; ++copy) count += counts[bin * COPIES + copy];
    add_wide(tallies[bin].count, 2, count);
    if (largest[bin] > 0) atomic_max(&tallies[bin].largest, largest[bin]);
  }
}

OPEN_KERNEL(sum_weights)
  __local uint low[BINS * COPIES], high[BINS * COPIES];
  __local float scales[BINS];
  for (uint k = get_local_id(0); k < BINS * COPIES; k += GROUP) low[k] = high[k] = 0;
  FOR_BINS(bin) scales[bin] = tallies[bin].scale;
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_PAIRS({
    const long fixed = (long)(weight * scales[bin]);
    const uint part = (uint)fixed;
    const uint carry = LOCAL_ADD(&low[OWN_COPY(bin)], part) + part < part;
    LOCAL_ADD(&high[OWN_COPY(bin)], (uint)(fixed >> 32) + carry);
  })
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_BINS(bin) {
    long sum = 0;
    for (uint k = bin * COPIES; k < (bin + 1) * COPIES; ++k) sum += upsample((int)high[k], low[k]);
    add_wide(tallies[bin].sum, 3, sum);
  }
}
#else
OPEN_KERNEL(count_pairs)
  FOR_PAIRS({
    add_wide(tallies[bin].count, 2, 1);
    if (WEIGHTED) atomic_max(&tallies[bin].largest, as_uint(fabs(weight)));
  })
}

OPEN_KERNEL(sum_weights)
  FOR_PAIRS(add_wide(tallies[bin].sum, 3, (long)(weight * tallies[bin].scale)))
}
#endif
