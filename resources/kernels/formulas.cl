// What the kernels that are generated from formulas are built on. Follows list_format.cl. The host defines
// LANES, and NON_FINITE_SLOT and GROUPS_DONE, the offsets of those members of Status.

// Sums over all particles are kept in double where the device has it.
#ifdef HAS_DOUBLE
typedef double total;
#else
typedef float total;
#endif

// Out of any range, and its square is still a number.
#define FAR_AWAY 1e18f

// A launch with `place` set to this does nothing but make the driver finish compiling.
#define REHEARSAL UINT_MAX

// `everywhere` counts the particles of all ranks, and those of fluid among them.
#define COMMON_PARAMETERS                                                      \
  __global uchar *restrict scalars, long iter, long2 everywhere, uint4 starts, \
      __global total *restrict partials, uint place, real t, real time_left
#define LIST_PARAMETERS                                                                              \
  __global const uint *restrict cluster_starts, uint4 family_clusters,                               \
      __global const ListHeader *restrict headers, __global const ulong *restrict lists, uint first, \
      uint end
// A warp with no neighbours meets no barrier, so OpenCL forbids it to read the fields that it is about to
// store. It never uses what it reads. NVIDIA's cards do not mind, and are 2 % faster without the test.
#ifdef NVIDIA
#define MAY_READ_AHEAD(has_neighbours) 1
#else
#define MAY_READ_AHEAD(has_neighbours) (has_neighbours)
#endif
// With GHOSTS a sweep is launched twice: for the clusters that have none in their lists, and then for the
// rest.
#define BORDER_PARAMETERS __global const uchar *restrict at_border, uint border
static inline bool is_their_turn(uint from, uint to, BORDER_PARAMETERS) {
  uint any = 0;
  for (uint cluster = from; cluster < to; ++cluster) any |= at_border[cluster];
  return any == border;
}
#define LOAD_ROUNDS(part, rounds, count) UNROLL for (uint k = 0; k < count; ++k) rounds[k] = *part.rounds++
#define CELL_PARAMETERS \
  Grid grid, __global const uint *bins, __global const uint *column_starts, __global const position *listed

#if GROUP > 1
#define MUL_ADD(a, b, c) fma(a, b, c)
#define LESSER(a, b) min(a, b)
#define GREATER(a, b) max(a, b)
#else
#define MUL_ADD(a, b, c) ((a) * (b) + (c))
#define LESSER(a, b) ((b) < (a) ? (b) : (a))
#define GREATER(a, b) ((b) > (a) ? (b) : (a))
#endif

// A term of a sum over neighbours. NVIDIA's compiler would spend a branch or a copy on the condition.
#if defined(NVIDIA) && !DOUBLE
#define ONLY_IF(instruction, counts, sum, a, b)                     \
  asm("{ .reg .pred p; setp.ne.u32 p, %3, 0; @p " instruction "; }" \
      : "+f"(sum)                                                   \
      : "f"(a), "f"(b), "r"((int)(counts)))
#define ADD_PRODUCT_IF(counts, sum, a, b) ONLY_IF("fma.rn.f32 %0, %1, %2, %0", counts, sum, a, b)
#define ADD_IF(counts, sum, a) ONLY_IF("add.rn.f32 %0, %0, %1", counts, sum, a, a)
#define LESSER_IF(counts, sum, a) ONLY_IF("min.f32 %0, %0, %1", counts, sum, a, a)
#define GREATER_IF(counts, sum, a) ONLY_IF("max.f32 %0, %0, %1", counts, sum, a, a)
#else
#define ADD_PRODUCT_IF(counts, sum, a, b) sum = (counts) ? MUL_ADD(a, b, sum) : sum
#define ADD_IF(counts, sum, a) sum = (counts) ? sum + (a) : sum
#define LESSER_IF(counts, sum, a) sum = (counts) ? LESSER(sum, a) : sum
#define GREATER_IF(counts, sum, a) sum = (counts) ? GREATER(sum, a) : sum
#endif
// max(x, 0) for an x that is at most 1. A GPU clamps the result of any operation to that range for nothing.
#if GROUP > 1 && !DOUBLE
#define POSITIVE_PART_OF_FRACTION(x) clamp(x, 0.0f, 1.0f)
#else
#define POSITIVE_PART_OF_FRACTION(x) GREATER(x, (real)0)
#endif

#define TOTAL_LESSER(a, b) fmin(a, b)
#define TOTAL_GREATER(a, b) fmax(a, b)

// False only if this holds for no work-item of the warp. Other devices than NVIDIA's have no cheap way to
// ask.
#if defined(NVIDIA) && GROUP > 1
static inline bool any_in_warp(uint holds) {
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %0, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
               : "+r"(holds));
  return holds != 0;
}
#define MAYBE_IN_WARP(holds) any_in_warp(holds)
#else
#define MAYBE_IN_WARP(holds) true
#endif

// Leaves in work-item 0 the combination of each of the `count` totals in `all`, in a group of any size. Each
// has one of the `ways`: 0 for a sum, -1 for a minimum and 1 for a maximum.
#define BY_WAY(a, b) (ways[k] == 0 ? (a) + (b) : ways[k] < 0 ? fmin(a, b) : fmax(a, b))
#if defined(NVIDIA) && defined(HAS_DOUBLE) && GROUP > 1
static inline uint word_across(uint word, uint distance) {
  asm volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(word) : "r"(distance));
  return word;
}
static inline total total_across(total value, uint distance) {
  return as_double(
      (uint2)(word_across(as_uint2(value).x, distance), word_across(as_uint2(value).y, distance)));
}
#define TOTALS_ROOM(count) ((count)*GROUP / WARP_ITEMS)
// Most warps add nothing to the sums of a body or a probe.
#define REDUCE_TOTALS(size, count, all, room)                                                       \
  UNROLL for (int k = 0; k < count; ++k) {                                                          \
    if (ways[k] != 0 || any_in_warp(all[k] != 0)) {                                                 \
      UNROLL for (uint step = WARP_ITEMS / 2; step > 0; step /= 2) all[k] =                         \
          BY_WAY(all[k], total_across(all[k], step));                                               \
    }                                                                                               \
    if (get_local_id(0) % WARP_ITEMS == 0) room[get_local_id(0) / WARP_ITEMS * count + k] = all[k]; \
  }                                                                                                 \
  barrier(CLK_LOCAL_MEM_FENCE);                                                                     \
  for (uint warp = 1; get_local_id(0) == 0 && warp < size / WARP_ITEMS; ++warp) {                   \
    UNROLL for (int k = 0; k < count; ++k) all[k] = BY_WAY(all[k], room[warp * count + k]);         \
  }
#else
#define TOTALS_ROOM(count) GROUP
// In one loop, since PoCL's time to compile grows far faster than the number of barriers.
#define REDUCE_TOTALS(size, count, all, room) \
  for (int k = 0; k < count; ++k) {           \
    total one = all[k];                       \
    REDUCE_FIRST(size, one, room, BY_WAY);    \
    all[k] = one;                             \
  }
#endif

// Whether all other groups of this launch have saved their totals. OpenCL 1.2 does not promise that this
// group can then read them, so the host asks only on devices that do.
#ifdef NVIDIA
#define DEVICE_FENCE() asm volatile("membar.gl;" ::: "memory")
#else
#define DEVICE_FENCE() mem_fence(CLK_GLOBAL_MEM_FENCE)
#endif
INLINE bool is_last_group(__global uchar* scalars, bool closes, __local uint* verdict) {
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    volatile __global uint* const done = (volatile __global uint*)(scalars + GROUPS_DONE);
    DEVICE_FENCE();
    *verdict = closes && atomic_inc(done) == get_num_groups(0) - 1;
    if (*verdict) *done = 0;
    DEVICE_FENCE();
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return *verdict;
}

// The remainder has the sign of the divisor.
#define REAL_MODULO(a, b) ((a) - (b)*floor((a) / (b)))
#define DIVISOR(b) ((b) == 0 ? (b) + 1 : (b))
#define WHOLE_MODULO(a, b) (((a) % DIVISOR(b) + DIVISOR(b)) % DIVISOR(b))

#if DOUBLE
static inline real fast_reciprocal(real x) { return 1 / x; }
static inline real fast_root(real x) { return sqrt(x); }
#elif defined(NVIDIA)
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

// The slots that a CPU's sweep decodes at once.
#define BATCH 512u

#if LANES == 16
typedef REAL(16) reals;
typedef FIXED(16) fixeds;
#define LANE_NUMBERS (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#else
typedef REAL(8) reals;
typedef FIXED(8) fixeds;
#define LANE_NUMBERS (int8)(0, 1, 2, 3, 4, 5, 6, 7)
#endif
#if LANES == 16 && !DOUBLE && defined(__AVX512F__)
// An estimate and one step of Newton's method, which leaves the divider to the roots. For 0 and infinity the
// error is no number, and the estimate stands.
static inline reals fast_reciprocal_lanes(reals x) {
  const reals estimate = __builtin_ia32_rcp14ps512_mask(x, x, 0xffff), error = 1 - x * estimate;
  return estimate + estimate * (error < 1 ? error : 1);
}
#else
static inline reals fast_reciprocal_lanes(reals x) { return 1 / x; }
#endif
static inline reals fast_root_lanes(reals x) { return sqrt(x); }

// Spline::at, or one of its derivatives. `x` has the `count` places, and then the values and the slopes
// there.
static inline real look_up(real at, __global const real* x, uint count, int order) {
  __global const real *const y = x + count, *const slopes = y + count;
  if (at < x[0] || at >= x[count - 1]) return order > 0 ? 0 : y[at < x[0] ? 0 : count - 1];
  uint k = 0;
  for (uint end = count - 1; end - k > 1;) {
    const uint middle = (k + end) / 2;
    k = x[middle] <= at ? middle : k;
    end = x[middle] <= at ? end : middle;
  }
  const real s = at - x[k], gap = x[k + 1] - x[k], secant = (y[k + 1] - y[k]) / gap;
  const real square = (3 * secant - 2 * slopes[k] - slopes[k + 1]) / gap;
  const real cube = (slopes[k] + slopes[k + 1] - 2 * secant) / gap / gap;
  return order == 0   ? y[k] + s * (slopes[k] + s * (square + s * cube))
         : order == 1 ? slopes[k] + s * (2 * square + 3 * s * cube)
         : order == 2 ? 2 * square + 6 * s * cube
                      : 6 * cube;
}
static inline reals look_up_lanes(reals at, __global const real* x, uint count, int order) {
  union {
    reals all;
    real each[LANES];
  } lanes = {at};
  for (int lane = 0; lane < LANES; ++lane) lanes.each[lane] = look_up(lanes.each[lane], x, count, order);
  return lanes.all;
}

// NodeGrid::at.
static inline real interpolate(real x, real y, real z, float per_metre, __global const float* values,
                               uint along_x, uint along_y, uint along_z) {
  const uint3 last = (uint3)(along_x, along_y, along_z) - 1;
  const float3 place =
      fmin(fmax((float3)(x, y, z) * per_metre + convert_float3(last) / 2, 0), convert_float3(last));
  const uint3 below = convert_uint3(place);
  const float3 part = place - convert_float3(below);
  float sum = 0;
  for (uint corner = 0; corner < 1 << DIMS; ++corner) {
    const uint3 upper = (uint3)(corner, corner >> 1, corner >> 2) & 1, node = min(below + upper, last);
    const float3 weights = mix(1 - part, part, convert_float3(upper));
    sum += weights.x * weights.y * weights.z * values[(node.z * along_y + node.y) * along_x + node.x];
  }
  return sum;
}
static inline reals interpolate_lanes(reals x, reals y, reals z, float per_metre,
                                      __global const float* values, uint along_x, uint along_y,
                                      uint along_z) {
  union {
    reals all;
    real each[LANES];
  } xs = {x}, ys = {y}, zs = {z};
  for (int lane = 0; lane < LANES; ++lane) {
    xs.each[lane] = interpolate(xs.each[lane], ys.each[lane], zs.each[lane], per_metre, values, along_x,
                                along_y, along_z);
  }
  return xs.all;
}

// One stored coordinate less another's nearest image. Periods are given in whole quanta.
#define STORED(quanta) ((fixed)(quanta) * ((fixed)1 << FRACTION_BITS))
static inline fixed separation(fixed a, fixed b, int period) {
  const fixed apart = a - b, length = STORED(period);
  return apart > length / 2 ? apart - length : apart < -length / 2 ? apart + length : apart;
}
static inline fixeds separation_lanes(fixeds a, fixeds b, int period) {
  const fixeds apart = a - b;
  const fixed length = STORED(period);
  return apart - ((apart > length / 2) & length) + ((apart < -length / 2) & length);
}

// The first to be reported stays, as the others have most likely caught it from that one.
static inline void report_non_finite(uint slot, uint field, __global uchar* scalars) {
  __global uint* const report = (__global uint*)(scalars + NON_FINITE_SLOT);
  if (atomic_cmpxchg(report, 0, ~slot) == 0) report[1] = field;
}
#define MAX_SPEED 1e12f

// A move that is no number, longer than the frame or longer than the period is not made, and is reported.
static inline fixed shift(fixed x, real units, int start, int period, uint slot, __global uchar* scalars) {
  if (fabs(units) < STORED(period == 0 ? 2000000000 : period)) {
    const long step = (long)(units + (units < 0 ? -0.5f : 0.5f)), most = STORED(INT_MAX);
    if (period == 0) return step > 0 ? min((long)x, most - step) + step : max((long)x, -most - step) + step;
    const long past = x - STORED(start), length = STORED(period);
    return x + (step < -past ? step + length : step >= length - past ? step - length : step);
  }
  report_non_finite(slot, 0, scalars);
  return x;
}
