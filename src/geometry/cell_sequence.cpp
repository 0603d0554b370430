#include "geometry/cell_sequence.hpp"

namespace sphlume {

CellSequence::CellSequence(std::vector<std::vector<Cell>> blocks) {
  for (std::vector<Cell>& block : blocks) add(std::move(block));
}

void CellSequence::append(CellSequence more) {
  for (Part& part : more.parts_) add(std::move(part));
}

void CellSequence::add(Part part) {
  const size_t count = std::visit([](const auto& cells) { return cells.size(); }, part);
  if (count == 0) return;
  ends_.push_back(size() + count);
  parts_.push_back(std::move(part));
}

Cell CellSequence::operator[](size_t position) const {
  Cell found;
  for_each(position, position + 1, [&](const Cell& cell) { found = cell; });
  return found;
}

std::vector<Cell> CellSequence::to_vector() const {
  return select([](const Cell& /*cell*/) { return true; });
}

double CellSequence::volume() const {
  double sum = 0;
  for_each(0, size(), [&](const Cell& cell) { sum += cell.volume; });
  return sum;
}

}  // namespace sphlume
