#pragma once

// A box that is cut into equal cells.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "geometry/pose.hpp"

namespace sphlume {

using Index = std::array<std::int64_t, 3>;

inline Index beside(const Index& cell, const Index& step) {
  return {cell[0] + step[0], cell[1] + step[1], cell[2] + step[2]};
}

struct Lattice {
  int dims = 3;
  Bounds box;
  Index cells{1, 1, 1};

  /// Each side gets the whole number of layers that is nearest to the spacing, and no fewer than `least`.
  static Lattice fit(const Bounds& box, int dims, double spacing, int least = 0);

  /// Adds layers beyond the lower (0) or upper (1) face.
  void extend(int axis, int upper, int layers);

  [[nodiscard]] double pitch(int axis) const { return box.side(axis) / static_cast<double>(cells[axis]); }
  [[nodiscard]] double cell_volume() const { return pitch(0) * pitch(1) * (dims == 3 ? pitch(2) : 1); }
  [[nodiscard]] size_t size() const { return cells[0] * cells[1] * cells[2]; }
  /// Cells are numbered with x running fastest.
  [[nodiscard]] size_t number(const Index& cell) const {
    return (cell[2] * cells[1] + cell[1]) * cells[0] + cell[0];
  }
  [[nodiscard]] Index index(size_t number) const {
    const auto whole = static_cast<std::int64_t>(number);
    return {whole % cells[0], whole / cells[0] % cells[1], whole / cells[0] / cells[1]};
  }
  [[nodiscard]] bool has(const Index& cell) const {
    return std::ranges::min(cell) >= 0 && cell[0] < cells[0] && cell[1] < cells[1] && cell[2] < cells[2];
  }
  /// The coordinate of the middle of a layer of cells.
  [[nodiscard]] double middle(int axis, std::int64_t layer) const {
    return box.min[axis] + (static_cast<double>(layer) + 0.5) * pitch(axis);
  }
  [[nodiscard]] Point centre(const Index& cell) const;
  /// A point of the cell, the `draw`th of an additive recurrence. Such points sample a flat face with no
  /// bias.
  [[nodiscard]] Point scattered(const Index& cell, size_t draw) const;
  /// The cell that holds the point, or else the nearest.
  [[nodiscard]] Index cell_of(const Point& point) const;
  /// The steps to all cells within so many layers of one, the shortest first. The first is no step.
  [[nodiscard]] std::vector<Index> steps(int layers) const;
};

inline bool within(const Bounds& box, const Point& point, int dims) {
  const auto holds = [&](int axis) { return point[axis] >= box.min[axis] && point[axis] <= box.max[axis]; };
  return holds(0) && holds(1) && (dims == 2 || holds(2));
}

}  // namespace sphlume
