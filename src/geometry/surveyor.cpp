#include "geometry/surveyor.hpp"

#include <span>

namespace sphlume {
namespace {

/// In cells. Each face of a wall gives half of its plate or its core, so both must fall on one side of this.
/// It is no round number, at which rounding would decide for each face.
constexpr double thickest_plate = 1.275;
/// In cells too. No kernel reaches so far.
constexpr double beyond_reach = 8;

}  // namespace

Surveyor::Surveyor(Inside solid, const Shape& shape, const std::vector<Point>& steps)
    : solid_(std::move(solid)),
      shape_(shape),
      steps_(steps),
      dims_(shape.dims()),
      size_(std::max({shape.pitch(0), shape.pitch(1), shape.pitch(dims_ - 1)})) {}

void Surveyor::find_surface(Cell& cell) const {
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

  if (is_at_seam(cell.centre)) {
    // Fluid would squeeze between two balls that only just overlap. These meet at nearly a right angle.
    cell.inset = (dims_ == 2 ? 0.85 : 0.92) * size_;
    return;
  }
  const std::optional<Point> normal = normal_near(along(cell.centre, nearest, 1), unit(nearest));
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

bool Surveyor::is_at_seam(const Point& centre) const {
  const auto faces = std::span(steps_).first(2 * static_cast<size_t>(dims_));
  return std::ranges::any_of(faces, [&](const Point& one) {
    return !solid_(along(centre, one, 0.7)) && std::ranges::any_of(faces, [&](const Point& other) {
      const Point diagonal = along(one, other, 1);
      return std::abs(dot(unit(one), unit(other))) < 0.5 && !solid_(along(centre, other, 0.7)) &&
             solid_(along(centre, diagonal, 0.7));
    });
  });
}

std::optional<double> Surveyor::first_opening(const Point& at, const Point& way, double reach) const {
  for (const double part : {0.125, 0.25, 0.5, 1.0})
    if (!solid_(along(at, way, part * reach))) return part * reach;
  return std::nullopt;
}

bool Surveyor::is_thin(const Point& at, const Point& normal) const {
  return first_opening(at, normal, size_) && first_opening(at, scaled(normal, -1), size_);
}

std::optional<double> Surveyor::plates_opening(const Point& at, const Point& way) const {
  if (const std::optional<double> near = first_opening(at, way, size_)) return near;
  const double farthest = thickest_plate * size_;
  return solid_(along(at, way, farthest)) ? std::nullopt : std::optional(farthest);
}

bool Surveyor::is_face_of_plate(const Patch& patch) const {
  return plates_opening(patch.centre, patch.normal) && plates_opening(patch.centre, scaled(patch.normal, -1));
}

Cell Surveyor::plate_at(const Patch& patch) const {
  constexpr int samples = 50;
  double thickness = 0;
  double moment = 0;
  const double top = plates_opening(patch.centre, patch.normal).value_or(size_);
  const double bottom = -plates_opening(patch.centre, scaled(patch.normal, -1)).value_or(size_);
  for (int k = -2 * samples; k < 2 * samples; ++k) {
    const double height = (k + 0.5) / samples * size_;
    if (height > top || height < bottom || !solid_(along(patch.centre, patch.normal, height))) continue;
    thickness += size_ / samples;
    moment += height * size_ / samples;
  }
  return {.centre = along(patch.centre, patch.normal, thickness > 0 ? moment / thickness : 0),
          .normal = patch.normal,
          .inset = thickness / 2,
          .area = patch.area / 2};
}

std::optional<Cell> Surveyor::core_at(const Patch& patch, double most_cells) const {
  const auto is_solid = [&](double cells) {
    return solid_(along(patch.centre, patch.normal, cells * size_));
  };
  if (is_solid(0.5) == is_solid(-0.5)) return std::nullopt;
  const double sense = is_solid(0.5) ? 1 : -1;
  int halves = 1;
  while (halves < 2 * most_cells && is_solid(sense * (halves + 1) / 2)) ++halves;
  if (halves >= 2 * most_cells) return std::nullopt;

  const Point way = scaled(patch.normal, sense);
  const double inside = halves * size_ / 2;
  const double thickness =
      inside + find_crossing(solid_, along(patch.centre, way, inside), way, size_ / 2, 12);
  if (thickness < thickest_plate * size_ || thickness > most_cells * size_) return std::nullopt;
  const Point middle = along(patch.centre, way, thickness / 2);
  for (int k = 0; k < dims_ - 1; ++k) {
    const Point aside = scaled(tangents(way)[k], 1.1 * thickness);
    if (!solid_(along(middle, aside, 1)) && !solid_(along(middle, aside, -1))) return std::nullopt;
  }
  const std::optional<Point> far_normal = normal_near(along(patch.centre, way, thickness), way);
  if (!far_normal || dot(*far_normal, way) < 0.99) return std::nullopt;
  return Cell{.centre = middle, .normal = patch.normal, .inset = -thickness / 2, .area = patch.area / 2};
}

Cell Surveyor::root_at(const Point& centre, const Cell& plate) const {
  const double front = way_out(centre, plate.normal);
  const double back = way_out(centre, scaled(plate.normal, -1));
  return {.centre = centre,
          .normal = scaled(plate.normal, front < back ? -1 : 1),
          .inset = -std::min(front, back),
          .area = plate.area,
          .root = 1};
}

void Surveyor::add_corner_roots(const Cell& plate, const Point& one, const Point& other,
                                std::vector<Cell>& roots) const {
  for (const auto& [k, l] : {std::pair{1, 1}, {1, 2}, {2, 1}, {2, 2}}) {
    const Point centre = along(along(plate.centre, one, k), other, l);
    // Along a slanted edge, the straight roots of the plate's other cells reach it.
    const auto is_thick_behind = [&](int back) {
      return !is_thin(along(centre, one, -back), plate.normal) &&
             !is_thin(along(centre, other, -back), plate.normal);
    };
    if (!solid_(centre) || !std::ranges::all_of(std::array{0, 1, 2, 3, 4}, is_thick_behind)) continue;
    // Deep in the solid, its own particles fill the corner.
    const Cell root = root_at(centre, plate);
    if (-root.inset < beyond_reach * size_) roots.push_back(root);
  }
}

std::vector<Cell> Surveyor::roots_of(const Cell& plate) const {
  std::vector<Cell> roots;
  // For each of the plate's tangents, the steps along it that lead into a thick solid.
  std::array<std::vector<Point>, 2> inward;
  for (int way = 0; way < 2 * (dims_ - 1); ++way) {
    const Point step = scaled(tangents(plate.normal)[way / 2], way % 2 == 0 ? size_ : -size_);
    const Point first = along(plate.centre, step, 1);
    const Point second = along(plate.centre, step, 2);
    if (!solid_(first) || !solid_(second) || is_thin(first, plate.normal) || is_thin(second, plate.normal))
      continue;
    inward[way / 2].push_back(step);
    for (int k = 1; k <= 4 && solid_(along(plate.centre, step, k)); ++k) {
      const Cell root = root_at(along(plate.centre, step, k), plate);
      // Past two, a root serves only to fill the room behind a plate that meets the solid at a slant.
      if (k > 2 && -root.inset >= beyond_reach * size_) break;
      roots.push_back(root);
    }
  }
  for (const Point& one : inward[0]) {
    for (const Point& other : inward[1]) add_corner_roots(plate, one, other, roots);
  }
  return roots;
}

double Surveyor::way_out(const Point& at, const Point& way) const {
  for (int halves = 1; halves < 7; ++halves) {
    if (solid_(along(at, way, halves * size_ / 2))) continue;
    const double inside = (halves - 1) * size_ / 2;
    return std::max(inside + find_crossing(solid_, along(at, way, inside), way, size_ / 2, 12), 0.01 * size_);
  }
  return beyond_reach * size_;
}

bool Surveyor::is_near_bulk(const Point& at) const {
  const auto faces = std::span(steps_).first(2 * static_cast<size_t>(dims_));
  return std::ranges::any_of(steps_, [&](const Point& step) {
    const Point there = along(at, step, 2);
    return std::ranges::all_of(
               faces,
               [&](const Point& way) { return shape_.contains(along(there, unit(way), 0.7 * size_)); }) &&
           shape_.contains(there);
  });
}

bool Surveyor::make_plate(Cell& cell, const Point& way, double front) const {
  const auto room = first_opening(cell.centre, scaled(way, -1), thickest_plate * size_ - front);
  if (!room || is_near_bulk(cell.centre)) return false;
  const double back = find_crossing(solid_, cell.centre, scaled(way, -1), *room, 20);
  if (std::abs(front - back) > 0.01 * size_) cell.centre = along(cell.centre, way, (front - back) / 2);
  cell.normal = way;
  cell.inset = (front + back) / 2;
  cell.area = cell.volume / (front + back);
  return true;
}

std::optional<Point> Surveyor::normal_near(const Point& surface, const Point& guess) const {
  for (const double first : {0.0, 0.3, -0.3}) {
    for (const double second : {0.0, 0.3, -0.3}) {
      if (dims_ == 2 && second != 0) continue;
      const Point shift =
          along(scaled(tangents(guess)[0], first * size_), tangents(guess)[1], second * size_);
      const std::optional<Point> normal = normal_at(along(surface, shift, 1), guess);
      if (!normal) continue;
      if (first == 0 && second == 0) return normal;
      const Point in_face = along(surface, along(shift, *normal, -dot(shift, *normal)), 1);
      if (solid_(along(in_face, *normal, -0.02 * size_)) && !solid_(along(in_face, *normal, 0.02 * size_)))
        return normal;
    }
  }
  return std::nullopt;
}

std::optional<Point> Surveyor::normal_at(const Point& surface, const Point& guess) const {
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

}  // namespace sphlume
