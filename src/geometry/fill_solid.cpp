// The particles of a solid, and where its surface is from each.
#include <span>
#include <utility>

#include "core/parallel.hpp"
#include "geometry/thin_walls.hpp"

namespace sphlume {

namespace {

/// The least part of a cell that is worth a particle.
constexpr double least_fraction = 0.02;
/// The inside of a thick solid is never held whole.
constexpr size_t batch = 1 << 20;

}  // namespace

std::array<std::vector<Cell>, 5> fill_solid(const Shape& shape, const ShapeUnion& own,
                                            const Surroundings& around, int layers) {
  const CutCells cut(shape, around);
  const Surveyor surveyor(
      [&](const Point& point) { return around.solids.contains(around.periods.wrap(point)); }, shape,
      cut.steps());
  const auto is_near_surface = [&](const Point& centre) {
    for (int layer = layers; layer > 0; --layer) {
      const auto leaves = [&](const Point& step) {
        return !own.contains(around.periods.wrap(along(centre, step, layer)));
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

  const bool is_plain_slab = !shape.patches && may_be_a_slab(shape, layers, surveyor.size());
  PatchesByCell plates =
      patches_by_cell(shape, is_plain_slab ? shape.surface : shape.patches, around.periods, surveyor.size());
  std::vector<Cell> cores = cores_of(shape, plates, around, surveyor, layers);
  std::erase_if(plates, [&](const auto& each) {
    return is_plain_slab || !surveyor.is_thin(each.second.centre, each.second.normal);
  });
  const Rows rows = Rows::share_of(shape, around.ranks);
  cut.for_each(
      [&](const Piece& piece) {
        if (piece.fraction < least_fraction || plates.contains(shape.lattice.number(piece.index))) return;
        const std::optional<Cell> sliver = sliver_of_plate(piece, shape, plates, surveyor);
        sliver ? cells.push_back(*sliver) : add(piece);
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
    const double volume = piece.fraction * shape.cell_volume();
    const bool is_thin = surveyor.is_thin(piece.centroid, plate->second.normal);
    const size_t first = cells.size();
    double in_plates = 0;
    for (; plate != plates.end() && plate->first == number; ++plate) {
      Cell& cell = cells.emplace_back(surveyor.plate_at(plate->second));
      cell.volume = least_fraction * shape.cell_volume();
      in_plates += 2 * cell.inset * cell.area;
    }
    if (is_thin || volume < 1.5 * in_plates) {
      cells[first].volume = std::max(cells[first].volume, volume);
    } else {
      add(piece);
    }
  }
  survey();
  std::vector<Cell> bulk_roots = roots_of(bulk, shape, surveyor);
  std::vector<Cell> roots = roots_of(cells, shape, surveyor);
  return {std::move(bulk), std::move(cells), std::move(cores), std::move(bulk_roots), std::move(roots)};
}

std::optional<double> floor_under(Point point, double top, const ShapeUnion& solids, double spacing) {
  if (solids.shapes().empty()) return std::nullopt;
  const int vertical = solids.shapes().front().dims() - 1;
  const Inside solid = [&](const Point& at) { return solids.contains(at); };
  Point up{};
  up[vertical] = 1;
  const double step = 0.37 * spacing;
  for (point[vertical] = solids.bounds().min[vertical] + step; point[vertical] < top;
       point[vertical] += step) {
    if (solid(point) && !solid(along(point, up, step)))
      return point[vertical] + find_crossing(solid, point, up, step, 50);
  }
  return std::nullopt;
}

}  // namespace sphlume
