// Each node remembers the nearest point of the shapes that it has heard of, and tells its neighbours
// (Danielsson, Comput. Graph. Image Process. 14, 1980).
#include "geometry/distance.hpp"

#include "core/parallel.hpp"
#include "geometry/shape_union.hpp"

namespace sphlume {
namespace {

class NearestPoints {
 public:
  NearestPoints(NodeGrid& grid, const Point& middle, int dims)
      : grid_(grid),
        middle_(middle),
        nodes_{.dims = dims, .cells = {grid.nodes[0], grid.nodes[1], grid.nodes[2]}} {
    grid.values.assign(nodes_.size(), HUGE_VALF);
    nearest_.resize(nodes_.size());
    signs_.resize(nodes_.size());
  }

  /// The places where the lines between nodes cross the surface.
  void offer_crossings(const ShapeUnion& shapes) {
    const Inside inside = [&](const Point& point) { return shapes.contains(point); };
    share_out(nodes_.size(), [&](size_t begin, size_t end) {
      for (size_t k = begin; k < end; ++k) signs_[k] = inside(place(nodes_.index(k))) ? -1 : 1;
    });
    for (size_t k = 0; k < nodes_.size(); ++k) {
      const Index node = nodes_.index(k);
      for (int axis = 0; axis < nodes_.dims; ++axis) {
        Index other = node;
        ++other[axis];
        if (!nodes_.has(other) || signs_[nodes_.number(other)] == signs_[k]) continue;
        const Point way = between(place(node), place(other));
        const Point crossing = along(place(node), way, find_crossing(inside, place(node), way, 1, 12));
        offer(node, crossing);
        offer(other, crossing);
      }
    }
  }

  void give_signs() { std::ranges::transform(grid_.values, signs_, grid_.values.begin(), std::multiplies()); }

  /// For a part that may lie between the nodes.
  void offer_point(const Point& point) {
    Index node{};
    for (int axis = 0; axis < nodes_.dims; ++axis)
      node[axis] = std::llround((point[axis] - middle_[axis]) / grid_.pitch + 0.5 * (grid_.nodes[axis] - 1));
    if (nodes_.has(node) && signs_[nodes_.number(node)] > 0) offer(node, point);
  }

  /// Through the nodes and back, twice.
  void spread() {
    const std::vector<Index> steps = nodes_.steps(1);
    for (int pass = 0; pass < 4; ++pass) {
      for (size_t count = 0; count < nodes_.size(); ++count) {
        const size_t k = pass % 2 == 0 ? count : nodes_.size() - 1 - count;
        const Index node = nodes_.index(k);
        for (const Index& step : steps) {
          const Index other = beside(node, step);
          if (!nodes_.has(other)) continue;
          const size_t number = nodes_.number(other);
          if ((number < k) == (pass % 2 == 0) && grid_.values[number] < grid_.values[k] &&
              nearest_[number] != nearest_[k])
            offer(node, nearest_[number]);
        }
      }
    }
  }

 private:
  [[nodiscard]] Point place(const Index& node) const {
    return along(
        middle_,
        grid_.place({static_cast<int>(node[0]), static_cast<int>(node[1]), static_cast<int>(node[2])}), 1);
  }

  void offer(const Index& node, const Point& point) {
    const size_t k = nodes_.number(node);
    const auto distance = static_cast<float>(norm(between(place(node), point)));
    if (distance >= grid_.values[k]) return;
    grid_.values[k] = distance;
    nearest_[k] = point;
  }

  NodeGrid& grid_;
  Point middle_;
  Lattice nodes_;
  std::vector<Point> nearest_;
  /// Negative inside.
  std::vector<float> signs_;
};

}  // namespace

NodeGrid distance_grid(const Shapes& shapes, const Point& middle, double margin, double pitch) {
  constexpr double most_nodes = 2e6;
  const int dims = shapes.front().dims();
  const Bounds box = bounds_of(shapes);
  Point half{};
  double volume = 1;
  for (int axis = 0; axis < dims; ++axis) {
    half[axis] = std::max(box.max[axis] - middle[axis], middle[axis] - box.min[axis]) + margin;
    volume *= 2 * half[axis];
  }
  NodeGrid grid{.pitch = std::max(pitch, std::pow(volume / most_nodes, 1.0 / dims))};
  for (int axis = 0; axis < dims; ++axis)
    grid.nodes[axis] = 2 * static_cast<int>(half[axis] / grid.pitch) + 3;

  NearestPoints nearest(grid, middle, dims);
  nearest.offer_crossings(ShapeUnion(shapes));
  for (const Shape& shape : shapes) {
    const Surface& surface = shape.patches || !shape.holes.empty() ? shape.patches : shape.surface;
    if (surface)
      surface(grid.pitch,
              [&](const Patch& patch) { nearest.offer_point(shape.pose.to_world(patch.centre)); });
  }
  nearest.spread();
  nearest.give_signs();
  return grid;
}

}  // namespace sphlume
