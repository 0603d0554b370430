#include "geometry/fluid_cells.hpp"

namespace sphlume {

FluidCells::FluidCells(const Shape& shape)
    : lattice_(shape.lattice), pose_(shape.pose), whole_volume_(shape.cell_volume()) {}

void FluidCells::push_back(const Piece& piece) {
  const size_t number = lattice_.number(piece.index);
  const bool follows =
      piece.index[0] > 0 && !runs_.empty() && runs_.back().number + runs_.back().count == number;
  if (follows && piece.fraction == 1) {
    ++runs_.back().count;
  } else {
    runs_.push_back({size_, 1, number, piece.centroid, piece.fraction * whole_volume_, piece.row});
  }
  ++size_;
}

void FluidCells::append(const FluidCells& more) {
  for (const Run& run : more.runs_) runs_.emplace_back(run).start += size_;
  size_ += more.size_;
}

void FluidCells::replace(const std::map<size_t, Cell>& changed) {
  if (changed.empty()) return;
  std::vector<Run> runs;
  auto next = changed.begin();
  for (const Run& whole : runs_) {
    runs.push_back(whole);
    for (; next != changed.end() && next->first < whole.start + whole.count; ++next) {
      const auto& [position, cell] = *next;
      // The run is cut in two before that cell.
      const Run run = runs.back();
      const size_t before = position - run.start;
      before == 0 ? runs.pop_back() : static_cast<void>(runs.back().count = before);
      runs.push_back({position, run.count - before, run.number + before, cell.centre, cell.volume, cell.row});
    }
  }
  runs_ = std::move(runs);
}

void FluidCells::keep(size_t begin, size_t end) {
  std::erase_if(runs_, [&](const Run& run) { return run.start < begin || run.start >= end; });
  for (Run& run : runs_) run.start -= begin;
  size_ = end - begin;
  if (depths_ && begin > 0) std::copy_n(depths_.get() + begin, size_, depths_.get());
}

void FluidCells::add_to_each_volume(double volume) {
  whole_volume_ += volume;
  for (Run& run : runs_) run.volume += volume;
}

bool FluidCells::has_volume_other_than(double volume) const {
  return std::ranges::any_of(runs_, [&](const Run& run) {
    return run.volume != volume || (run.count > 1 && whole_volume_ != volume);
  });
}

size_t FluidCells::count_before(size_t number) const {
  const auto run =
      std::ranges::upper_bound(runs_, number, {}, [](const Run& each) { return each.number + each.count; });
  return run == runs_.end() ? size_ : run->start + std::max(number, run->number) - run->number;
}

std::optional<size_t> FluidCells::find(const Index& index) const {
  if (!lattice_.has(index)) return std::nullopt;
  const size_t number = lattice_.number(index);
  const size_t position = count_before(number);
  return count_before(number + 1) > position ? std::optional(position) : std::nullopt;
}

Cell FluidCells::operator[](size_t position) const {
  Cell found;
  for_each(position, position + 1, [&](const Cell& cell) { found = cell; });
  return found;
}

std::vector<FluidCells::Run>::const_iterator FluidCells::run_at(size_t position) const {
  return std::prev(std::ranges::upper_bound(runs_, position, {}, &Run::start));
}

}  // namespace sphlume
