#include "core/node_grid.hpp"

#include <algorithm>
#include <cmath>

namespace sphlume {

Point NodeGrid::place(const std::array<int, 3>& node) const {
  Point point{};
  for (int axis = 0; axis < 3; ++axis) point[axis] = pitch * (node[axis] - 0.5 * (nodes[axis] - 1));
  return point;
}

double NodeGrid::at(const Point& point) const {
  Point in_nodes{};
  for (int axis = 0; axis < 3; ++axis) {
    const double last = nodes[axis] - 1;
    in_nodes[axis] = std::fmin(std::fmax(point[axis] / pitch + last / 2, 0), last);
  }
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    double weight = 1;
    size_t number = 0;
    for (int axis = 2; axis >= 0; --axis) {
      const int upper = corner >> axis & 1;
      const int below = static_cast<int>(in_nodes[axis]);
      weight *= upper == 1 ? in_nodes[axis] - below : 1 + below - in_nodes[axis];
      number = number * nodes[axis] + std::min(below + upper, nodes[axis] - 1);
    }
    sum += weight * values[number];
  }
  return sum;
}

}  // namespace sphlume
