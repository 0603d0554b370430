#pragma once

#include <optional>

#include "geometry/fill.hpp"

namespace sphlume {

/// Finds a solid's surface and thickness round the cells of one of its shapes, by testing points.
class Surveyor {
 public:
  Surveyor(Inside solid, const Shape& shape, const std::vector<Point>& steps);

  /// From the points at which the ways to the neighbouring cells leave the solid.
  void find_surface(Cell& cell) const;
  [[nodiscard]] bool is_thin(const Point& at, const Point& normal) const;
  [[nodiscard]] bool is_face_of_plate(const Patch& patch) const;
  /// In the middle of the plate that has this patch on one or both faces.
  [[nodiscard]] Cell plate_at(const Patch& patch) const;
  /// If the patch is on a slab of at most this many cells, which is wide and has parallel faces: its core.
  [[nodiscard]] std::optional<Cell> core_at(const Patch& patch, double most_cells) const;
  /// Cores that carry a plate on into a thick solid that it ends on, to part the particles there too.
  [[nodiscard]] std::vector<Cell> roots_of(const Cell& plate) const;
  [[nodiscard]] double size() const { return size_; }

 private:
  /// Whether the cell touches more of the solid along an edge alone, as the floor and the side of a tank do
  /// if the corner between their boxes is left empty.
  [[nodiscard]] bool is_at_seam(const Point& centre) const;
  /// How far from a face the solid has ended, that way, if it is a plate's.
  [[nodiscard]] std::optional<double> plates_opening(const Point& at, const Point& way) const;
  /// How far along the way a point is found that is not solid. Another solid may stand close behind that.
  [[nodiscard]] std::optional<double> first_opening(const Point& at, const Point& way, double reach) const;
  /// How far the solid goes on along the way. Over three cells count as beyond any kernel's reach.
  [[nodiscard]] double way_out(const Point& at, const Point& way) const;
  /// Whether the shape grows thick within two cells, as it does behind a corner.
  [[nodiscard]] bool is_near_bulk(const Point& at) const;
  [[nodiscard]] Cell root_at(const Point& centre, const Cell& plate) const;
  /// Those in the quarter between two steps from a cell in a corner of its plate.
  void add_corner_roots(const Cell& plate, const Point& one, const Point& other,
                        std::vector<Cell>& roots) const;
  bool make_plate(Cell& cell, const Point& way, double front) const;
  /// Beside a kink, it is that of the face which the point is on, found a little way along that face.
  [[nodiscard]] std::optional<Point> normal_near(const Point& surface, const Point& guess) const;
  /// From the surface's slopes against a guess at it. There is none where the surface has a kink.
  [[nodiscard]] std::optional<Point> normal_at(const Point& surface, const Point& guess) const;

  Inside solid_;
  const Shape& shape_;
  const std::vector<Point>& steps_;
  int dims_;
  double size_;
};

}  // namespace sphlume
