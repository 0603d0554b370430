#include "scene/plausibility.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/hollows.hpp"
#include "server/message.hpp"

namespace sphlume {
namespace {

bool meet(const Bounds& a, const Bounds& b) {
  for (int axis = 0; axis < 3; ++axis) {
    if (a.max[axis] < b.min[axis] || a.min[axis] > b.max[axis]) return false;
  }
  return true;
}

Point point_of(const std::string& variable, Variables& variables) {
  Point point{};
  std::ranges::copy(variables.initial(variables[variable]), point.begin());
  return point;
}

/// A particle stands its `inset` under its own surface. So that surface is half a spacing inside `other` if
/// the particle is as far inside as makes up the difference.
std::optional<Cell> cell_inside(const CellSequence& cells, const Shapes& other, double spacing) {
  const Bounds box = bounds_of(other);
  const int dims = other.front().dims();
  const auto is_deep = [&](const Cell& cell) {
    if (!box.is_near(cell.centre, dims, 0) || !contains(other, cell.centre)) return false;
    const double depth = std::max(0.5 * spacing - cell.inset, 0.01 * spacing);
    for (int side = 0; side < 2 * dims; ++side) {
      Point beside = cell.centre;
      beside[side / 2] += side % 2 == 0 ? depth : -depth;
      if (!contains(other, beside)) return false;
    }
    return true;
  };
  return cells.find_if(is_deep);
}

void require_in_domain(const Declaration& declaration, const Layout& layout, CalcServer& server) {
  const Element& probe = declaration.element;
  const Component::Place place = component_of(probe).place;
  if (place != Component::Place::point && place != Component::Place::wire) return;
  const SearchSpec& search = server.particles.search;
  Point at = point_of(declaration.scope.qualify("at"), server.variables);
  const auto& sets = server.particles.sets.all();
  const size_t host = std::ranges::find(sets, probe.get("with", "").value, &ParticleSet::name) - sets.begin();
  const bool rides = layout.starts.contains(host);
  if (rides) at = layout.starts.at(host).to_world(at);
  // A wall may carry its probe into the domain later.
  const Bounds& box = rides ? search.extent : search.domain;
  // A gauge's wire goes through every height.
  const int axes = place == Component::Place::wire ? search.dims - 1 : search.dims;
  if (box.is_near(layout.periods.wrap(at), axes, search.spacing)) return;
  throw CaseError(
      probe.where,
      fmt::format("the probe '{}' at {} is outside the domain, {} to {}, so no fluid can reach it. "
                  "Lengths are in metres; check them, or give a larger <Domain>.",
                  probe.at("name").value, to_string(at, axes), to_string(search.domain.min, search.dims),
                  to_string(search.domain.max, search.dims)));
}

}  // namespace

void require_one_scale(const Shapes& shapes) {
  if (shapes.size() < 2) return;
  const auto size_of = [](const Shape& shape) { return shape.lattice.box.longest_side(); };
  const Shape& largest = *std::ranges::max_element(shapes, {}, size_of);
  if (!largest.patches || largest.is_bottomless || largest.candidate_cells() < 5e7) return;
  double next = 0;
  for (const Shape& shape : shapes) {
    // A pool has no size until it is poured.
    if (&shape != &largest && !shape.level) next = std::max(next, size_of(shape));
  }
  if (next == 0 || size_of(largest) < 50 * next) return;
  throw CaseError(largest.where,
                  fmt::format("this shape is {:.4g} m long, and no other is over {:.4g} m. Lengths are in "
                              "metres: for a mesh in millimetres, give scale=\"0.001\".",
                              size_of(largest), next));
}

void require_bodies_clear(const CaseDescription& description, const std::vector<Shapes>& shapes,
                          const Layout& layout, double spacing) {
  const std::vector<Element>& sets = description.sets;
  std::vector<size_t> solids;
  std::vector<Bounds> bounds(sets.size());
  Shapes all_bodies;
  for (size_t k = 0; k < sets.size(); ++k) {
    if (fill_of(sets[k]) == Fill::rigid)
      all_bodies.insert(all_bodies.end(), shapes[k].begin(), shapes[k].end());
    if (component_of(sets[k]).has_solid_shapes()) bounds[solids.emplace_back(k)] = bounds_of(shapes[k]);
  }
  if (all_bodies.empty()) return;
  const ShapeUnion bodies(std::move(all_bodies));
  std::vector<CellSequence> in_bodies(sets.size());
  for (const size_t k : solids)
    in_bodies[k] =
        CellSequence(layout.cells[k].select([&](const Cell& cell) { return bodies.contains(cell.centre); }));
  for (const size_t body : solids) {
    if (fill_of(sets[body]) != Fill::rigid) continue;
    for (const size_t other : solids) {
      if (other == body || !meet(bounds[body], bounds[other])) continue;
      std::optional<Cell> cell = cell_inside(layout.cells[body], shapes[other], spacing);
      // A thin wall can cut through a body and hold none of its particles.
      if (!cell) cell = cell_inside(in_bodies[other], shapes[body], spacing);
      if (!cell) continue;
      throw CaseError(
          sets[body].where,
          fmt::format("the body '{}' overlaps '{}' by half a spacing or more, at {}. Move it clear, or "
                      "make room for it with <Subtract>.",
                      sets[body].at("name").value, sets[other].at("name").value,
                      to_string(cell->centre, shapes[body].front().dims())));
    }
  }
}

void check_plausibility(const CaseDescription& description, const Layout& layout, CalcServer& server) {
  Mistakes mistakes;
  for (const Declaration& probe : description.probes)
    mistakes.attempt([&] { require_in_domain(probe, layout, server); });
  mistakes.raise();
  warn_of_doubtful_hollows(description, layout, server);
  std::set<std::string> given;
  for (const auto& [need, scope, value_scope] : description.requirements) {
    if (!need.has("warning") || server.variables.number(need.at("that"), scope) != 0) continue;
    const std::string message =
        to_string(need.where) + ": " + MessageTemplate(need, scope, server.variables).now(server);
    // Copies of a body would all say the same.
    if (given.insert(message).second) server.warn(need.at("warning").value, message);
  }
}

}  // namespace sphlume
