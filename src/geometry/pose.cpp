#include "geometry/pose.hpp"

namespace sphlume {

std::array<Point, 2> tangents(const Point& normal) {
  const Point first = unit(cross(std::abs(normal[2]) < 0.9 ? Point{0, 0, 1} : Point{0, 1, 0}, normal));
  return {first, cross(normal, first)};
}

Pose Pose::moved(const Point& axis, const Point& about, double angle, const Point& shift) {
  Pose pose;
  for (Point& own : pose.axes) {
    const Point across = cross(axis, own);
    own = along(along(own, across, std::sin(angle)), cross(axis, across), 1 - std::cos(angle));
  }
  pose.origin = along(between(pose.turn(about), about), shift, 1);
  return pose;
}

Bounds Pose::to_world(const Bounds& own) const {
  Bounds all = Bounds::none();
  for (const Point& corner : corners_of(own)) all.include({to_world(corner), to_world(corner)});
  return all;
}

Pose Pose::then(const Pose& next) const {
  return {{next.turn(axes[0]), next.turn(axes[1]), next.turn(axes[2])}, next.to_world(origin)};
}

Pose Pose::inverse() const {
  const Pose turned{axes};
  return {{turned.to_own({1, 0, 0}), turned.to_own({0, 1, 0}), turned.to_own({0, 0, 1})}, to_own({})};
}

std::array<Point, 8> corners_of(const Bounds& box) {
  std::array<Point, 8> corners{};
  for (int k = 0; k < 8; ++k) {
    for (int axis = 0; axis < 3; ++axis) corners[k][axis] = ((k >> axis & 1) != 0 ? box.max : box.min)[axis];
  }
  return corners;
}

}  // namespace sphlume
