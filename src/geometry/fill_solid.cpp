// The particles of a solid, and where its surface is from each.
#include "geometry/thin_walls.hpp"

namespace sphlume {

namespace {

/// The least part of a cell that is worth a particle.
constexpr double least_fraction = 0.02;

/// Makes the cells of one shape. Several threads may ask.
class SolidFiller {
 public:
  SolidFiller(const Shape& shape, const ShapeUnion& own, const Surroundings& around, int layers)
      : cut(shape, around),
        surveyor([&around](const Point& point) { return around.solids.contains(around.periods.wrap(point)); },
                 shape, cut.steps()),
        shape_(shape),
        own_(own),
        periods_(around.periods),
        layers_(layers),
        keeps_deep_cells_(around.keeps_deep_cells) {
    for (const Shape& hole : shape.holes) holes_.push_back(hole.bounds());
  }

  /// Those in these rows that no plate passes through.
  [[nodiscard]] std::vector<Cell> bulk_in(const Rows& rows, const PatchesByCell& plates) const {
    std::vector<Cell> cells;
    cut.for_each(
        [&](const Piece& piece) {
          if (piece.fraction < least_fraction ||
              !patches_in(plates, shape_.lattice.number(piece.index)).empty())
            return;
          const std::optional<Cell> sliver = sliver_of_plate(piece, shape_, plates, surveyor);
          sliver ? cells.push_back(*sliver) : add(piece, cells);
        },
        rows);
    cells.shrink_to_fit();
    return cells;
  }

  /// Adds those of the plates in one cell of the lattice. What that holds goes to the first, unless it is
  /// part of something thicker.
  void add_plates(std::span<const CellPatch> plates, std::vector<Cell>& cells) const {
    const Piece piece = cut.measure(shape_.lattice.index(plates.front().number));
    const double volume = piece.fraction * shape_.cell_volume();
    const size_t first = cells.size();
    double in_plates = 0;
    for (const CellPatch& plate : plates) {
      Cell& cell = cells.emplace_back(surveyor.plate_at(plate.patch));
      cell.volume = least_fraction * shape_.cell_volume();
      in_plates += 2 * cell.inset * cell.area;
    }
    if (surveyor.is_thin(piece.centroid, plates.front().patch.normal) || volume < 1.5 * in_plates) {
      cells[first].volume = std::max(cells[first].volume, volume);
    } else if (piece.fraction >= least_fraction) {
      add(piece, cells);
    }
  }

  const CutCells cut;
  const Surveyor surveyor;

 private:
  [[nodiscard]] bool is_buried(const Point& centre) const {
    const auto is_near = [&](const Bounds& hole) {
      return hole.is_near(centre, shape_.dims(), 2 * layers_ * surveyor.size());
    };
    return shape_.buried && shape_.buried(shape_.pose.to_own(centre)) &&
           std::ranges::none_of(holes_, is_near);
  }

  [[nodiscard]] bool is_near_surface(const Point& centre) const {
    for (int layer = layers_; layer > 0; --layer) {
      const auto leaves = [&](const Point& step) {
        return !own_.contains(periods_.wrap(along(centre, step, layer)));
      };
      if (std::ranges::any_of(cut.steps(), leaves)) return true;
    }
    return false;
  }

  /// Unless it lies deep.
  void add(const Piece& piece, std::vector<Cell>& cells) const {
    if (!keeps_deep_cells_ && (is_buried(piece.centroid) || !is_near_surface(piece.centroid))) return;
    cells.push_back(
        {.centre = piece.centroid, .volume = piece.fraction * shape_.cell_volume(), .row = piece.row});
    surveyor.find_surface(cells.back());
  }

  const Shape& shape_;
  const ShapeUnion& own_;
  Periods periods_;
  int layers_;
  bool keeps_deep_cells_;
  std::vector<Bounds> holes_;
};

}  // namespace

std::array<CellSequence, 5> fill_solid(const Shape& shape, const ShapeUnion& own, const Surroundings& around,
                                       int layers) {
  const SolidFiller filler(shape, own, around, layers);
  const Surveyor& surveyor = filler.surveyor;
  const bool is_plain_slab =
      !around.keeps_deep_cells && !shape.patches && may_be_a_slab(shape, layers, surveyor.size());
  PatchesByCell plates =
      patches_by_cell(shape, is_plain_slab ? shape.surface : shape.patches, around.periods, surveyor.size());
  const auto is_wanted = [&](const Point& point) {
    return !around.window.holds || around.window.holds(point);
  };
  std::vector<Cell> own_cores = cores_of(shape, plates, around, surveyor, layers);
  std::erase_if(own_cores, [&](const Cell& core) { return !is_wanted(core.centre); });
  CellSequence cores(std::move(own_cores));
  plates = is_plain_slab ? PatchesByCell() : thin_patches(plates, surveyor);

  const Rows rows = Rows::share_of(shape, around.ranks);
  CellSequence bulk(
      filler.cut.map_rows(rows, [&](const Rows& block) { return filler.bulk_in(block, plates); }));
  CellSequence thin(map_blocks(plates.size(), [&](size_t begin, size_t end) {
    std::vector<Cell> cells;
    for (size_t k = begin; k < end; ++k) {
      const size_t number = plates[k].number;
      const bool is_first_in_cell = k == 0 || plates[k - 1].number != number;
      const Index index = shape.lattice.index(number);
      if (is_first_in_cell && rows.hold(index, shape.lattice) &&
          is_wanted(shape.pose.to_world(shape.lattice.centre(index))))
        filler.add_plates(patches_in(plates, number), cells);
    }
    return cells;
  }));
  CellSequence bulk_roots = roots_of(bulk, shape, surveyor);
  CellSequence thin_roots = roots_of(thin, shape, surveyor);
  return {std::move(bulk), std::move(thin), std::move(cores), std::move(bulk_roots), std::move(thin_roots)};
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
