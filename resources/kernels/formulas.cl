// What the kernels that are generated from formulas are built on. Follows grid.cl. The host defines
// LANES, and WILD_SLOT, the offset of Status::wild_slot.

// Sums over all particles are kept in double where the device has it.
#ifdef HAS_DOUBLE
typedef double total;
#else
typedef float total;
#endif

// A launch with `place` set to this does nothing but make the driver finish compiling.
#define REHEARSAL UINT_MAX

#define COMMON_PARAMETERS                                                              \
  __global uchar *restrict scalars, float t, float time_left, long iter, uint4 starts, \
      __global total *restrict partials, uint place
#define LIST_PARAMETERS                                                                                    \
  __global const uint *restrict cluster_starts, uint4 family_clusters,                                     \
      __global const uint *restrict lengths, __global const uint *restrict lists, uint stride, uint first, \
      uint end
#define CELL_PARAMETERS \
  Grid grid, __global const ulong *keys, __global const uint *column_starts, __global const position *listed

#if GROUP > 1
#define MUL_ADD(a, b, c) fma(a, b, c)
#define LESSER(a, b) min(a, b)
#define GREATER(a, b) max(a, b)
#else
#define MUL_ADD(a, b, c) ((a) * (b) + (c))
#define LESSER(a, b) ((b) < (a) ? (b) : (a))
#define GREATER(a, b) ((b) > (a) ? (b) : (a))
#endif
#define TOTAL_LESSER(a, b) fmin(a, b)
#define TOTAL_GREATER(a, b) fmax(a, b)

// The remainder has the sign of the divisor.
#define REAL_MODULO(a, b) ((a) - (b)*floor((a) / (b)))
#define DIVISOR(b) ((b) == 0 ? (b) + 1 : (b))
#define WHOLE_MODULO(a, b) (((a) % DIVISOR(b) + DIVISOR(b)) % DIVISOR(b))

#ifdef NVIDIA
// native_recip and native_sqrt add a test for subnormal numbers, which these leave out.
static inline float fast_reciprocal(float x) {
  float y;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(x));
  return y;
}
static inline float fast_root(float x) {
  float y;
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(x));
  return y;
}
#else
static inline float fast_reciprocal(float x) { return native_recip(x); }
static inline float fast_root(float x) { return native_sqrt(x); }
#endif

#if LANES == 16
typedef float16 lanes;
typedef int16 whole_lanes;
#else
typedef float8 lanes;
typedef int8 whole_lanes;
#endif
static inline lanes fast_reciprocal_lanes(lanes x) { return 1.0f / x; }
static inline lanes fast_root_lanes(lanes x) { return sqrt(x); }

static inline whole_lanes nearest_lanes(whole_lanes apart, int period) {
  return apart - ((apart > period / 2) & period) + ((apart < -period / 2) & period);
}

// A move that is no number, leaves the frame or is longer than the period is not made, and is reported.
static inline int shift(int x, float quanta, int start, int period, uint slot, __global uchar* scalars) {
  if (fabs(quanta) < (period == 0 ? 2e9f : period)) {
    const long moved = x + (long)(quanta + (quanta < 0 ? -0.5f : 0.5f));
    if (period == 0) return (int)clamp(moved, (long)-INT_MAX, (long)INT_MAX);
    return (int)(moved < start ? moved + period : moved >= start + period ? moved - period : moved);
  }
  atomic_max((__global uint*)(scalars + WILD_SLOT), ~slot);
  return x;
}
