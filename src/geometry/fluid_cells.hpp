// The cells of one shape of fluid, run-length encoded. Nearly all are whole cells in a row of its lattice, so
// they take little more memory than their depths do.
#pragma once

#include <map>
#include <utility>

#include "core/large_array.hpp"
#include "geometry/cell.hpp"
#include "geometry/shape.hpp"

namespace sphlume {

class FluidCells {
 public:
  FluidCells() = default;
  explicit FluidCells(const Shape& shape);

  /// Adds the next in the order of the lattice, or the next point of a cloud.
  void push_back(const Piece& piece);
  void append(const FluidCells& more);
  /// Gives the cells in these positions other centres and volumes.
  void replace(const std::map<size_t, Cell>& changed);
  /// Drops all but [begin, end), which are whole rows of the lattice or any points of a cloud.
  void keep(size_t begin, size_t end);
  void add_to_each_volume(double volume);
  /// One for each cell, once all have been added. Until then they are zero.
  void set_depths(LargeArray<double> depths) { depths_ = std::move(depths); }

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool has_volume_other_than(double volume) const;
  /// How many come before the cell of the lattice with this number.
  [[nodiscard]] size_t count_before(size_t number) const;
  /// The position of a cell of the lattice, if it is among them.
  [[nodiscard]] std::optional<size_t> find(const Index& index) const;
  [[nodiscard]] Cell operator[](size_t position) const;

  /// Calls `visit(cell)` on those in the positions [begin, end).
  template <class Visit>
  void for_each(size_t begin, size_t end, Visit&& visit) const {
    if (begin == end) return;
    for (auto run = run_at(begin); begin < end; ++run) {
      Cell cell{.centre = run->centre, .volume = run->volume, .row = run->row};
      const Index first = lattice_.index(run->number);
      Point own = lattice_.centre(first);
      for (const size_t stop = std::min(end, run->start + run->count); begin < stop; ++begin) {
        if (begin > run->start) {
          own[0] = lattice_.middle(0, first[0] + static_cast<std::int64_t>(begin - run->start));
          cell.centre = pose_.to_world(own);
          cell.volume = whole_volume_;
        }
        if (depths_) cell.depth = depths_[begin];
        visit(std::as_const(cell));
      }
    }
  }

 private:
  /// Any one cell, and the whole cells that follow it in its row.
  struct Run {
    size_t start = 0;  ///< the position of the first among all
    size_t count = 1;
    size_t number = 0;  ///< of the first, in the lattice
    /// Of the first.
    Point centre{};
    double volume = 0;
    double row = -1;
  };

  [[nodiscard]] std::vector<Run>::const_iterator run_at(size_t position) const;

  Lattice lattice_;
  Pose pose_;
  double whole_volume_ = 0;
  std::vector<Run> runs_;
  size_t size_ = 0;
  LargeArray<double> depths_;
};

}  // namespace sphlume
