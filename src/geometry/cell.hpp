#pragma once

#include "geometry/lattice.hpp"

namespace sphlume {

/// A particle's place, and what the geometry knows about it.
struct Cell {
  Point centre{};
  double volume = 0;
  /// In a fluid: how far the surface is above it. Other fluids on the way count by their `weight`.
  double depth = 0;
  /// In a solid's outermost layer: the way out, and how far the surface is. At an edge there is no one way
  /// out, and `inset` is the radius of a ball round the cell. Otherwise zero.
  Point normal{};
  double inset = 0;
  /// In a plate, whose other face is as far away against the normal: how much of it this stands for.
  double area = 0;
  /// 1 in the root of a plate: a core that carries it on into a thick solid. Otherwise 0.
  /// In a node it is the number of the child that holds it, which is `inset` away along the `normal`.
  double root = 0;
  /// From a file: its row among those that this rank has read for its set. Otherwise -1.
  double row = -1;

  /// A core is a plate with no volume, inside a solid. In a slab its `inset` is minus half the thickness. In
  /// a root it is minus the way out of the solid, against the normal.
  [[nodiscard]] bool is_core() const { return inset < 0 && area != 0; }
};

/// The part of one cell of a lattice that a shape has to itself.
struct Piece {
  Index index{};
  Point centroid{};
  double fraction = 1;
  double row = -1;  ///< see Cell
};

}  // namespace sphlume
