#pragma once

// What is left of each cell of a shape, for filling it with fluid or with solid.
#include "geometry/fill.hpp"

namespace sphlume {

/// The rows [begin, end) of a lattice, which run along x; or those points of a cloud.
struct Rows {
  std::int64_t begin = 0, end = INT64_MAX;

  static std::int64_t count(const Shape& shape);
  static Rows share_of(const Shape& shape, const Ranks& ranks);
  [[nodiscard]] bool hold(const Index& cell, const Lattice& lattice) const {
    const std::int64_t row = cell[2] * lattice.cells[1] + cell[1];
    return row >= begin && row < end;
  }
};

/// Whether the box of `a` reaches into that of `b`, other than into its hollow.
bool overlap(const Shape& a, const Shape& b);

class CutCells {
 public:
  /// A cell that is cut is measured with 200 samples, or with 2000 if it is to be `finely`.
  CutCells(const Shape& shape, const Surroundings& around, bool finely = false);

  /// In the shape and the periods, and in nothing that is taken.
  [[nodiscard]] bool is_free(const Point& point) const;
  /// Visits the pieces in the order of their cells, or a cloud's free points. A cell counts as whole or as
  /// empty if its corners and its centre agree.
  void for_each(const std::function<void(const Piece&)>& visit, const Rows& rows = {}) const;
  /// Calls `work(block)` on blocks of these rows, on all cores, and returns the results in order.
  template <class Work>
  auto map_rows(const Rows& rows, const Work& work) const {
    constexpr std::int64_t cells_per_block = 4096;
    const std::int64_t cells_per_row = shape_.cloud ? 1 : std::max<std::int64_t>(shape_.lattice.cells[0], 1);
    const auto on_block = [&](std::int64_t begin, std::int64_t end) {
      return work(Rows{rows.begin + begin, rows.begin + end});
    };
    return map_blocks(std::min(rows.end, Rows::count(shape_)) - rows.begin, on_block,
                      cells_per_block / cells_per_row + 1);
  }
  /// By samples, whatever its corners say.
  [[nodiscard]] Piece measure(const Index& cell) const;
  /// The steps to the cells around a cell: through its faces first, then its edges and corners.
  [[nodiscard]] const std::vector<Point>& steps() const { return steps_; }

 private:
  void visit_cell(const Index& cell, const Point& centre,
                  const std::function<void(const Piece&)>& visit) const;

  const Shape& shape_;
  Periods periods_;
  ShapeUnion taken_;
  bool is_whole_;
  /// The window, and the first and the last cell of the lattice that it may hold.
  Inside is_wanted_;
  Index first_{}, last_{};
  std::vector<Point> steps_, samples_;
};

}  // namespace sphlume
