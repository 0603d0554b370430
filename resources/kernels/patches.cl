// Bounds how far particles have closed in, patch by patch. Follows grid.cl. See neighbours/patches.hpp.

// Matches SkinPatches::Lattice. Positions are grid offsets, and the outermost patches take all that is
// beyond.
typedef struct {
  uint first[3], side[3], count[3];
  // The reach of a list with no skin, and the whole skin.
  float least_reach, skin;
} SkinPatches;

// A patch's skin is so many parts in this of the whole.
#define WHOLE_SKIN 255

static inline uint patch_of(const SkinPatches* patches, const Grid* grid, int3 p) {
  const uint3 first = (uint3)(patches->first[0], patches->first[1], patches->first[2]);
  const uint3 side = (uint3)(patches->side[0], patches->side[1], patches->side[2]);
  const uint3 count = (uint3)(patches->count[0], patches->count[1], patches->count[2]);
  const uint3 at = min(sub_sat(grid_offset(grid, p), first) / side, count - 1);
  return (at.z * count.y + at.y) * count.x + at.x;
}

// How far the list of the cluster [head, end) has to reach. The whole reach is a convex function of the skin,
// so the line between its ends is never short of it.
static inline float reach_of(const SkinPatches* patches, __global const uchar* shares, const Grid* grid,
                             __global const position* r, uint head, uint end) {
  if (!shares) return grid->reach;
  uint share = 0;
  for (uint i = head; i < end; ++i) share = max(share, (uint)shares[patch_of(patches, grid, spatial(r[i]))]);
  return grid->reach - (grid->reach - patches->least_reach) * (WHOLE_SKIN - share) / WHOLE_SKIN;
}

// A box of moves is the largest along each axis, and then the largest against each. They are biased, so that
// zeros make an empty one.
#define BIAS 0x80000000u
static inline uint8 box_round(int3 move) {
  return (uint8)(as_uint3(move) ^ BIAS, 0, as_uint3(-move) ^ BIAS, 0);
}

static inline void widen_box(__global uint8* boxes, uint patch, uint8 box) {
  if (box.s0 == 0) return;
    // As in RAISE, only NVIDIA's cards look first.
#ifdef NVIDIA
  const uint8 seen = boxes[patch];
#else
  const uint8 seen = 0;
#endif
  __global uint* const words = (__global uint*)(boxes + patch);
  if (box.s0 > seen.s0) atomic_max(words, box.s0);
  if (box.s1 > seen.s1) atomic_max(words + 1, box.s1);
  if (box.s4 > seen.s4) atomic_max(words + 4, box.s4);
  if (box.s5 > seen.s5) atomic_max(words + 5, box.s5);
  if (DIMS == 2) return;
  if (box.s2 > seen.s2) atomic_max(words + 2, box.s2);
  if (box.s6 > seen.s6) atomic_max(words + 6, box.s6);
}

// The patch so many along an axis from another. Past an end that is the nearest, or the one across a period.
static inline uint beside(uint at, int step, uint count, int period) {
  const int next = (int)at + step, last = count - 1;
  return next < 0 ? (period != 0 ? last : 0) : next > last ? (period != 0 ? 0 : last) : next;
}

// The most by which a move in this patch differs from one in it or next to it.
static inline float closing_round(const SkinPatches* patches, const Grid* grid, __global const uint8* boxes,
                                  uint patch) {
  const uint8 own = boxes[patch];
  if (own.s0 == 0) return 0;
  const uint along_x = patches->count[0], along_y = patches->count[1];
  const uint x = patch % along_x, y = patch / along_x % along_y, z = patch / along_x / along_y;
  float most = 0;
#pragma unroll 9
  for (int k = 0; k < (DIMS == 2 ? 9 : 27); ++k) {
    const uint row = beside(z, k / 9 - 1, patches->count[2], grid->period[2]) * along_y +
                     beside(y, k / 3 % 3 - 1, along_y, grid->period[1]);
    const uint8 other = boxes[row * along_x + beside(x, k % 3 - 1, along_x, grid->period[0])];
    const float8 spreads =
        convert_float8(as_int8(own ^ BIAS)) + convert_float8(as_int8(other.s45670123 ^ BIAS));
    const float3 spread = fmax(spreads.s012, spreads.s456);
    const float square = spread.x * spread.x + spread.y * spread.y + (DIMS == 2 ? 0 : spread.z * spread.z);
    most = other.s0 != 0 && square > most ? square : most;
  }
  return sqrt(most);
}

// Both kernels empty the `next` boxes, for the next measurement.
#define PATCH_PARAMETERS \
  Grid grid, SkinPatches patches, __global const uint8 *restrict boxes, __global uint8 *restrict next
#define FOR_PATCHES(patch) FOR_ITEMS (patch, 0, patches.count[0] * patches.count[1] * patches.count[2])

// Sets Drift::has_outrun_a_patch. The whole skin is held against the drift of all particles instead.
KERNEL check_patches(PATCH_PARAMETERS, __global const uchar* restrict shares, __global int* drift) {
  FOR_PATCHES(patch) {
    next[patch] = 0;
    const uint share = shares[patch];
    if (share < WHOLE_SKIN &&
        closing_round(&patches, &grid, boxes, patch) > patches.skin * share / WHOLE_SKIN)
      atomic_max(&drift[14], as_int(1.0f));
  }
}

KERNEL fit_patches(PATCH_PARAMETERS, __global uchar* restrict shares, float least_share,
                   float share_a_quantum) {
  FOR_PATCHES(patch) {
    next[patch] = 0;
    const float share = least_share + share_a_quantum * closing_round(&patches, &grid, boxes, patch);
    shares[patch] = convert_uchar_sat_rtp(share * WHOLE_SKIN);
  }
}
