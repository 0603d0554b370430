// Shapes, and the solids that are put together from them.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/types.hpp"

namespace sphlume {

using Inside = std::function<bool(const Point&)>;

struct Cloud {
  std::vector<Point> points;
  double spacing = 0;
  size_t first_row = 0;  ///< among those of all the files of its set
};

/// A region of space, and the cells whose centres are the places for its particles.
struct Shape {
  Location where;
  int dims = 3;
  Bounds bounds;
  std::array<std::int64_t, 3> cells{1, 1, 1};
  /// Which points within the bounds belong to it. If empty, all do.
  Inside inside;
  /// A box within the bounds in which none does, and which filling can skip.
  Bounds hollow = Bounds::none();
  /// Taken out of it, by a Subtract.
  std::vector<Shape> holes;
  /// If it is a cloud: the places of its particles, which are then on no lattice.
  std::shared_ptr<const Cloud> cloud;

  /// Each side gets the whole number of evenly spread layers that is nearest to the spacing.
  static Shape box(const Bounds& bounds, int dims, double spacing);
  /// Walls of `layers` round the box `inner`, on the lattice that the box would have.
  /// `open[2 * axis + upper]` leaves a side off.
  static Shape tank(const Bounds& inner, int dims, double spacing, int layers,
                    const std::array<bool, 6>& open);
  /// A cube of one spacing round each point, and the gaps that are among them.
  static Shape around(Cloud points, int dims);

  [[nodiscard]] bool contains(const Point& point) const;
  /// As if nothing had been subtracted.
  [[nodiscard]] bool covers(const Point& point) const;
  [[nodiscard]] double pitch(int axis) const {
    return cloud ? cloud->spacing : bounds.side(axis) / static_cast<double>(cells[axis]);
  }
  [[nodiscard]] double cell_volume() const;
  /// The cells outside the hollow. It may be too many for an integer.
  [[nodiscard]] double candidate_cells() const;
};

/// A union of shapes.
using Shapes = std::vector<Shape>;

bool contains(const Shapes& shapes, const Point& point);
Bounds bounds_of(const Shapes& shapes);
Bounds bounds_of(const std::vector<Point>& points);

/// How far from `from`, along the unit vector `direction`, `inside` first differs from what it is at
/// `from`, given that it differs at `distance`.
double find_crossing(const Inside& inside, const Point& from, const Point& direction, double distance,
                     int halvings);

inline Point along(const Point& from, const Point& direction, double distance) {
  return {from[0] + distance * direction[0], from[1] + distance * direction[1],
          from[2] + distance * direction[2]};
}

}  // namespace sphlume
