#pragma once

// Arithmetic on points, and rigid moves.
#include <cmath>

#include "core/types.hpp"

namespace sphlume {

inline Point along(const Point& from, const Point& direction, double distance) {
  return {from[0] + distance * direction[0], from[1] + distance * direction[1],
          from[2] + distance * direction[2]};
}
inline Point between(const Point& from, const Point& to) { return along(to, from, -1); }
inline Point scaled(const Point& vector, double factor) { return along({}, vector, factor); }
inline double dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline Point cross(const Point& a, const Point& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline double norm(const Point& vector) { return std::sqrt(dot(vector, vector)); }
inline Point unit(const Point& vector) { return scaled(vector, 1 / norm(vector)); }

/// Two unit vectors at right angles to this one and to each other. The first is in the plane z = 0 if it is.
std::array<Point, 2> tangents(const Point& normal);

/// Where something's own axes and origin are.
struct Pose {
  std::array<Point, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Point origin{};

  /// A turn about a line, anticlockwise as seen against the unit vector `axis`, and then a shift.
  static Pose moved(const Point& axis, const Point& about, double angle, const Point& shift);

  bool operator==(const Pose&) const = default;
  [[nodiscard]] Point turn(const Point& own) const {
    return along(along(scaled(axes[0], own[0]), axes[1], own[1]), axes[2], own[2]);
  }
  [[nodiscard]] Point to_world(const Point& own) const { return along(origin, turn(own), 1); }
  [[nodiscard]] Point to_own(const Point& world) const {
    const Point offset = between(origin, world);
    return {dot(offset, axes[0]), dot(offset, axes[1]), dot(offset, axes[2])};
  }
  [[nodiscard]] Bounds to_world(const Bounds& own) const;
  [[nodiscard]] Pose then(const Pose& next) const;
  [[nodiscard]] Pose inverse() const;
};

std::array<Point, 8> corners_of(const Bounds& box);

}  // namespace sphlume
