// Turns shapes into particles.
#pragma once

#include <optional>

#include "comm/ranks.hpp"
#include "geometry/cell_sequence.hpp"
#include "geometry/shape_union.hpp"

namespace sphlume {

/// The part of space in which particles are wanted. By default that is all.
struct Window {
  /// Round it.
  Bounds box;
  Inside holds;
};

/// What a shape's particles have to fit in with.
struct Surroundings {
  /// Space that is taken: by the shapes of this kind before it and, for a fluid, by every solid.
  Shapes taken;
  Shapes fluids;
  ShapeUnion solids;
  /// What is outside this stays dry.
  Bounds scene = Bounds::none();
  /// The axis and sense that are up, as a unit vector.
  Point up{};
  /// A lattice ends where its period does.
  Periods periods;
  /// Each gets a stretch of the particles that one alone would.
  Ranks ranks;
  Window window;
  /// Whether a solid keeps the cells that lie deep too.
  bool keeps_deep_cells = false;
};

/// Leaves this rank's stretch of cells that all have.
void keep_share(std::vector<Cell>& cells, const Ranks& ranks);
/// The box round those of all ranks.
Bounds bounds_of_all(const Bounds& own, const Ranks& ranks);

/// A particle has the volume of its cell. Where a surface cuts the cell, it has what is left and stands at
/// the centroid of that. Less than half a cell of fluid joins the nearest particle.
FluidCells fill_fluid(const Shape& shape, const Surroundings& around);

/// Only the cells within `layers` of the surface of `own`, the shape's set, become particles. The second part
/// has those in which the shape is thinner than a cell, the third the cores of slabs, and the last two the
/// roots of the plates among the first two. Each rank gets a stretch of each.
std::array<CellSequence, 5> fill_solid(const Shape& shape, const ShapeUnion& own, const Surroundings& around,
                                       int layers);

struct Moments {
  double volume = 0;
  Point centroid{};
  /// The integral of (x - centroid) (x - centroid)^T.
  std::array<Point, 3> second_moment{};
};

/// Of the whole of a union of shapes. A box's are exact.
Moments moments_of(const Shapes& shapes);

/// The height at which the vertical line through `point` first leaves a solid, if it meets one below `top`.
std::optional<double> floor_under(Point point, double top, const ShapeUnion& solids, double spacing);

/// The water that the solids hold when they are filled to a level: all of it, or that round `seed`. There is
/// none if it would run out. `plates` are the solids' cells that have an area.
std::optional<Shape> find_pool(double level, const std::optional<Point>& seed, const Shapes& solids,
                               const std::vector<Cell>& plates, double spacing);

/// The way by which water leaves some solids. Its places are good to about a spacing.
struct Spill {
  /// The highest place that it has to rise to, if it has to, and the volume that it fills before that.
  std::optional<Point> crest;
  double room = 0;
  /// Where it last runs on a solid.
  Point edge{};
};

/// The lowest way out for water that is poured in at `seed`, if there is one below the level.
std::optional<Spill> find_spill(double level, const Point& seed, const Shapes& solids,
                                const std::vector<Cell>& plates, double spacing);

}  // namespace sphlume
