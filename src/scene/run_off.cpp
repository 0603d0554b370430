#include "scene/run_off.hpp"

#include <fmt/format.h>

namespace sphlume {
namespace {

std::string way_of(const Spill& spill, int dims) {
  std::string edge = "off the edge near " + to_string(spill.edge, dims);
  if (!spill.crest || *spill.crest == spill.edge) return edge;
  return fmt::format("over a crest near {}, and {}", to_string(*spill.crest, dims), edge);
}

}  // namespace

std::vector<Cell> plates_in(const CellSequence& cells) {
  return cells.select([](const Cell& cell) { return cell.area != 0 && !cell.is_core(); });
}

std::vector<Cell> plates_of(const Layout& layout, const Ranks& ranks, bool still_only) {
  std::vector<Cell> plates;
  for (size_t k = 0; k < layout.cells.size(); ++k) {
    if (!still_only || !layout.starts.contains(k))
      std::ranges::copy(plates_in(layout.cells[k]), std::back_inserter(plates));
  }
  return ranks.join(plates);
}

std::string why_no_pool(double level, const std::optional<Point>& seed, const Shapes& solids,
                        const std::vector<Cell>& plates, double spacing) {
  const bool has_terrain = std::ranges::any_of(solids, &Shape::is_bottomless);
  if (!has_terrain) return "It may be above their rim or below their floor, or they may have a gap.";
  if (!seed) return "Give the point 'at' in the water, to be told where that runs out.";
  const int dims = solids.front().dims();
  const Bounds box = bounds_of(solids);
  const std::optional<double> ground =
      floor_under(*seed, box.max[dims - 1] + spacing, ShapeUnion(solids), spacing);
  if (!ground) {
    return fmt::format("There is no ground under 'at', and the walls reach from {} to {}. Move it there.",
                       to_string(box.min, dims), to_string(box.max, dims));
  }
  const std::optional<Spill> spill = find_spill(level, *seed, solids, plates, spacing);
  if (!spill || *ground >= level) {
    return fmt::format(
        "The ground there is at {:.6g} m. Put 'at' above it, where the water is over a spacing deep.",
        *ground);
  }
  return fmt::format("It runs {}. Lower the level, dam the way, or give the terrain a 'rim'.",
                     way_of(*spill, dims));
}

void warn_of_run_off(const CaseDescription& description, const Layout& layout, double spacing,
                     CalcServer& server) {
  const std::vector<Element>& sets = description.sets;
  const int dims = server.variables.dims();
  const Ranks& ranks = server.device.ranks;
  // Water that goes into an opening is meant to, and a gate or a body may let it pass later.
  Shapes barriers;
  for (size_t k = 0; k < sets.size(); ++k) {
    if (is_face(sets[k]) || (fill_of(sets[k]) == Fill::shell && !layout.starts.contains(k)))
      barriers.insert(barriers.end(), layout.shapes[k].begin(), layout.shapes[k].end());
  }
  const auto terrain = std::ranges::find_if(barriers, &Shape::is_bottomless);
  const bool repeats = layout.periods.length != Point{};
  if (terrain == barriers.end() || repeats || layout.up[dims - 1] <= 0) return;
  const std::vector<Cell> plates = plates_of(layout, ranks, true);
  for (size_t k = 0; k < sets.size(); ++k) {
    const Shapes& shapes = layout.shapes[k];
    const bool is_inlet = is_face(sets[k]) && component_of(sets[k]).faces_direction;
    const bool is_held = layout.starts.empty() && std::ranges::all_of(shapes, [](const Shape& shape) {
                           return shape.level.has_value();
                         });
    if (!is_inlet && (fill_of(sets[k]) != Fill::volume || is_held || shapes.empty())) continue;
    Point seed = std::ranges::max(layout.sample(k, ranks), {}, [&](const Cell& cell) {
                   return cell.centre[dims - 1];
                 }).centre;
    if (is_inlet) {
      const Pose& face = shapes.front().pose;
      seed = along(seed, face.axes[0], spacing / 2 - face.to_own(seed)[0]);
    }
    const double supply = is_inlet ? HUGE_VAL : ranks.sum(layout.cells[k].volume());
    const std::optional<Spill> spill =
        find_spill(bounds_of(shapes).max[dims - 1], seed, barriers, plates, spacing);
    if (!spill || spill->room >= supply) continue;
    return server.warn(
        "case", fmt::format("{}: the water of '{}' can run {}, and is lost there. Give the terrain a 'rim' "
                            "above the water, take more of it, or put an outlet there.",
                            to_string(terrain->where), sets[k].at("name").value, way_of(*spill, dims)));
  }
}

}  // namespace sphlume
