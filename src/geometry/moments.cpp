// The volume, centroid and second moments of a solid.
#include "geometry/cut_cells.hpp"

namespace sphlume {

Moments moments_of(const Shapes& shapes) {
  // Sums are taken from a corner, to keep their digits far from the origin.
  const Point corner = bounds_of(shapes).min;
  Moments sums;
  const auto add_square = [&](const Point& vector, double weight) {
    for (int row = 0; row < 3; ++row)
      sums.spread[row] = along(sums.spread[row], vector, weight * vector[row]);
  };
  Surroundings around;
  for (const Shape& shape : shapes) {
    const double before = sums.volume;
    CutCells(shape, around).for_each([&](const Piece& piece) {
      const double volume = piece.fraction * shape.cell_volume();
      const Point place = between(corner, piece.centroid);
      sums.volume += volume;
      sums.centroid = along(sums.centroid, place, volume);
      add_square(place, volume);
    });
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
