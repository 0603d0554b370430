#pragma once

// Shapes, and the solids that are put together from them.
#include <functional>
#include <memory>
#include <optional>

#include "core/error.hpp"
#include "geometry/lattice.hpp"
#include "geometry/triangle_mesh.hpp"

namespace sphlume {

using Inside = std::function<bool(const Point&)>;

struct Cloud {
  std::vector<Point> points;
  double spacing = 0;
  /// The points that this rank has read, and where those start among all that it has read for their set.
  size_t own_begin = 0, own_end = 0, first_row = 0;
};

/// A small, flat piece of a surface. Its normal may point either way. A sheet counts both its faces in the
/// area.
struct Patch {
  Point centre{}, normal{};
  double area = 0;
};
using PatchVisitor = std::function<void(const Patch&)>;
/// Cuts a surface into patches of at most this size.
using Surface = std::function<void(double, const PatchVisitor&)>;

struct Cavity;

/// What the repair of a mesh has found, in the shape's own axes.
struct MeshRepair {
  /// Gives the faces that close its gaps and holes. They are in 3D, even if the shape is a section.
  std::function<std::vector<Triangle>()> added_faces;
  /// Which points are in a shell within it. It is empty if there is no such cavity.
  Inside in_cavity;
};

/// A region of space, and the cells in which its particles stand. Its members are in its own axes, and its
/// functions take and give points of the world.
struct Shape {
  Location where;
  Lattice lattice;
  Pose pose;
  /// Which points within the lattice belong to it. If empty, all do.
  Inside inside;
  /// A box within the lattice in which none does, and which filling can skip.
  Bounds hollow = Bounds::none();
  /// If given: points that are known to lie too deep in it for a wall's particles, but for its holes.
  Inside buried;
  /// Whether it stands for all that is under its lattice too. See `deepen`.
  bool is_bottomless = false;
  /// Taken out of it, by a Subtract. They have poses of their own.
  std::vector<Shape> holes;
  /// If it is a cloud: the places of its particles, which are then on no lattice.
  std::shared_ptr<const Cloud> cloud;
  /// Its surface as if nothing had been subtracted, if that is known.
  Surface surface;
  /// The surface that it is left with, if it may have parts that are thinner than a cell.
  Surface patches;
  /// If it is a mesh.
  std::shared_ptr<const MeshRepair> repair;
  /// If it is the walls of a vessel: what they are round.
  std::shared_ptr<const Cavity> cavity;
  /// If it is a pool: the height of its surface, which may be under a roof.
  std::optional<double> level;
  /// What a unit of its volume counts for in the depth of another fluid below it, against that one's own.
  double weight = 1;

  /// A cube of one spacing round each point, and the gaps that are among them.
  static Shape around(Cloud points, int dims);

  void move(const Pose& by);

  [[nodiscard]] int dims() const { return lattice.dims; }
  [[nodiscard]] Bounds bounds() const { return pose.to_world(lattice.box); }
  [[nodiscard]] bool contains(const Point& point) const;
  /// As if nothing had been subtracted.
  [[nodiscard]] bool covers(const Point& point) const;
  [[nodiscard]] double pitch(int axis) const { return cloud ? cloud->spacing : lattice.pitch(axis); }
  [[nodiscard]] double cell_volume() const;
  /// The cells outside the hollow. It may be too many for an integer.
  [[nodiscard]] double candidate_cells() const;
};

struct Cavity {
  Shape space;
  /// See Form::vessel.
  std::array<bool, 6> open{};
};

/// A union of shapes.
using Shapes = std::vector<Shape>;

bool contains(const Shapes& shapes, const Point& point);
/// Carries the lattice of each shape or hole that is bottomless down to below all these others, and far
/// enough to leave a floor under its own holes.
void deepen(Shapes& shapes, const Shapes& others, int wall_layers);
Bounds bounds_of(const Shapes& shapes);
Bounds bounds_of(const std::vector<Point>& points);

/// How many times `direction` from `from` it is to where `inside` first differs from what it is at `from`,
/// given that it differs at `distance`.
double find_crossing(const Inside& inside, const Point& from, const Point& direction, double distance,
                     int halvings);

}  // namespace sphlume
