#include "geometry/shape.hpp"

#include <algorithm>
#include <cmath>

namespace sphlume {

void Shape::move(const Pose& by) {
  pose = pose.then(by);
  for (Shape& hole : holes) hole.move(by);
  if (!cavity) return;
  const auto moved = std::make_shared<Cavity>(*cavity);
  moved->space.move(by);
  cavity = moved;
}

bool Shape::covers(const Point& point) const {
  const Point own = pose.to_own(point);
  return within(lattice.box, own, dims()) && !within(hollow, own, dims()) && (!inside || inside(own));
}

bool Shape::contains(const Point& point) const { return covers(point) && !sphlume::contains(holes, point); }

double Shape::cell_volume() const {
  return cloud ? cloud->spacing * cloud->spacing * (dims() == 3 ? cloud->spacing : 1) : lattice.cell_volume();
}

double Shape::candidate_cells() const {
  if (cloud) return static_cast<double>(cloud->points.size());
  double all = 1;
  double skipped = hollow.empty() ? 0 : 1;
  for (int axis = 0; axis < dims(); ++axis) {
    all *= static_cast<double>(lattice.cells[axis]);
    if (skipped > 0) skipped *= std::round(hollow.side(axis) / pitch(axis));
  }
  return all == 0 ? 0 : all - skipped;
}

bool contains(const Shapes& shapes, const Point& point) {
  return std::ranges::any_of(shapes, [&](const Shape& shape) { return shape.contains(point); });
}

void deepen(Shapes& shapes, const Shapes& others, int wall_layers) {
  for (Shape& shape : shapes) {
    deepen(shape.holes, others, wall_layers);
    if (!shape.is_bottomless) continue;
    const int vertical = shape.dims() - 1;
    const auto layers_down_to = [&](const Shape& other) {
      double lowest = HUGE_VAL;
      for (const Point& corner : corners_of(other.lattice.box))
        lowest = std::min(lowest, shape.pose.to_own(other.pose.to_world(corner))[vertical]);
      return std::ceil((shape.lattice.box.min[vertical] - lowest) / shape.pitch(vertical) - 1e-6);
    };
    double layers = 0;
    for (const Shape& other : others) layers = other.level ? layers : std::max(layers, layers_down_to(other));
    for (const Shape& hole : shape.holes) layers = std::max(layers, layers_down_to(hole) + wall_layers);
    constexpr double most_layers = 1e9;
    shape.lattice.extend(vertical, 0, static_cast<int>(std::min(layers, most_layers)));
  }
}

Bounds bounds_of(const Shapes& shapes) {
  Bounds all = Bounds::none();
  for (const Shape& shape : shapes) all.include(shape.bounds());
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
