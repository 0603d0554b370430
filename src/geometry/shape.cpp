#include "geometry/shape.hpp"

#include <algorithm>
#include <cmath>

namespace sphlume {
namespace {

bool within(const Bounds& bounds, const Point& point, int dims) {
  for (int axis = 0; axis < dims; ++axis) {
    if (point[axis] < bounds.min[axis] || point[axis] > bounds.max[axis]) return false;
  }
  return true;
}

}  // namespace

Shape Shape::box(const Bounds& bounds, int dims, double spacing) {
  Shape shape{.dims = dims, .bounds = bounds};
  for (int axis = 0; axis < dims; ++axis) {
    shape.cells[axis] =
        static_cast<std::int64_t>(std::min(std::floor(bounds.side(axis) / spacing + 0.5 + 1e-9), 1e15));
  }
  return shape;
}

Shape Shape::tank(const Bounds& inner, int dims, double spacing, int layers,
                  const std::array<bool, 6>& open) {
  const Shape lattice = box(inner, dims, spacing);
  Shape shape = lattice;
  shape.hollow = inner;
  for (int axis = 0; axis < dims && lattice.cells[axis] > 0; ++axis) {
    for (const int upper : {0, 1}) {
      double& face = (upper == 1 ? shape.bounds.max : shape.bounds.min)[axis];
      if (open[2 * axis + upper]) continue;
      face += (2 * upper - 1) * layers * lattice.pitch(axis);
      shape.cells[axis] += layers;
    }
  }
  return shape;
}

bool Shape::covers(const Point& point) const {
  return within(bounds, point, dims) && !within(hollow, point, dims) && (!inside || inside(point));
}

bool Shape::contains(const Point& point) const { return covers(point) && !sphlume::contains(holes, point); }

double Shape::cell_volume() const { return pitch(0) * pitch(1) * (dims == 3 ? pitch(2) : 1); }

double Shape::candidate_cells() const {
  if (cloud) return static_cast<double>(cloud->points.size());
  double all = 1;
  double skipped = hollow.empty() ? 0 : 1;
  for (int axis = 0; axis < dims; ++axis) {
    all *= static_cast<double>(cells[axis]);
    if (skipped > 0) skipped *= std::round(hollow.side(axis) / pitch(axis));
  }
  return all == 0 ? 0 : all - skipped;
}

bool contains(const Shapes& shapes, const Point& point) {
  return std::ranges::any_of(shapes, [&](const Shape& shape) { return shape.contains(point); });
}

Bounds bounds_of(const Shapes& shapes) {
  Bounds all = Bounds::none();
  for (const Shape& shape : shapes) all.include(shape.bounds);
  return all;
}

Bounds bounds_of(const std::vector<Point>& points) {
  Bounds all = Bounds::none();
  for (const Point& point : points) all.include({point, point});
  return all;
}

double find_crossing(const Inside& inside, const Point& from, const Point& direction, double distance,
                     int halvings) {
  const bool start = inside(from);
  double same = 0;
  for (int k = 0; k < halvings; ++k) {
    const double middle = (same + distance) / 2;
    (inside(along(from, direction, middle)) == start ? same : distance) = middle;
  }
  return (same + distance) / 2;
}

}  // namespace sphlume
