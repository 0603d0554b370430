// Turns shapes into particles.
#pragma once

#include <optional>

#include "geometry/shape.hpp"

namespace sphlume {

/// A particle's place, and what the geometry knows about it.
struct Cell {
  Point centre{};
  double volume = 0;
  /// In a fluid: how far the surface is above it.
  double depth = 0;
  /// In a solid's outermost layer: the way out, and how far the surface is. At an edge or in a plate one
  /// cell thick there is no one way out, and `inset` is the radius of a ball round the cell. Otherwise zero.
  Point normal{};
  double inset = 0;
  /// From a file: its row among those of its set. Otherwise -1.
  double row = -1;
};

/// What a shape's particles have to fit in with.
struct Surroundings {
  /// Space that is taken: by the shapes of this kind before it and, for a fluid, by every solid.
  Shapes taken;
  Shapes fluids;
  Shapes solids;
  /// The axis and sense that are up, as a unit vector.
  Point up{};
  /// A lattice ends where its period does.
  Periods periods;
};

/// The particles share the true volume of what the shape has left, equally.
std::vector<Cell> fill_fluid(const Shape& shape, const Surroundings& around);

/// Only the cells within `layers` of the surface of `own`, the shape's set, become particles.
std::vector<Cell> fill_solid(const Shape& shape, const Shapes& own, const Surroundings& around, int layers);

/// The height at which the vertical line through `point` first leaves a solid, if it meets one below `top`.
std::optional<double> floor_under(Point point, double top, const Shapes& solids, double spacing);

}  // namespace sphlume
