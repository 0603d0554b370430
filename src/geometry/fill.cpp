#include "geometry/fill.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace sphlume {
namespace {

/// Visits a cloud's points, or the cells of a lattice: x fastest, leaping over its hollow.
template <class Visit>
void for_each_cell(const Shape& shape, const Periods& periods, Visit visit) {
  if (shape.cloud) {
    auto row = static_cast<double>(shape.cloud->first_row);
    for (const Point& point : shape.cloud->points)
      visit(Cell{.centre = point, .volume = shape.cell_volume(), .row = row++});
    return;
  }
  const auto centre = [&](int axis, std::int64_t index) {
    return axis < shape.dims ? shape.bounds.min[axis] + (static_cast<double>(index) + 0.5) * shape.pitch(axis)
                             : 0;
  };
  const auto in_hollow = [&](int axis, double at) {
    return axis >= shape.dims || (at > shape.hollow.min[axis] && at < shape.hollow.max[axis]);
  };
  for (std::int64_t k = 0; k < shape.cells[2]; ++k) {
    for (std::int64_t j = 0; j < shape.cells[1]; ++j) {
      for (std::int64_t i = 0; i < shape.cells[0]; ++i) {
        const Point point{centre(0, i), centre(1, j), centre(2, k)};
        if (in_hollow(0, point[0]) && in_hollow(1, point[1]) && in_hollow(2, point[2])) {
          i += std::llround(shape.hollow.side(0) / shape.pitch(0)) - 1;
        } else if (periods.wrap(point) == point) {
          visit(Cell{.centre = point, .volume = shape.cell_volume()});
        }
      }
    }
  }
}

/// The steps to the cells around a cell: through its faces first, then its edges and corners.
std::vector<Point> steps_around(const Shape& shape) {
  std::vector<Point> steps;
  for (const int moves : {1, 2, 3}) {
    for (int code = 0; code < 27; ++code) {
      const std::array<int, 3> step{code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1};
      if (std::abs(step[0]) + std::abs(step[1]) + std::abs(step[2]) != moves ||
          (shape.dims == 2 && step[2] != 0))
        continue;
      steps.push_back({step[0] * shape.pitch(0), step[1] * shape.pitch(1), step[2] * shape.pitch(2)});
    }
  }
  return steps;
}

/// The part of a cell that is inside, from a lattice of samples whose coordinates all differ.
double filled_part(const Inside& inside, const Point& centre, const Shape& shape) {
  constexpr int samples = 200;
  constexpr std::array strides{1, 59, 81};
  int hits = 0;
  for (int k = 0; k < samples; ++k) {
    Point point = centre;
    for (int axis = 0; axis < shape.dims; ++axis) {
      point[axis] += ((k * strides[axis] % samples + 0.5) / samples - 0.5) * shape.pitch(axis);
    }
    hits += inside(point) ? 1 : 0;
  }
  return 1.0 * hits / samples;
}

bool overlap(const Shape& a, const Shape& b) {
  bool in_hollow = true;
  for (int axis = 0; axis < a.dims; ++axis) {
    if (a.bounds.max[axis] <= b.bounds.min[axis] || a.bounds.min[axis] >= b.bounds.max[axis]) return false;
    in_hollow =
        in_hollow && a.bounds.min[axis] >= b.hollow.min[axis] && a.bounds.max[axis] <= b.hollow.max[axis];
  }
  return !in_hollow;
}

Shapes overlapping(const Shape& shape, Shapes others) {
  std::erase_if(others, [&](const Shape& other) { return !overlap(shape, other); });
  return others;
}

/// The height of the fluid's surface over a point. A solid in the fluid does not end it.
double surface_over(const Point& start, const Surroundings& around, double step) {
  const Inside wet = [&](const Point& point) {
    return std::ranges::any_of(around.fluids, [&](const Shape& fluid) {
      return fluid.covers(point) && (!contains(fluid.holes, point) || contains(around.solids, point));
    });
  };
  double height = 0;
  // A step under a cell, and no simple fraction of one, lands in no seam between two stacked shapes.
  step *= 0.77;
  while (wet(along(start, around.up, height + step))) height += step;
  return height + find_crossing(wet, along(start, around.up, height), around.up, step, 40);
}

double dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// The plane through some points, as its normal over its distance from the origin: by least squares, as
/// each point x should give x . plane = 1.
Point fit_plane(const std::vector<Point>& points) {
  std::array<Point, 3> matrix{{{1e-6, 0, 0}, {0, 1e-6, 0}, {0, 0, 1e-6}}};
  Point plane{};
  for (const Point& point : points) {
    const double weight = 1 / dot(point, point);
    plane = along(plane, point, weight);
    for (int row = 0; row < 3; ++row) matrix[row] = along(matrix[row], point, weight * point[row]);
  }
  for (int pivot = 0; pivot < 3; ++pivot) {
    for (const int row : {(pivot + 1) % 3, (pivot + 2) % 3}) {
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      matrix[row] = along(matrix[row], matrix[pivot], -factor);
      plane[row] -= factor * plane[pivot];
    }
  }
  for (int row = 0; row < 3; ++row) plane[row] /= matrix[row][row];
  return plane;
}

/// From the points at which the ways to the neighbouring cells leave the solid.
void find_surface(Cell& cell, const Inside& solid, const std::vector<Point>& steps) {
  std::vector<Point> exits;
  for (const Point& step : steps) {
    if (solid(along(cell.centre, step, 1))) continue;
    exits.push_back(along({}, step, find_crossing(solid, cell.centre, step, 1, 12)));
  }
  if (exits.empty()) return;
  const Point plane = fit_plane(exits);
  const double inset = 1 / std::sqrt(dot(plane, plane));
  const Point normal = along({}, plane, inset);
  const double half_diagonal = std::sqrt(dot(steps.back(), steps.back())) / 2;
  const auto is_on_plane = [&](const Point& exit) {
    return std::abs(dot(exit, normal) - inset) < 0.1 * half_diagonal;
  };
  if (std::ranges::all_of(exits, is_on_plane)) {
    cell.normal = normal;
    cell.inset = inset;
    return;
  }
  for (const Point& exit : exits)
    cell.inset = std::clamp(std::sqrt(dot(exit, exit)), cell.inset, half_diagonal);
}

}  // namespace

std::vector<Cell> fill_fluid(const Shape& shape, const Surroundings& around) {
  const Shapes taken = overlapping(shape, around.taken);
  const Inside free = [&](const Point& point) { return shape.contains(point) && !contains(taken, point); };
  const bool whole = taken.empty() && shape.holes.empty() && !shape.inside;
  const std::vector<Point> steps = steps_around(shape);
  const auto corners = std::span(steps).last(size_t{1} << shape.dims);
  const int vertical =
      static_cast<int>(std::ranges::find_if(around.up, [](double x) { return x != 0; }) - around.up.begin());

  std::vector<Cell> cells;
  double filled_cells = 0;
  // For each vertical line, the stretch of it whose surface is known.
  std::map<Point, std::pair<double, double>> stretches;
  for_each_cell(shape, around.periods, [&](Cell cell) {
    const Point& centre = cell.centre;
    const bool inside = whole || free(centre);
    const bool cut = !whole && !shape.cloud && std::ranges::any_of(corners, [&](const Point& step) {
      return free(along(centre, step, 0.499)) != inside;
    });
    filled_cells += cut ? filled_part(free, centre, shape) : inside ? 1 : 0;
    if (!inside) return;
    Point line = centre;
    line[vertical] = 0;
    const double height = centre[vertical] * around.up[vertical];
    auto& [bottom, top] = stretches.try_emplace(line, HUGE_VAL, 0).first->second;
    if (height < bottom || height > top) {
      bottom = height;
      top = height + surface_over(centre, around, shape.pitch(vertical));
    }
    cell.depth = top - height;
    cells.push_back(cell);
  });
  for (Cell& cell : cells)
    cell.volume = shape.cell_volume() * filled_cells / static_cast<double>(cells.size());
  return cells;
}

std::vector<Cell> fill_solid(const Shape& shape, const Shapes& own, const Surroundings& around, int layers) {
  const Shapes taken = overlapping(shape, around.taken);
  const Inside solid = [&](const Point& point) {
    const Point image = around.periods.wrap(point);
    return shape.contains(image) || contains(around.solids, image);
  };
  const std::vector<Point> steps = steps_around(shape);
  const auto near_surface = [&](const Point& centre) {
    for (int layer = layers; layer > 0; --layer) {
      if (std::ranges::any_of(steps, [&](const Point& step) {
            return !contains(own, around.periods.wrap(along(centre, step, layer)));
          }))
        return true;
    }
    return false;
  };
  std::vector<Cell> cells;
  for_each_cell(shape, around.periods, [&](const Cell& cell) {
    if (!shape.contains(cell.centre) || contains(taken, cell.centre) || !near_surface(cell.centre)) return;
    find_surface(cells.emplace_back(cell), solid, steps);
  });
  return cells;
}

std::optional<double> floor_under(Point point, double top, const Shapes& solids, double spacing) {
  if (solids.empty()) return std::nullopt;
  const int vertical = solids.front().dims - 1;
  const Inside solid = [&](const Point& at) { return contains(solids, at); };
  Point up{};
  up[vertical] = 1;
  const double step = 0.37 * spacing;
  for (point[vertical] = bounds_of(solids).min[vertical] + step; point[vertical] < top;
       point[vertical] += step) {
    if (solid(point) && !solid(along(point, up, step)))
      return point[vertical] + find_crossing(solid, point, up, step, 50);
  }
  return std::nullopt;
}

}  // namespace sphlume
