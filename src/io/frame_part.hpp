// One rank's stretch of a frame. No rank holds the others'.
#pragma once

#include "io/compression.hpp"
#include "io/set_frame.hpp"

namespace sphlume {

struct FramePart {
  SetFrame own;
  /// Where its rows start among those of all ranks, and how many those are.
  size_t first = 0, total = 0;
};

/// From each rank's particles to each rank's stretch, of whole chunks, of all particles. Both are in the
/// order of their first array, which is `id`.
FramePart sort_across_ranks(SetFrame own, Packing packing, const Ranks& ranks);

/// The 64-bit numbers from `first` on. A frame's cells are made of those.
Bytes rising_numbers(std::int64_t first, size_t count);

/// The type of a cell that is one point.
inline constexpr std::byte vtk_vertex{1};

}  // namespace sphlume
