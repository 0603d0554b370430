// The cells of a set in the order of their ids. They stay in the parts in which they were made.
#pragma once

#include <variant>

#include "core/parallel.hpp"
#include "geometry/fluid_cells.hpp"

namespace sphlume {

class CellSequence {
 public:
  using Part = std::variant<std::vector<Cell>, FluidCells>;

  CellSequence() = default;
  explicit CellSequence(Part part) { add(std::move(part)); }
  explicit CellSequence(std::vector<std::vector<Cell>> blocks);
  CellSequence(CellSequence&&) = default;
  CellSequence& operator=(CellSequence&&) = default;

  void append(CellSequence more);

  [[nodiscard]] size_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  [[nodiscard]] Cell operator[](size_t position) const;
  [[nodiscard]] std::vector<Cell> to_vector() const;
  [[nodiscard]] double volume() const;

  /// Calls `visit(cell)` on those in the positions [begin, end), in order.
  template <class Visit>
  void for_each(size_t begin, size_t end, Visit&& visit) const {
    for (size_t k = std::ranges::upper_bound(ends_, begin) - ends_.begin(); begin < end; begin = ends_[k++]) {
      const size_t start = k == 0 ? 0 : ends_[k - 1];
      const size_t stop = std::min(end, ends_[k]) - start;
      if (const auto* listed = std::get_if<std::vector<Cell>>(&parts_[k])) {
        for (size_t n = begin - start; n < stop; ++n) visit((*listed)[n]);
      } else {
        std::get<FluidCells>(parts_[k]).for_each(begin - start, stop, visit);
      }
    }
  }

  /// On all cores. Each block of cells gets a copy of `first`, and `add(result, cell)` is called on its cells
  /// in order. Returns the blocks' results.
  template <class Result, class Add>
  [[nodiscard]] std::vector<Result> fold_blocks(const Result& first, const Add& add) const {
    const auto fold = [&](size_t begin, size_t end) {
      Result result = first;
      for_each(begin, end, [&](const Cell& cell) { add(result, cell); });
      return result;
    };
    return map_blocks(size(), fold, block_size);
  }

  /// Those that pass the test, which runs on all cores.
  template <class Test>
  [[nodiscard]] std::vector<Cell> select(const Test& test) const {
    return concatenate(fold_blocks(std::vector<Cell>(), [&](std::vector<Cell>& found, const Cell& cell) {
      if (test(cell)) found.push_back(cell);
    }));
  }

  /// The first that passes the test, which runs on all cores.
  template <class Test>
  [[nodiscard]] std::optional<Cell> find_if(const Test& test) const {
    const auto note = [&](std::optional<Cell>& found, const Cell& cell) {
      if (!found && test(cell)) found = cell;
    };
    for (const std::optional<Cell>& found : fold_blocks(std::optional<Cell>(), note)) {
      if (found) return found;
    }
    return std::nullopt;
  }

 private:
  static constexpr size_t block_size = 1 << 14;

  void add(Part part);

  std::vector<Part> parts_;
  std::vector<size_t> ends_;  ///< the position after the last cell of each
};

}  // namespace sphlume
