// Cuts space into a box for each rank, by recursive coordinate bisection (Berger and Bokhari 1987).
#pragma once

#include "core/types.hpp"

namespace sphlume {

/// In quanta, with both faces. Together the ranks' regions hold every position, each once.
struct Region {
  std::array<std::int32_t, 3> low{}, high{};
};

/// A position that stands for so many particles.
struct Sample {
  std::array<std::int32_t, 3> at{};
  float weight = 0;
};

/// Each gets about the same weight. A cut goes across the axis on which least is within `reach` of it.
std::vector<Region> cut_space(std::vector<Sample> samples, const PositionFrame& frame, int dims, double reach,
                              int ranks);

}  // namespace sphlume
