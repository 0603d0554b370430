#include "geometry/thin_walls.hpp"

namespace sphlume {
namespace {

/// A core stands for no volume, but a particle must have a mass.
constexpr double core_fraction = 1e-6;

/// In cells, for a kernel that reaches through so many layers. Up to the first, fluid feels what is behind a
/// wall. Up to the second, some of the wall's particles feel the fluid on both sides.
double thickest_seen_through(int layers) { return layers - 1.2; }
double thickest_felt_from_both_sides(int layers) { return 1.5 * layers - 0.9; }

/// Visits the patches in the cells that these steps lead to.
template <class Visit>
void for_each_near(const PatchesByCell& patches, const Lattice& lattice, const Index& cell,
                   const std::vector<Index>& steps, const Visit& visit) {
  for (const Index& step : steps) {
    const Index index = beside(cell, step);
    if (!lattice.has(index)) continue;
    for (auto [each, end] = patches.equal_range(lattice.number(index)); each != end; ++each)
      visit(each->second);
  }
}

}  // namespace

PatchesByCell patches_by_cell(const Shape& shape, const Surface& surface, const Periods& periods,
                              double size) {
  if (!surface) return {};
  std::map<std::pair<size_t, int>, Patch> sums;
  surface(size / 2, [&](const Patch& patch) {
    const int facing =
        std::ranges::max(std::array{0, 1, 2}, {}, [&](int axis) { return std::abs(patch.normal[axis]); });
    Patch& sum = sums[{shape.lattice.number(shape.lattice.cell_of(patch.centre)), facing}];
    sum = {along(sum.centre, patch.centre, patch.area),
           along(sum.normal, patch.normal, std::copysign(patch.area, patch.normal[facing])),
           sum.area + patch.area};
  });
  PatchesByCell patches;
  for (const auto& [key, sum] : sums) {
    const Patch patch{shape.pose.to_world(scaled(sum.centre, 1 / sum.area)),
                      shape.pose.turn(unit(sum.normal)), sum.area};
    if (periods.wrap(patch.centre) == patch.centre) patches.emplace(key.first, patch);
  }
  return patches;
}

std::optional<Cell> sliver_of_plate(const Piece& piece, const Shape& shape, const PatchesByCell& plates,
                                    const Surveyor& surveyor) {
  if (plates.empty() || piece.fraction > 0.5) return std::nullopt;
  const auto distance = [&](const Patch& patch) { return norm(between(patch.centre, piece.centroid)); };
  const Patch* nearest = nullptr;
  for_each_near(plates, shape.lattice, piece.index, shape.lattice.steps(1), [&](const Patch& plate) {
    if (nearest == nullptr || distance(plate) < distance(*nearest)) nearest = &plate;
  });
  if (nearest == nullptr || distance(*nearest) > surveyor.size() ||
      !surveyor.is_thin(piece.centroid, nearest->normal))
    return std::nullopt;
  Cell cell = surveyor.plate_at({piece.centroid, nearest->normal, 1e-3 * nearest->area});
  cell.volume = piece.fraction * shape.cell_volume();
  return cell;
}

bool may_be_a_slab(const Shape& shape, int layers, double size) {
  for (int axis = 0; axis < shape.dims(); ++axis)
    if (shape.lattice.box.side(axis) < thickest_felt_from_both_sides(layers) * size) return true;
  return false;
}

std::vector<Cell> cores_of(const Shape& shape, const PatchesByCell& patches, const Surroundings& around,
                           const Surveyor& surveyor, int layers) {
  const double size = surveyor.size();
  std::map<const Patch*, Cell> found;
  for (const auto& [number, patch] : patches) {
    const std::optional<Cell> core = surveyor.core_at(patch, thickest_felt_from_both_sides(layers));
    if (!core || !shape.contains(core->centre) || contains(around.taken, core->centre)) continue;
    const auto may_be_wet = [&](double side) {
      return within(around.scene, along(core->centre, core->normal, side * (size / 2 - core->inset)),
                    shape.dims());
    };
    if ((may_be_wet(1) && may_be_wet(-1)) || -2 * core->inset < thickest_seen_through(layers) * size)
      found.emplace(&patch, *core);
  }

  // Where a slab meets another solid at a slant, one face is longer. The core goes on as far as that does.
  std::map<const Patch*, Cell> all = found;
  const std::vector<Index> steps = found.empty() ? std::vector<Index>() : shape.lattice.steps(2);
  for (const auto& [number, patch] : patches) {
    if (!found.contains(&patch)) continue;
    const Cell& core = found.at(&patch);
    for_each_near(patches, shape.lattice, shape.lattice.index(number), steps, [&](const Patch& other) {
      const double height = dot(between(core.centre, other.centre), core.normal);
      if (std::abs(dot(other.normal, core.normal)) < 0.97 ||
          std::abs(std::abs(height) + core.inset) > 0.2 * size)
        return;
      Cell extension = core;
      extension.centre = along(other.centre, core.normal, -height);
      extension.area = other.area;
      if (around.solids.contains(extension.centre)) all.emplace(&other, extension);
    });
  }

  const Rows rows = Rows::share_of(shape, around.ranks);
  std::vector<Cell> cores;
  for (const auto& [number, patch] : patches) {
    if (all.contains(&patch) && rows.hold(shape.lattice.index(number), shape.lattice))
      cores.emplace_back(all.at(&patch)).volume = core_fraction * shape.cell_volume();
  }
  return cores;
}

std::vector<Cell> roots_of(const std::vector<Cell>& cells, const Shape& shape, const Surveyor& surveyor) {
  std::vector<Cell> roots;
  for (const Cell& cell : cells) {
    if (cell.area != 0) std::ranges::copy(surveyor.roots_of(cell), std::back_inserter(roots));
  }
  for (Cell& root : roots) root.volume = core_fraction * shape.cell_volume();
  return roots;
}

}  // namespace sphlume
