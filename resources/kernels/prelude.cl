// Stands before every program. The host defines GROUP, the work-items in a group: 1 where each
// work-item runs a long loop on a CPU core.

#ifdef HAS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// The case's types, where a program is compiled for a case.
#if DOUBLE
#define REAL(count) double##count
#define FIXED(count) long##count
#define TO_REAL(count) convert_double##count
#else
#define REAL(count) float##count
#define FIXED(count) int##count
#define TO_REAL(count) convert_float##count
#endif
#if DIMS == 2
typedef REAL(2) vec;
typedef FIXED(2) position;
#elif DIMS == 3
typedef REAL(3) vec;
typedef FIXED(3) position;
#endif
#ifdef DIMS
typedef REAL() real;
typedef FIXED() fixed;
typedef struct {
  vec row[DIMS];
} mat;
#endif

#define KERNEL_OF(group) __kernel __attribute__((reqd_work_group_size(group, 1, 1))) void
#define KERNEL KERNEL_OF(GROUP)

// A buffer among the many of a kernel, which may come as an address. OPEN_BUFFER makes it a pointer.
#ifdef BY_ADDRESS
#define ADDRESSABLE(type, name) ulong name##_at
#define OPEN_BUFFER(type, name) __global type* const name = (__global type*)name##_at
#else
#define ADDRESSABLE(type, name) __global type* restrict name
#define OPEN_BUFFER(type, name)
#endif

// Whether a particle's set is in a SetMask, given as its bitmap. One that has been removed is in none.
#define SET_MASK __global const uchar*
static inline bool is_among(ushort set, SET_MASK mask) { return mask[set / 8] >> set % 8 & 1; }

// The part of [0, count) that falls to this group when each takes one stretch.
static inline uint2 group_share(uint count) {
  const ulong each = ((ulong)count + get_num_groups(0) - 1) / get_num_groups(0);
  const ulong first = each * get_group_id(0);
  return (uint2)((uint)min(first, (ulong)count), (uint)min(first + each, (ulong)count));
}

// Shares [begin, end) out over all work-items: interleaved on a GPU, in stretches on a CPU.
#if GROUP > 1
#define FOR_ITEMS(i, begin, end) for (uint i = (begin) + get_global_id(0); i < (end); i += get_global_size(0))
#else
#define FOR_ITEMS(i, begin, end)                                                                           \
  for (uint i = (begin) + group_share((end) - (begin)).x, stop = (begin) + group_share((end) - (begin)).y; \
       i < stop; ++i)
#endif

// Leaves in work-item 0 the combination of every work-item's `value`, always in the same order.
// `room` is a __local array of GROUP values.
#if GROUP > 1
#define REDUCE_FIRST(size, value, room, combine)            \
  for (uint step = size / 2; step > 0; step /= 2) {         \
    const uint me = get_local_id(0);                        \
    if (me >= step && me < 2 * step) room[me] = value;      \
    barrier(CLK_LOCAL_MEM_FENCE);                           \
    if (me < step) value = combine(value, room[me + step]); \
  }                                                         \
  barrier(CLK_LOCAL_MEM_FENCE)
#else
#define REDUCE_FIRST(size, value, room, combine)
#endif
#define REDUCE_GROUP(value, room, combine) REDUCE_FIRST(GROUP, value, room, combine)
#define PLUS(a, b) ((a) + (b))

// atomic_max. Looking first saves most of them, but is a race that OpenCL does not define.
#ifdef NVIDIA
#define RAISE(place, value) \
  if ((value) > *(place)) atomic_max(place, value)
#else
#define RAISE(place, value) atomic_max(place, value)
#endif

// Before a short loop over an array that should stay in registers. Unrolled barriers cost PoCL minutes.
#ifdef NVIDIA
#define UNROLL _Pragma("unroll")
#define UNROLL_TWICE _Pragma("unroll 2")
#else
#define UNROLL
#define UNROLL_TWICE
#endif

// For a function with a barrier in it. PoCL 3 crashes on one that is left as a call.
#define INLINE static inline __attribute__((always_inline))

// A warp is the WARP_ITEMS work-items that the device runs in step. On NVIDIA's cards they can talk without
// the rest of the group. Where warps go their own ways, a group has WARP_GROUP work-items: on other devices,
// one warp.
#ifdef NVIDIA
#define WARP_BARRIER() asm volatile("bar.warp.sync 0xffffffff;" ::: "memory")
#define WARP_GLOBAL_BARRIER WARP_BARRIER
#else
#define WARP_BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define WARP_GLOBAL_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif
