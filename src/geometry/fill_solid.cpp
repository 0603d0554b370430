// The particles of a solid, and where its surface is from each.
#include <map>
#include <span>
#include <utility>

#include "core/parallel.hpp"
#include "geometry/cut_cells.hpp"

namespace sphlume {

namespace {

/// The least part of a cell that is worth a particle.
constexpr double least_fraction = 0.02;
/// The inside of a thick solid is never held whole.
constexpr size_t batch = 1 << 20;

class Surveyor {
 public:
  Surveyor(Inside solid, const Shape& shape, const std::vector<Point>& steps)
      : solid_(std::move(solid)),
        shape_(shape),
        steps_(steps),
        dims_(shape.dims()),
        size_(std::max({shape.pitch(0), shape.pitch(1), shape.pitch(dims_ - 1)})) {}

  /// From the points at which the ways to the neighbouring cells leave the solid.
  void find_surface(Cell& cell) const {
    std::vector<Point> exits;
    for (const Point& step : steps_) {
      const double reach = std::min(1.0, 0.7 * size_ / norm(step));
      if (solid_(along(cell.centre, step, reach))) continue;
      exits.push_back(scaled(step, find_crossing(solid_, cell.centre, step, reach, 16)));
    }
    if (exits.empty()) return;
    const Point nearest = std::ranges::min(exits, {}, norm);
    for (const Point& exit : exits) {
      if (norm(exit) < 1.05 * norm(nearest) && make_plate(cell, unit(exit), norm(exit))) return;
    }

    const std::optional<Point> normal = normal_at(along(cell.centre, nearest, 1), unit(nearest));
    cell.inset = norm(nearest);
    if (!normal) return;
    const Point lowest = std::ranges::min(exits, {}, [&](const Point& exit) { return dot(exit, *normal); });
    if (dot(between(lowest, nearest), *normal) > 0.25 * size_) {
      // At an edge, a ball that holds the whole cell.
      cell.inset =
          std::min(std::hypot(norm(nearest), norm(lowest)), size_ / std::sqrt(2.0)) * std::sqrt(dims_ / 2.0);
    } else {
      cell.normal = *normal;
      cell.inset = dot(nearest, *normal);
    }
  }

  [[nodiscard]] bool is_thin(const Point& at, const Point& normal) const {
    return !solid_(along(at, normal, size_)) && !solid_(along(at, normal, -size_));
  }

  /// In the middle of the plate that has this patch on one or both faces.
  [[nodiscard]] Cell plate_at(const Patch& patch) const {
    constexpr int samples = 50;
    double thickness = 0;
    double moment = 0;
    for (int k = -samples; k < samples; ++k) {
      const double height = (k + 0.5) / samples * size_;
      if (!solid_(along(patch.centre, patch.normal, height))) continue;
      thickness += size_ / samples;
      moment += height * size_ / samples;
    }
    return {.centre = along(patch.centre, patch.normal, thickness > 0 ? moment / thickness : 0),
            .normal = patch.normal,
            .inset = thickness / 2,
            .area = patch.area / 2};
  }

  [[nodiscard]] double size() const { return size_; }

 private:
  /// Whether the shape grows thick within two cells, as it does behind a corner.
  [[nodiscard]] bool is_near_bulk(const Point& at) const {
    const auto faces = std::span(steps_).first(2 * static_cast<size_t>(dims_));
    return std::ranges::any_of(steps_, [&](const Point& step) {
      const Point there = along(at, step, 2);
      return std::ranges::all_of(
                 faces,
                 [&](const Point& way) { return shape_.contains(along(there, unit(way), 0.7 * size_)); }) &&
             shape_.contains(there);
    });
  }

  bool make_plate(Cell& cell, const Point& way, double front) const {
    const double room = 1.3 * size_ - front;
    if (solid_(along(cell.centre, way, -room)) || is_near_bulk(cell.centre)) return false;
    const double back = find_crossing(solid_, cell.centre, scaled(way, -1), room, 20);
    if (std::abs(front - back) > 0.01 * size_) cell.centre = along(cell.centre, way, (front - back) / 2);
    cell.normal = way;
    cell.inset = (front + back) / 2;
    cell.area = cell.volume / (front + back);
    return true;
  }

  /// From the surface's slopes against a guess at it. There is none where the surface has a kink.
  [[nodiscard]] std::optional<Point> normal_at(const Point& surface, const Point& guess) const {
    const double offset = 0.2 * size_;
    const double range = 0.3 * size_;
    Point normal = guess;
    for (int k = 0; k < dims_ - 1; ++k) {
      const Point tangent = tangents(guess)[k];
      std::array<double, 2> heights{};
      for (const int side : {0, 1}) {
        const Point start = along(along(surface, tangent, (2 * side - 1) * offset), guess, -range);
        if (!solid_(start) || solid_(along(start, guess, 2 * range))) return std::nullopt;
        heights[side] = find_crossing(solid_, start, guess, 2 * range, 10) - range;
      }
      if (std::abs(heights[0] + heights[1]) > 0.04 * size_) return std::nullopt;
      normal = along(normal, tangent, (heights[0] - heights[1]) / (2 * offset));
    }
    return unit(normal);
  }

  Inside solid_;
  const Shape& shape_;
  const std::vector<Point>& steps_;
  int dims_;
  double size_;
};

/// The shape's surface where it is thinner than a cell, by the number of the cell. A cell has a patch for
/// each axis that the surface faces there, so that plates which meet leave no gap.
std::multimap<size_t, Patch> thin_patches(const Shape& shape, const Surroundings& around,
                                          const Surveyor& surveyor) {
  if (!shape.patches) return {};
  std::map<std::pair<size_t, int>, Patch> sums;
  shape.patches(surveyor.size() / 2, [&](const Patch& patch) {
    const int facing =
        std::ranges::max(std::array{0, 1, 2}, {}, [&](int axis) { return std::abs(patch.normal[axis]); });
    Patch& sum = sums[{shape.lattice.number(shape.lattice.cell_of(patch.centre)), facing}];
    sum = {along(sum.centre, patch.centre, patch.area),
           along(sum.normal, patch.normal, std::copysign(patch.area, patch.normal[facing])),
           sum.area + patch.area};
  });
  std::multimap<size_t, Patch> thin;
  for (const auto& [key, sum] : sums) {
    const Patch patch{shape.pose.to_world(scaled(sum.centre, 1 / sum.area)),
                      shape.pose.turn(unit(sum.normal)), sum.area};
    const bool is_there =
        !contains(shape.holes, patch.centre) && around.periods.wrap(patch.centre) == patch.centre;
    if (is_there && surveyor.is_thin(patch.centre, patch.normal)) thin.emplace(key.first, patch);
  }
  return thin;
}

}  // namespace

std::array<std::vector<Cell>, 2> fill_solid(const Shape& shape, const Shapes& own, const Surroundings& around,
                                            int layers) {
  const CutCells cut(shape, around);
  const Surveyor surveyor(
      [&](const Point& point) { return contains(around.solids, around.periods.wrap(point)); }, shape,
      cut.steps());
  const auto is_near_surface = [&](const Point& centre) {
    for (int layer = layers; layer > 0; --layer) {
      const auto leaves = [&](const Point& step) {
        return !contains(own, around.periods.wrap(along(centre, step, layer)));
      };
      if (std::ranges::any_of(cut.steps(), leaves)) return true;
    }
    return false;
  };
  std::vector<Cell> cells;
  const auto add = [&](const Piece& piece) {
    if (piece.fraction >= least_fraction)
      cells.push_back(
          {.centre = piece.centroid, .volume = piece.fraction * shape.cell_volume(), .row = piece.row});
  };
  // Surveys the cells that are not plates yet, and drops those that lie deep.
  size_t surveyed = 0;
  const auto survey = [&] {
    share_out(cells.size() - surveyed, [&](size_t begin, size_t end) {
      for (Cell& cell : std::span(cells).subspan(surveyed + begin, end - begin)) {
        if (cell.area != 0) continue;
        is_near_surface(cell.centre) ? surveyor.find_surface(cell) : static_cast<void>(cell.volume = 0);
      }
    });
    std::erase_if(cells, [](const Cell& cell) { return cell.volume == 0; });
    surveyed = cells.size();
  };

  const std::multimap<size_t, Patch> plates = thin_patches(shape, around, surveyor);
  const Rows rows = Rows::share_of(shape, around.ranks);
  cut.for_each(
      [&](const Piece& piece) {
        if (!plates.contains(shape.lattice.number(piece.index))) add(piece);
        if (cells.size() > surveyed + batch) survey();
      },
      rows);
  survey();
  std::vector<Cell> bulk = std::exchange(cells, {});
  surveyed = 0;
  for (auto plate = plates.begin(); plate != plates.end();) {
    // What the cell holds goes to its first plate, unless it is part of something thicker.
    const size_t number = plate->first;
    if (!rows.hold(shape.lattice.index(number), shape.lattice)) {
      ++plate;
      continue;
    }
    const Piece piece = cut.measure(shape.lattice.index(number));
    double fraction = surveyor.is_thin(piece.centroid, plate->second.normal) ? piece.fraction : 0;
    if (fraction == 0) add(piece);
    for (; plate != plates.end() && plate->first == number; ++plate, fraction = 0) {
      cells.emplace_back(surveyor.plate_at(plate->second)).volume =
          std::max(fraction, least_fraction) * shape.cell_volume();
    }
  }
  survey();
  return {std::move(bulk), std::move(cells)};
}

std::optional<double> floor_under(Point point, double top, const Shapes& solids, double spacing) {
  if (solids.empty()) return std::nullopt;
  const int vertical = solids.front().dims() - 1;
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
