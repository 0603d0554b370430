#include "geometry/lattice.hpp"

namespace sphlume {

Lattice Lattice::fit(const Bounds& box, int dims, double spacing, int least) {
  Lattice lattice{dims, box};
  for (int axis = 0; axis < dims; ++axis) {
    lattice.cells[axis] = static_cast<std::int64_t>(
        std::clamp<double>(std::floor(box.side(axis) / spacing + 0.5 + 1e-9), least, 1e15));
  }
  return lattice;
}

void Lattice::extend(int axis, int upper, int layers) {
  const double depth = layers * pitch(axis);
  upper == 1 ? box.max[axis] += depth : box.min[axis] -= depth;
  cells[axis] += layers;
}

Point Lattice::centre(const Index& cell) const {
  Point point{};
  for (int axis = 0; axis < dims; ++axis) point[axis] = middle(axis, cell[axis]);
  return point;
}

Point Lattice::scattered(const Index& cell, size_t draw) const {
  constexpr Point strides{0.8191725134, 0.6710436067, 0.5497004779};
  Point point = centre(cell);
  for (int axis = 0; axis < dims; ++axis)
    point[axis] += pitch(axis) * (std::fmod(0.5 + strides[axis] * static_cast<double>(draw), 1) - 0.5);
  return point;
}

Index Lattice::cell_of(const Point& point) const {
  Index cell{};
  for (int axis = 0; axis < dims; ++axis) {
    const auto count = static_cast<double>(cells[axis]);
    cell[axis] = static_cast<std::int64_t>(
        std::clamp((point[axis] - box.min[axis]) * count / box.side(axis), 0.0, count - 1));
  }
  return cell;
}

std::vector<Index> Lattice::steps(int layers) const {
  const int side = 2 * layers + 1;
  const Lattice block{.cells = {side, side, dims == 3 ? side : 1}};
  std::vector<Index> all(block.size());
  for (size_t k = 0; k < all.size(); ++k)
    all[k] = beside(block.index(k), {-layers, -layers, dims == 3 ? -layers : 0});
  std::ranges::stable_sort(
      all, {}, [](const Index& step) { return step[0] * step[0] + step[1] * step[1] + step[2] * step[2]; });
  return all;
}

}  // namespace sphlume
