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
    for (const CellPatch& each : patches_in(patches, lattice.number(index))) visit(each);
  }
}

/// A core, and the patch that it lies behind.
using PatchCore = std::pair<const CellPatch*, Cell>;

/// The core behind a patch, if the slab there needs one.
std::optional<Cell> needed_core(const Patch& patch, const Shape& shape, const Surroundings& around,
                                const Surveyor& surveyor, int layers) {
  const double size = surveyor.size();
  const std::optional<Cell> core = surveyor.core_at(patch, thickest_felt_from_both_sides(layers));
  if (!core || !shape.contains(core->centre) || contains(around.taken, core->centre)) return std::nullopt;
  const auto may_be_wet = [&](double side) {
    return within(around.scene, along(core->centre, core->normal, side * (size / 2 - core->inset)),
                  shape.dims());
  };
  const bool is_needed =
      (may_be_wet(1) && may_be_wet(-1)) || -2 * core->inset < thickest_seen_through(layers) * size;
  return is_needed ? core : std::nullopt;
}

/// A core carried on to behind another patch, if that is on a face of the same slab.
std::optional<Cell> extend_core(Cell core, const Patch& other, const ShapeUnion& solids, double size) {
  const double height = dot(between(core.centre, other.centre), core.normal);
  if (std::abs(dot(other.normal, core.normal)) < 0.97 || std::abs(std::abs(height) + core.inset) > 0.2 * size)
    return std::nullopt;
  core.centre = along(other.centre, core.normal, -height);
  core.area = other.area;
  return solids.contains(core.centre) ? std::optional(core) : std::nullopt;
}

}  // namespace

PatchesByCell thin_patches(const PatchesByCell& patches, const Surveyor& surveyor) {
  return concatenate(map_blocks(patches.size(), [&](size_t begin, size_t end) {
    PatchesByCell thin;
    for (const CellPatch& each : std::span(patches).subspan(begin, end - begin)) {
      if (surveyor.is_face_of_plate(each.patch)) thin.push_back(each);
    }
    return thin;
  }));
}

std::optional<Cell> sliver_of_plate(const Piece& piece, const Shape& shape, const PatchesByCell& plates,
                                    const Surveyor& surveyor) {
  if (plates.empty()) return std::nullopt;
  const auto distance = [&](const Patch& patch) { return norm(between(patch.centre, piece.centroid)); };
  const Patch* nearest = nullptr;
  for_each_near(plates, shape.lattice, piece.index, shape.lattice.steps(1), [&](const CellPatch& plate) {
    if (nearest == nullptr || distance(plate.patch) < distance(*nearest)) nearest = &plate.patch;
  });
  if (nearest == nullptr || distance(*nearest) > surveyor.size() ||
      !surveyor.is_thin(piece.centroid, nearest->normal))
    return std::nullopt;
  // More than half of a cell belongs to a plate only if it lies between that one's two faces.
  const double depth = dot(between(piece.centroid, nearest->centre), nearest->normal);
  const Patch over{along(piece.centroid, nearest->normal, depth), nearest->normal};
  if (piece.fraction > 0.5 && !surveyor.is_face_of_plate(over)) return std::nullopt;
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
  const std::vector<PatchCore> found = concatenate(map_blocks(patches.size(), [&](size_t begin, size_t end) {
    std::vector<PatchCore> cores;
    for (const CellPatch& each : std::span(patches).subspan(begin, end - begin)) {
      if (const auto core = needed_core(each.patch, shape, around, surveyor, layers))
        cores.emplace_back(&each, *core);
    }
    return cores;
  }));
  std::map<const CellPatch*, Cell> all(found.begin(), found.end());

  // Where a slab meets another solid at a slant, one face is longer. The core goes on as far as that does.
  const auto extend = [&](size_t begin, size_t end) {
    const std::vector<Index> steps = shape.lattice.steps(2);
    std::vector<PatchCore> more;
    for (const PatchCore& core : std::span(found).subspan(begin, end - begin)) {
      const Index cell = shape.lattice.index(core.first->number);
      for_each_near(patches, shape.lattice, cell, steps, [&](const CellPatch& other) {
        if (all.contains(&other)) return;
        if (const auto extension = extend_core(core.second, other.patch, around.solids, surveyor.size()))
          more.emplace_back(&other, *extension);
      });
    }
    return more;
  };
  // The first that reaches a patch stays.
  for (const PatchCore& extension : concatenate(map_blocks(found.size(), extend))) all.insert(extension);

  const Rows rows = Rows::share_of(shape, around.ranks);
  std::vector<Cell> cores;
  for (const auto& [patch, core] : all) {
    if (rows.hold(shape.lattice.index(patch->number), shape.lattice))
      cores.emplace_back(core).volume = core_fraction * shape.cell_volume();
  }
  return cores;
}

CellSequence roots_of(const CellSequence& cells, const Shape& shape, const Surveyor& surveyor) {
  return CellSequence(cells.fold_blocks(std::vector<Cell>(), [&](std::vector<Cell>& roots, const Cell& cell) {
    if (cell.area == 0) return;
    for (const Cell& root : surveyor.roots_of(cell))
      roots.emplace_back(root).volume = core_fraction * shape.cell_volume();
  }));
}

}  // namespace sphlume
