#pragma once

// The kinds of shape, each solid or as the cavity of a vessel.
#include "geometry/shape.hpp"

namespace sphlume {

/// A shape before it has a lattice, in its own axes.
struct Form {
  Bounds box;
  Pose pose;
  Inside inside;  ///< if empty, the whole box
  /// For the points outside it and within `reach`, how far it is. Farther ones get at least `reach`.
  std::function<std::function<double(const Point&)>(double reach, double spacing)> distances;
  /// The part of its surface that may be on thin parts; and all of it, if that is more. A box needs neither.
  Surface patches, plain_surface;
  /// See Shape.
  Inside buried;
  bool is_bottomless = false;
  std::shared_ptr<const MeshRepair> repair;

  /// A disc in 2D.
  static Form sphere(const Point& centre, double radius, int dims);
  /// Its own last axis runs from `from` to `to`.
  static Form cylinder(const Point& from, const Point& to, double radius);
  /// The corners have 0 on the axis `across`, along which it reaches from `min` to `max`.
  static Form prism(const std::vector<Point>& corners, int across, double min, double max);

  /// `least` is the fewest layers that a side gets.
  [[nodiscard]] Shape solid(int dims, double spacing, int least) const;
  /// Walls of `layers` round it, on the lattice that it would have. `open[2 * axis + upper]` leaves off all
  /// that is beyond that face of its box.
  [[nodiscard]] Shape vessel(int dims, double spacing, int layers, const std::array<bool, 6>& open) const;
};

}  // namespace sphlume
