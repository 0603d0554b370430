// Cuts space into a box for each rank, by recursive coordinate bisection (Berger and Bokhari 1987).
#pragma once

#include "comm/ranks.hpp"
#include "core/types.hpp"

namespace sphlume {

/// In quanta, with both faces. Together the ranks' regions hold every position, each once.
struct Region {
  std::array<std::int32_t, 3> low{}, high{};
};

/// A position that stands for so much work.
struct Sample {
  std::array<std::int32_t, 3> at{};
  float weight = 0;
};

/// All ranks have the same samples, and each gets about the same weight of them. A cut goes across the axis
/// on which least is within `reach` of it.
Region own_region(std::vector<Sample> samples, const PositionFrame& frame, int dims, double reach,
                  const Ranks& ranks);

}  // namespace sphlume
