// Turns the shapes of all walls, and then of all zones and fluids, into particles.
#include <fmt/format.h>

#include <numeric>

#include "case/givens.hpp"
#include "case/schema.hpp"
#include "scene/facts_ahead.hpp"
#include "scene/hollows.hpp"
#include "scene/layout.hpp"
#include "scene/plausibility.hpp"
#include "scene/run_off.hpp"

namespace sphlume {

namespace {

/// Refuses what cannot fit before any time or memory goes into it.
void check_size(const Layout& layout, const Shapes& zones, const Resolution& resolution, const Device& on) {
  const DeviceInfo& device = on.info();
  constexpr double least_bytes_each = 100;
  double particles = 0;
  const Shape* largest = nullptr;
  for (const Shapes* shapes : {&layout.fluids, &zones, &layout.solids.shapes()}) {
    for (const Shape& shape : *shapes) {
      if (shape.level) continue;
      // Of a thick solid only a shell is kept, but all of it is searched.
      const bool thick = shapes == &layout.solids.shapes() && shape.hollow.empty();
      particles += shape.candidate_cells() / (thick ? 20 : 1);
      if (largest == nullptr || shape.candidate_cells() > largest->candidate_cells()) largest = &shape;
    }
  }
  const double own = particles / on.ranks.size();
  const double bytes = own * least_bytes_each;
  if (largest == nullptr || (own < INT32_MAX && bytes < static_cast<double>(device.memory))) return;
  const Bounds& box = largest->lattice.box;
  throw CaseError(
      largest->where,
      fmt::format(
          "this shape measures {} m. At a spacing of {} m the case has some {:.3g} particles, which need "
          "over {:.3g} GB{}, and {} has {:.3g} GB. Lengths are in metres; check them, or use a larger "
          "spacing.",
          to_string({box.side(0), box.side(1), box.side(2)}, largest->dims()), resolution.spacing, particles,
          1e-9 * bytes, on.ranks.are_several() ? " on each rank" : "", device.name,
          1e-9 * static_cast<double>(device.memory)));
}

/// Gives a `Fill` the shape of the water that the walls hold.
void pour(const Element& fill, Shape& shape, const Layout& layout, double spacing, CalcServer& server) {
  Variables& variables = server.variables;
  const Shapes& solids = layout.solids.shapes();
  const std::vector<Cell> plates = plates_of(layout, server.device.ranks);
  const auto seed = fill.has("at") ? std::optional(variables.point(fill.at("at"))) : std::nullopt;
  const double level = variables.number(fill.at("level"));
  std::optional<Shape> pool = find_pool(level, seed, solids, plates, spacing);
  if (!pool) {
    throw CaseError(fill.where, fmt::format("the walls hold no water up to this level{}. {}",
                                            seed ? " at this point" : "",
                                            why_no_pool(level, seed, solids, plates, spacing)));
  }
  pool->where = shape.where;
  pool->holes = shape.holes;
  pool->weight = shape.weight;
  shape = *pool;
}

/// A wall that moves at the end of the water, as a paddle does, is taken to keep a dry back.
Bounds over_the_water(const Bounds& scene, const Layout& layout) {
  if (layout.fluids.empty()) return scene;
  Bounds box = bounds_of(layout.fluids);
  for (int axis = 0; axis < 3; ++axis) {
    if (layout.up[axis] == 0) continue;
    box.min[axis] = scene.min[axis];
    box.max[axis] = scene.max[axis];
  }
  return box;
}

/// Where shapes overlap, the set that comes first here has the place. A soil goes before any fluid.
std::vector<size_t> filling_order(const std::vector<Element>& sets) {
  std::vector<size_t> order(sets.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t k) { return component_of(sets[k]).counts_as_solid; });
  return order;
}

void fill(Family family, const CaseDescription& description, const std::vector<Shapes>& shapes,
          const Resolution& resolution, Layout& layout, const Ranks& ranks) {
  const bool wet = family == Family::fluids;
  Bounds scene = layout.solids.bounds();
  scene.include(bounds_of(layout.fluids));
  Surroundings around{.taken = wet ? layout.solids.shapes() : Shapes(),
                      .fluids = layout.fluids,
                      .solids = layout.solids,
                      .scene = scene,
                      .up = layout.up,
                      .periods = layout.periods,
                      .ranks = ranks};
  for (const size_t k : filling_order(description.sets)) {
    if (family_of(description.sets[k]) != family || is_face(description.sets[k])) continue;
    // A wall that moves must be whole, and have all its faces, wherever it starts.
    const ShapeUnion whole(shapes[k]);
    const Surroundings alone{
        .solids = whole, .scene = over_the_water(scene, layout), .periods = layout.periods, .ranks = ranks};
    Surroundings own = layout.starts.contains(k) ? alone : around;
    if (layout.base != nullptr) own.window = layout.windows[k];
    for (const Shape& shape : shapes[k]) {
      own.keeps_deep_cells =
          holds(component_of(description.sets[k]).whole_when, description.sets[k], shape.dims());
      const std::uint64_t before = layout.numbers[k].total();
      if (wet) {
        own.solids = solids_for_depth(shape, layout);
        FluidCells cells = fill_fluid(shape, own);
        layout.has_cut_cells =
            ranks.any(layout.has_cut_cells || cells.has_volume_other_than(shape.cell_volume()));
        layout.add_cells(k, CellSequence(std::move(cells)), ranks);
      } else {
        for (CellSequence& part : fill_solid(shape, whole, own, resolution.wall_layers))
          layout.add_cells(k, std::move(part), ranks);
      }
      require_particles(layout.numbers[k].total() > before || layout.base != nullptr ||
                            (!wet && shape.candidate_cells() > 0),
                        shape, description.sets[k], resolution.spacing);
      own.taken.push_back(shape);
    }
    if (!layout.starts.contains(k)) around.taken = own.taken;
  }
}

/// Where zones overlap, the first has the room.
void fill_zones(const CaseDescription& description, double spacing, Layout& layout, const Ranks& ranks) {
  Surroundings around{.taken = layout.solids.shapes(),
                      .solids = layout.solids,
                      .up = layout.up,
                      .periods = layout.periods,
                      .ranks = ranks};
  for (size_t k = 0; k < description.sets.size(); ++k) {
    if (fill_of(description.sets[k]) != Fill::zone) continue;
    if (layout.base != nullptr) around.window = layout.windows[k];
    for (const Shape& shape : layout.shapes[k]) {
      const std::uint64_t before = layout.numbers[k].total();
      layout.add_cells(k, CellSequence(fill_fluid(shape, around)), ranks);
      require_particles(layout.numbers[k].total() > before || layout.base != nullptr, shape,
                        description.sets[k], spacing);
      layout.others.include(shape.bounds());
      around.taken.push_back(shape);
    }
  }
}

/// Gives each inlet and outlet its shape, which makes a hole in the `walls` that stand still.
void cut_openings(const CaseDescription& description, const Shapes& walls, const Resolution& resolution,
                  std::vector<Shapes>& shapes, Layout& layout, Variables& variables) {
  for (size_t k = 0; k < shapes.size(); ++k) {
    if (!is_face(description.sets[k])) continue;
    const Shape& block = shapes[k].emplace_back(read_opening(description, k, walls, resolution, variables));
    layout.starts[k] = {};
    if (component_of(description.sets[k]).faces_direction) layout.inlets.include(block.bounds());
    for (size_t wall = 0; wall < shapes.size(); ++wall) {
      if (fill_of(description.sets[wall]) != Fill::shell || layout.starts.contains(wall)) continue;
      if (const auto sleeve = sleeve_of(block, shapes[wall], walls, resolution))
        shapes[wall].push_back(*sleeve);
      for (Shape& shape : shapes[wall]) shape.holes.push_back(block);
    }
  }
}

/// Fluids and zones of a finer level. Each cell of the coarsest level's shapes is cut into whole cells, and
/// the solids are that level's, so all levels have the same fluid.
void fill_finer(const CaseDescription& description, const Resolution& resolution, Layout& layout,
                CalcServer& server) {
  const Layout& base = *layout.base;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    if (family_of(description.sets[k]) == Family::solids) continue;
    layout.shapes[k] = base.shapes[k];
    for (Shape& shape : layout.shapes[k]) {
      if (shape.cloud) {
        throw CaseError(shape.where,
                        "particles from a file have one spacing, and cannot be refined. Give a "
                        "shape in their place, or refine no region.");
      }
      for (int axis = 0; axis < shape.dims(); ++axis) shape.lattice.cells[axis] <<= server.level();
    }
  }
  fill_zones(description, resolution.spacing, layout, server.device.ranks);
  layout.solids = base.solids;
  layout.fluids = base.fluids;
  fill(Family::fluids, description, layout.shapes, resolution, layout, server.device.ranks);
}

}  // namespace

void require_particles(bool has_any, const Shape& shape, const Element& set, double spacing) {
  if (has_any) return;
  throw CaseError(
      shape.where,
      fmt::format("this shape of '{}' yields no particle. It is thinner than half the spacing of {}, "
                  "solids and other shapes take all of it, or it is outside the period.",
                  set.at("name").value, spacing));
}

void fill_sets(const CaseDescription& description, const Resolution& resolution, Layout& layout,
               CalcServer& server) {
  const std::vector<Element>& sets = description.sets;
  const Ranks& ranks = server.device.ranks;
  std::vector<Shapes>& shapes = layout.shapes;
  shapes.resize(sets.size());
  const auto gather = [&](Family family, bool with_moving) {
    Shapes all;
    for (const size_t k : filling_order(sets)) {
      if (family_of(sets[k]) == family && (with_moving || !layout.starts.contains(k)))
        all.insert(all.end(), shapes[k].begin(), shapes[k].end());
    }
    return all;
  };
  for (size_t k = 0; k < sets.size(); ++k) {
    if (layout.base == nullptr ? component_of(sets[k]).has_shapes()
                               : component_of(sets[k]).has_solid_shapes())
      shapes[k] = read_shapes(sets[k], resolution, server.variables, layout.given[k], ranks);
    for (Shape& shape : shapes[k])
      shape.weight = fill_of(sets[k]) == Fill::volume ? server.variables.positive(sets[k], "density") : 1;
    find_fronts(description, k, shapes[k], server.variables);
    if (motion_of(sets[k]) != nullptr) follow_motion(sets[k], k, shapes[k], layout, server);
    if (fill_of(sets[k]) == Fill::rigid) layout.starts[k] = {};
  }
  Shapes everything = gather(Family::solids, true);
  std::ranges::copy(layout.base != nullptr ? layout.base->fluids : gather(Family::fluids, true),
                    std::back_inserter(everything));
  for (Shapes& of_set : shapes) deepen(of_set, everything, resolution.wall_layers);
  cut_openings(description, gather(Family::solids, false), resolution, shapes, layout, server.variables);
  layout.solids = ShapeUnion(gather(Family::solids, true));
  layout.fluids = layout.base != nullptr ? layout.base->fluids : gather(Family::fluids, true);
  if (layout.base == nullptr) {
    require_one_scale(everything);
    check_size(layout, gather(Family::others, true), resolution, server.device);
  }

  for (size_t k = 0; k < sets.size(); ++k) {
    if (fill_of(sets[k]) != Fill::rigid) continue;
    measure_body(sets[k], k, shapes[k], layout, server.variables);
    place_body(sets[k], k, shapes[k], layout, server.variables);
  }
  layout.solids = ShapeUnion(gather(Family::solids, false));
  fill(Family::solids, description, shapes, resolution, layout, ranks);
  if (layout.base != nullptr) return fill_finer(description, resolution, layout, server);
  fill_zones(description, resolution.spacing, layout, ranks);
  require_bodies_clear(description, shapes, layout, resolution.spacing);
  layout.solids = ShapeUnion(gather(Family::solids, true));
  for (size_t k = 0; k < sets.size(); ++k) {
    auto shape = shapes[k].begin();
    for (const Element& child : sets[k].children) {
      if (child.name == "Fill") pour(child, *shape, layout, resolution.spacing, server);
      if (child.name != "Subtract" && is_shape(child)) ++shape;
    }
  }
  keep_hulls_dry(description, resolution.spacing, layout, server);
  layout.fluids = gather(Family::fluids, true);
  check_size(layout, gather(Family::others, true), resolution, server.device);
  fill(Family::fluids, description, shapes, resolution, layout, ranks);
  for (size_t k = 0; k < sets.size(); ++k) {
    const Scope scope = scope_of(sets[k], k);
    const auto is_wanted = [&](const char* fact) { return server.variables.wants_fact(scope, fact); };
    if (fill_of(sets[k]) != Fill::rigid && !shapes[k].empty() &&
        std::ranges::any_of(facts_of_shapes, is_wanted))
      measure_shapes(shapes[k], scope, server.variables);
    if (!is_face(sets[k])) continue;
    std::vector<Cell> cells = fill_opening(sets[k], shapes[k].front());
    keep_share(cells, ranks);
    layout.add_cells(k, CellSequence(std::move(cells)), ranks);
  }
  warn_of_run_off(description, layout, resolution.spacing, server);
}

}  // namespace sphlume
