// The volume, centroid and second moments of a solid.
#include <set>

#include "geometry/cut_cells.hpp"
#include "geometry/winding.hpp"

namespace sphlume {
namespace {

/// The cells through which a part passes that is thinner than they are, and may miss their corners.
std::set<size_t> thin_cells(const Shape& shape) {
  std::set<size_t> cells;
  if (!shape.patches) return cells;
  const double size = shape.pitch(0);
  shape.patches(size / 4, [&](const Patch& patch) {
    const auto is_solid = [&](double height) {
      return shape.contains(shape.pose.to_world(along(patch.centre, patch.normal, height)));
    };
    if (is_solid(size) || is_solid(-size)) return;
    const Point reach{size / 6, size / 6, size / 6};
    for_each_touched(shape.lattice, {between(reach, patch.centre), along(patch.centre, reach, 1)},
                     [&](size_t cell) { cells.insert(cell); });
  });
  return cells;
}

}  // namespace

Moments moments_of(const Shapes& shapes) {
  // Sums are taken from a corner, to keep their digits far from the origin.
  const Point corner = bounds_of(shapes).min;
  Moments sums;
  const auto add_square = [&](const Point& vector, double weight) {
    for (int row = 0; row < 3; ++row)
      sums.second_moment[row] = along(sums.second_moment[row], vector, weight * vector[row]);
  };
  Surroundings around;
  for (const Shape& shape : shapes) {
    const double before = sums.volume;
    const auto add = [&](const Piece& piece) {
      const double volume = piece.fraction * shape.cell_volume();
      const Point place = between(corner, piece.centroid);
      sums.volume += volume;
      sums.centroid = along(sums.centroid, place, volume);
      add_square(place, volume);
    };
    const std::set<size_t> thin = thin_cells(shape);
    CutCells(shape, around).for_each([&](const Piece& piece) {
      if (thin.empty() || !thin.contains(shape.lattice.number(piece.index))) add(piece);
    });
    // Few samples fall in a thin part, so it gets more.
    const CutCells finely(shape, around, true);
    for (const size_t cell : thin) add(finely.measure(shape.lattice.index(cell)));
    for (int axis = 0; axis < shape.dims(); ++axis)
      add_square(scaled(shape.pose.axes[axis], shape.pitch(axis)), (sums.volume - before) / 12);
    around.taken.push_back(shape);
  }
  const Point mean = sums.volume > 0 ? scaled(sums.centroid, 1 / sums.volume) : Point{};
  add_square(mean, -sums.volume);
  sums.centroid = along(corner, mean, 1);
  return sums;
}

}  // namespace sphlume
