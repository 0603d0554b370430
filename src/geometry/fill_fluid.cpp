// The particles of a fluid.

#include "geometry/cut_cells.hpp"
#include "geometry/depths.hpp"

namespace sphlume {

namespace {

/// The cells that hold a particle, and the scraps that are too small for one.
struct Pieces {
  FluidCells cells;
  std::vector<Piece> scraps;
};

Pieces find_pieces(const Shape& shape, const CutCells& cut, const Rows& rows) {
  const auto pieces_in = [&](const Rows& block) {
    Pieces found{FluidCells(shape), {}};
    cut.for_each(
        [&](const Piece& piece) {
          piece.fraction < 0.5 ? found.scraps.push_back(piece) : found.cells.push_back(piece);
        },
        block);
    return found;
  };
  Pieces all{FluidCells(shape), {}};
  for (const Pieces& block : cut.map_rows(rows, pieces_in)) {
    all.cells.append(block.cells);
    all.scraps.insert(all.scraps.end(), block.scraps.begin(), block.scraps.end());
  }
  return all;
}

/// The position of the nearest particle that a scrap touches, among those that are these steps away.
std::optional<size_t> heir_of(const Piece& scrap, const FluidCells& cells, const std::vector<Index>& steps,
                              const CutCells& cut) {
  std::optional<size_t> heir;
  double least = HUGE_VAL;
  for (const Index& step : steps) {
    const std::optional<size_t> position = cells.find(beside(scrap.index, step));
    if (!position) continue;
    const Point way = between(scrap.centroid, cells[*position].centre);
    if (norm(way) >= least || !cut.is_free(along(scrap.centroid, way, 0.5))) continue;
    least = norm(way);
    heir = position;
  }
  return heir;
}

/// Gives each scrap to its heir. Returns the volume of the scraps in the rows `own` that have none.
double hand_out(const std::vector<Piece>& scraps, const Shape& shape, const CutCells& cut, const Rows& own,
                FluidCells& cells) {
  const std::vector<Index> steps = shape.lattice.steps(1);
  std::vector<std::optional<size_t>> heirs(scraps.size());
  share_out(scraps.size(), [&](size_t begin, size_t end) {
    for (size_t k = begin; k < end; ++k) heirs[k] = heir_of(scraps[k], cells, steps, cut);
  });
  double left = 0;
  std::map<size_t, Cell> grown;
  for (size_t k = 0; k < scraps.size(); ++k) {
    const double volume = scraps[k].fraction * shape.cell_volume();
    left += !heirs[k] && own.hold(scraps[k].index, shape.lattice) ? volume : 0;
    if (!heirs[k]) continue;
    Cell& heir = grown.try_emplace(*heirs[k], cells[*heirs[k]]).first->second;
    heir.volume += volume;
    const Point joint = along(heir.centre, between(heir.centre, scraps[k].centroid), volume / heir.volume);
    if (cut.is_free(joint)) heir.centre = joint;
  }
  cells.replace(grown);
  return left;
}

/// Whether a step upward finds a gap among scattered points depends on where it starts. So each rank goes
/// through the points of the earlier ranks too, and finds the depths that one alone would.
FluidCells fill_cloud(const Shape& shape, const Surroundings& around) {
  const CutCells cut(shape, around);
  const Rows own = Rows::share_of(shape, around.ranks);
  FluidCells cells = find_pieces(shape, cut, {0, own.begin}).cells;
  const size_t begin = cells.size();
  cells.append(find_pieces(shape, cut, own).cells);
  if (cells.size() > 0) cells.set_depths(find_depths(cells, shape, around));
  cells.keep(begin, cells.size());
  return cells;
}

}  // namespace

FluidCells fill_fluid(const Shape& shape, const Surroundings& around) {
  if (shape.cloud) return fill_cloud(shape, around);
  const CutCells cut(shape, around);
  const Lattice& lattice = shape.lattice;
  const Ranks& ranks = around.ranks;
  const Rows own = Rows::share_of(shape, ranks);
  // Scraps come from the layer round those rows, and choose among the layer round that.
  const std::int64_t margin = 2 * (lattice.dims == 2 ? 1 : lattice.cells[1] + 1);
  Pieces pieces = find_pieces(shape, cut, {std::max<std::int64_t>(own.begin - margin, 0), own.end + margin});
  FluidCells cells = std::move(pieces.cells);
  const double left = ranks.sum(hand_out(pieces.scraps, shape, cut, own, cells));
  if (ranks.are_several())
    cells.keep(cells.count_before(own.begin * lattice.cells[0]),
               cells.count_before(own.end * lattice.cells[0]));
  // The heirs of those at a window's edge are only outside it.
  if (!around.window.holds) cells.add_to_each_volume(left / static_cast<double>(ranks.sum(cells.size())));
  if (cells.size() > 0) cells.set_depths(find_depths(cells, shape, around));
  return cells;
}

}  // namespace sphlume
