// The particles of a fluid, and their depths.

#include <unordered_map>

#include "geometry/cut_cells.hpp"

namespace sphlume {

namespace {

/// That of the first fluid that holds the point, or 0. A solid in the fluid does not end it.
double weight_at(const Point& point, const Surroundings& around) {
  const auto fluid = std::ranges::find_if(around.fluids, [&](const Shape& each) {
    return each.covers(point) && (!contains(each.holes, point) || around.solids.contains(point));
  });
  return fluid == around.fluids.end() ? 0 : fluid->weight;
}

/// How far fluid of this weight reaches over a point.
double surface_over(const Point& start, double weight, const Surroundings& around, double step) {
  const Inside wet = [&](const Point& point) { return weight_at(point, around) == weight; };
  double height = 0;
  while (wet(along(start, around.up, height + step))) height += step;
  return height + find_crossing(wet, along(start, around.up, height), around.up, step, 40);
}

/// The layers of other fluids on a surface, each by its weight.
double load_on(Point surface, const Surroundings& around, double step) {
  const double clear = 1e-6 * step;
  double load = 0;
  while (true) {
    const Point start = along(surface, around.up, clear);
    const double weight = weight_at(start, around);
    if (weight == 0) return load;
    const double thickness = clear + surface_over(start, weight, around, step);
    load += weight * thickness;
    surface = along(surface, around.up, thickness);
  }
}

void find_depths(std::vector<Cell>& cells, const Shape& shape, const Surroundings& around) {
  const double pitch = std::pow(shape.cell_volume(), 1.0 / shape.dims());
  const Lattice lines = shape.cloud || shape.pose != Pose()
                            ? Lattice::fit(shape.bounds(), shape.dims(), pitch, 1)
                            : shape.lattice;
  // A step under a cell, and no simple fraction of one, lands in no seam between two stacked shapes.
  const double step = 0.77 * pitch;
  const bool is_alone =
      std::ranges::all_of(around.fluids, [&](const Shape& other) { return other.weight == shape.weight; });
  // For each vertical line, the stretch of it whose surface is known.
  struct Stretch {
    double bottom = HUGE_VAL, top = 0, load = 0;
  };
  std::unordered_map<size_t, Stretch> stretches;
  const auto measure = [&](const Point& start) {
    const double rise = surface_over(start, shape.weight, around, step);
    return Stretch{dot(start, around.up), dot(start, around.up) + rise,
                   is_alone ? 0 : load_on(along(start, around.up, rise), around, step) / shape.weight};
  };
  for (Cell& cell : cells) {
    const double height = dot(cell.centre, around.up);
    if (shape.level && is_alone) {
      cell.depth = *shape.level - cell.centre[shape.dims() - 1];
      continue;
    }
    const Index line = lines.cell_of(along(cell.centre, around.up, -height));
    Stretch& known = stretches[lines.number(line)];
    const bool is_known = height >= known.bottom && height <= known.top;
    // From the middle of the line, so that it does not matter which of its cells comes first.
    const Point middle = along(lines.centre(line), around.up, height - dot(lines.centre(line), around.up));
    const bool is_on_line = is_known || weight_at(middle, around) == shape.weight;
    if (is_on_line && !is_known) known = measure(middle);
    const auto [bottom, top, load] = is_on_line ? known : measure(cell.centre);
    cell.depth = top - height + load;
  }
}

/// Gives each scrap to the nearest particle that it touches. `numbers` are those of the particles' cells.
/// Returns the volume of the scraps in the rows `own` that touch none.
double hand_out(const std::vector<Piece>& scraps, const std::vector<size_t>& numbers, const Shape& shape,
                const CutCells& cut, const Rows& own, std::vector<Cell>& cells) {
  const Lattice& lattice = shape.lattice;
  const std::vector<Index> steps = lattice.steps(1);
  std::vector<Cell*> heirs(scraps.size());
  for (size_t k = 0; k < scraps.size(); ++k) {
    double least = HUGE_VAL;
    for (const Index& step : steps) {
      const Index other = beside(scraps[k].index, step);
      const auto found = std::ranges::lower_bound(numbers, lattice.number(other));
      if (!lattice.has(other) || found == numbers.end() || *found != lattice.number(other)) continue;
      Cell& cell = cells[found - numbers.begin()];
      const Point way = between(scraps[k].centroid, cell.centre);
      if (norm(way) >= least || !cut.is_free(along(scraps[k].centroid, way, 0.5))) continue;
      least = norm(way);
      heirs[k] = &cell;
    }
  }
  double left = 0;
  for (size_t k = 0; k < scraps.size(); ++k) {
    const double volume = scraps[k].fraction * shape.cell_volume();
    left += heirs[k] == nullptr && own.hold(scraps[k].index, lattice) ? volume : 0;
    if (heirs[k] == nullptr) continue;
    heirs[k]->volume += volume;
    const Point joint =
        along(heirs[k]->centre, between(heirs[k]->centre, scraps[k].centroid), volume / heirs[k]->volume);
    if (cut.is_free(joint)) heirs[k]->centre = joint;
  }
  return left;
}

}  // namespace

std::vector<Cell> fill_fluid(const Shape& shape, const Surroundings& around) {
  const CutCells cut(shape, around);
  const Lattice& lattice = shape.lattice;
  // Every rank has read all of a cloud.
  const Ranks ranks = shape.cloud ? Ranks() : around.ranks;
  const Rows own = Rows::share_of(shape, ranks);
  // Scraps come from the layer round those rows, and choose among the layer round that.
  const std::int64_t margin = 2 * (lattice.dims == 2 ? 1 : lattice.cells[1] + 1);
  std::vector<Cell> cells;
  std::vector<size_t> numbers;
  std::vector<Piece> scraps;
  cells.reserve(static_cast<size_t>(shape.candidate_cells() / ranks.size()) +
                (ranks.are_several() ? (2 * margin + 1) * lattice.cells[0] : 0));
  numbers.reserve(cells.capacity());
  cut.for_each(
      [&](const Piece& piece) {
        if (piece.fraction < 0.5) return scraps.push_back(piece);
        cells.push_back(
            {.centre = piece.centroid, .volume = piece.fraction * shape.cell_volume(), .row = piece.row});
        numbers.push_back(lattice.number(piece.index));
      },
      {std::max<std::int64_t>(own.begin - margin, 0), own.end + margin});
  const double left = ranks.sum(hand_out(scraps, numbers, shape, cut, own, cells));
  if (ranks.are_several()) {
    const auto start_of = [&](std::int64_t row) {
      return cells.begin() + (std::ranges::lower_bound(numbers, row * lattice.cells[0]) - numbers.begin());
    };
    cells.erase(start_of(own.end), cells.end());
    cells.erase(cells.begin(), start_of(own.begin));
  }
  const auto count = static_cast<double>(ranks.sum(cells.size()));
  for (Cell& cell : cells) cell.volume += left / count;
  if (!cells.empty()) find_depths(cells, shape, around);
  if (shape.cloud) keep_share(cells, around.ranks);
  return cells;
}

}  // namespace sphlume
