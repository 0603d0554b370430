// Values at the nodes of a uniform grid whose middle is the origin.
#pragma once

#include "core/types.hpp"

namespace sphlume {

struct NodeGrid {
  /// In 2D there is one layer of them.
  std::array<int, 3> nodes{1, 1, 1};
  double pitch = 1;
  /// With x running fastest.
  std::vector<float> values{0};

  [[nodiscard]] Point place(const std::array<int, 3>& node) const;
  /// Linear along each axis. A point outside counts as the nearest within. `interpolate` in `formulas.cl`
  /// does the same.
  [[nodiscard]] double at(const Point& point) const;
};

}  // namespace sphlume
