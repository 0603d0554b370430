#include "geometry/shape_union.hpp"

#include <algorithm>
#include <cmath>

namespace sphlume {
namespace {

/// With a margin, as bounds are rounded otherwise than a shape's own test is.
Bounds loose_bounds(const Shape& shape) {
  const Bounds box = shape.bounds();
  const double margin = 1e-9 * (norm(box.min) + norm(box.max) + norm(shape.pose.origin));
  return {along(box.min, {1, 1, 1}, -margin), along(box.max, {1, 1, 1}, margin)};
}

}  // namespace

/// A point outside belongs to the nearest bin.
Index ShapeUnion::Grid::bin_of(const Point& point) const {
  Index bin{};
  for (int axis = 0; axis < 3; ++axis) {
    const double place = (point[axis] - bounds.min[axis]) * bins_per_metre[axis];
    if (place > 0)
      bin[axis] = static_cast<std::int64_t>(std::min(place, static_cast<double>(bins[axis] - 1)));
  }
  return bin;
}

ShapeUnion::ShapeUnion(Shapes shapes) {
  auto grid = std::make_shared<Grid>();
  grid->shapes = std::move(shapes);
  grid->bounds = bounds_of(grid->shapes);
  constexpr size_t least_for_a_grid = 8;
  constexpr double bins_per_shape = 32;
  if (const size_t count = grid->shapes.size(); count >= least_for_a_grid) {
    const int dims = grid->shapes.front().dims();
    const double along_each = std::ceil(std::pow(bins_per_shape * static_cast<double>(count), 1.0 / dims));
    for (int axis = 0; axis < dims; ++axis) {
      grid->bins[axis] = static_cast<std::int64_t>(along_each);
      grid->bins_per_metre[axis] = along_each / grid->bounds.side(axis);
    }
  }
  grid->lists.resize(grid->bins[0] * grid->bins[1] * grid->bins[2]);
  for (std::uint32_t k = 0; k < grid->shapes.size(); ++k) {
    const Bounds& box = grid->boxes.emplace_back(loose_bounds(grid->shapes[k]));
    const Index first = grid->bin_of(box.min);
    const Index last = grid->bin_of(box.max);
    for (Index bin = first; bin[2] <= last[2]; ++bin[2]) {
      for (bin[1] = first[1]; bin[1] <= last[1]; ++bin[1]) {
        for (bin[0] = first[0]; bin[0] <= last[0]; ++bin[0]) grid->lists[grid->number(bin)].push_back(k);
      }
    }
  }
  index_ = std::move(grid);
}

bool ShapeUnion::contains(const Point& point) const {
  const Grid& grid = *index_;
  for (const std::uint32_t k : grid.lists[grid.lists.size() == 1 ? 0 : grid.number(grid.bin_of(point))]) {
    if (within(grid.boxes[k], point, grid.shapes[k].dims()) && grid.shapes[k].contains(point)) return true;
  }
  return false;
}

}  // namespace sphlume
