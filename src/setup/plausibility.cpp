#include "setup/plausibility.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sphlume {
namespace {

bool is_within(const Bounds& box, const Point& point, int dims, double margin) {
  for (int axis = 0; axis < dims; ++axis) {
    if (point[axis] < box.min[axis] - margin || point[axis] > box.max[axis] + margin) return false;
  }
  return true;
}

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
const Cell* cell_inside(const std::vector<Cell>& cells, const Shapes& other, double spacing) {
  const Bounds box = bounds_of(other);
  const int dims = other.front().dims();
  const auto is_deep = [&](const Cell& cell) {
    if (!is_within(box, cell.centre, dims, 0) || !contains(other, cell.centre)) return false;
    const double depth = std::max(0.5 * spacing - cell.inset, 0.01 * spacing);
    for (int side = 0; side < 2 * dims; ++side) {
      Point beside = cell.centre;
      beside[side / 2] += side % 2 == 0 ? depth : -depth;
      if (!contains(other, beside)) return false;
    }
    return true;
  };
  const auto found = std::ranges::find_if(cells, is_deep);
  return found == cells.end() ? nullptr : &*found;
}

void require_in_domain(const Declaration& declaration, const Layout& layout, CalcServer& server) {
  const Element& probe = declaration.element;
  if (probe.name == "Force") return;
  const SearchSpec& search = server.particles.search;
  Point at = point_of(declaration.scope.qualify("at"), server.variables);
  const auto& sets = server.particles.sets.all();
  const size_t host = std::ranges::find(sets, probe.get("with", "").value, &ParticleSet::name) - sets.begin();
  const bool rides = layout.starts.contains(host);
  if (rides) at = layout.starts.at(host).to_world(at);
  // A wall may carry its probe into the domain later.
  const Bounds& box = rides ? search.extent : search.domain;
  // A gauge's wire goes through every height.
  const int axes = probe.name == "Level" ? search.dims - 1 : search.dims;
  if (is_within(box, layout.periods.wrap(at), axes, search.spacing)) return;
  throw CaseError(
      probe.where,
      fmt::format("the probe '{}' at {} is outside the domain, {} to {}, so no fluid can reach it. "
                  "Lengths are in metres; check them, or give a larger <Domain>.",
                  probe.at("name").value, to_string(at, axes), to_string(search.domain.min, search.dims),
                  to_string(search.domain.max, search.dims)));
}

/// On all ranks.
Bounds bounds_of_all(const Bounds& own, const Ranks& ranks) {
  Bounds all = Bounds::none();
  for (const Bounds& each : ranks.gather(own)) all.include(each);
  return all;
}

/// That of the heaviest fluid, just in front of the paddle.
double depth_at_paddle(const CaseDescription& description, size_t paddle, const Point& heading,
                       const Layout& layout, CalcServer& server) {
  const SearchSpec& search = server.particles.search;
  const Ranks& ranks = server.device.ranks;
  Bounds wall = Bounds::none();
  for (const Cell& cell : layout.cells[paddle]) wall.include({cell.centre, cell.centre});
  wall = bounds_of_all(wall, ranks);
  const Point middle = along(wall.min, between(wall.min, wall.max), 0.5);
  const double heaviest = server.variables.initial(server.variables["case.density"]).front();
  Bounds water = Bounds::none();
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    if (set.name != "Fluid" || server.variables.positive(set, "density") < heaviest) continue;
    for (const Cell& cell : layout.cells[k]) {
      if (is_within(wall, cell.centre, search.dims - 1, 2 * search.spacing) &&
          dot(between(middle, cell.centre), heading) > 0)
        water.include({cell.centre, cell.centre});
    }
  }
  water = bounds_of_all(water, ranks);
  return water.empty() ? 0 : water.side(search.dims - 1) + search.spacing;
}

void check_wave_maker(const CaseDescription& description, size_t paddle, const Element& waves,
                      const Layout& layout, CalcServer& server) {
  Variables& variables = server.variables;
  const Scope scope = Scope().inner(fmt::format("waves{}", paddle + 1));
  const double stated = variables.initial(variables[scope.qualify("depth")]).front();
  const double found =
      depth_at_paddle(description, paddle, point_of(scope.qualify("heading"), variables), layout, server);
  if (found == 0) {
    server.warn(
        "case",
        fmt::format(
            "{}: there is no water in front of this paddle. Check its place, and the waves' 'direction'.",
            to_string(waves.where)));
  } else if (std::abs(found - stated) > std::max(server.particles.search.spacing, 0.05 * found)) {
    server.warn(
        "case",
        fmt::format(
            "{}: 'depth' is {:.3g} m, but the water at this paddle is {:.3g} m deep, so the waves will not "
            "have the height that is asked for.",
            to_string(waves.where), stated, found));
  }
}

void check_absorber(const Element& absorber, CalcServer& server) {
  const Point from = server.variables.point(absorber.at("from"));
  const Point way = between(from, server.variables.point(absorber.at("to")));
  const auto is_past_start = [&](const Point& corner) { return dot(between(from, corner), way) > 0; };
  if (std::ranges::any_of(corners_of(server.particles.search.domain), is_past_start)) return;
  server.warn(
      "case",
      fmt::format(
          "{}: this absorber lies outside the domain, and will absorb nothing. Lengths are in metres.",
          to_string(absorber.where)));
}

/// A small length that is larger than the water was probably written in millimetres.
void check_small_length(const Element& element, const char* attribute, CalcServer& server) {
  Variables& variables = server.variables;
  const double breadth = variables.initial(variables["case.breadth"]).front();
  if (!element.has(attribute) || breadth == 0) return;
  const double length = variables.number(element.at(attribute));
  if (length < breadth) return;
  server.warn(
      "case",
      fmt::format("{}: '{}' is {:.3g} m, and the fluid is only {:.3g} m across. Lengths are in metres.",
                  to_string(element.where), attribute, length, breadth));
}

/// The fluid's kernel blurs what is only a few spacings across. A body that is long, as a plank, is not.
void check_resolved(const Element& set, const Shapes& shapes, CalcServer& server) {
  const double spacing = server.particles.search.spacing;
  const double size =
      set.name == "Body" ? bounds_of(shapes).longest_side() : shapes.front().lattice.box.side(1);
  const bool is_felt = set.name == "Body" || !holds_flow(set);
  if (!is_felt || size > 3.5 * spacing ||
      server.variables.initial(server.variables["case.density"]).front() == 0)
    return;
  server.warn("resolution", fmt::format("{}: '{}' is only {:.2g} spacings across, so its {} will be rough. "
                                        "Use a spacing of at most {:.2g} m.",
                                        to_string(set.where), set.at("name").value, size / spacing,
                                        set.name == "Body" ? "loads" : "flow", size / 8));
}

}  // namespace

void require_bodies_clear(const CaseDescription& description, const std::vector<Shapes>& shapes,
                          const Layout& layout, double spacing) {
  const std::vector<Element>& sets = description.sets;
  std::vector<size_t> solids;
  std::vector<Bounds> bounds(sets.size());
  Shapes all_bodies;
  for (size_t k = 0; k < sets.size(); ++k) {
    if (sets[k].name == "Body") all_bodies.insert(all_bodies.end(), shapes[k].begin(), shapes[k].end());
    if (sets[k].name == "Body" || sets[k].name == "Wall")
      bounds[solids.emplace_back(k)] = bounds_of(shapes[k]);
  }
  if (all_bodies.empty()) return;
  const ShapeUnion bodies(std::move(all_bodies));
  std::vector<std::vector<Cell>> in_bodies(sets.size());
  for (const size_t k : solids) {
    std::ranges::copy_if(layout.cells[k], std::back_inserter(in_bodies[k]),
                         [&](const Cell& cell) { return bodies.contains(cell.centre); });
  }
  for (const size_t body : solids) {
    if (sets[body].name != "Body") continue;
    for (const size_t other : solids) {
      if (other == body || !meet(bounds[body], bounds[other])) continue;
      const Cell* cell = cell_inside(layout.cells[body], shapes[other], spacing);
      // A thin wall can cut through a body and hold none of its particles.
      if (cell == nullptr) cell = cell_inside(in_bodies[other], shapes[body], spacing);
      if (cell == nullptr) continue;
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
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element* motion = motion_of(description.sets[k]);
    if (motion != nullptr && motion->name == "Waves")
      check_wave_maker(description, k, *motion, layout, server);
    if (description.sets[k].name == "Body" || is_opening(description.sets[k]))
      check_resolved(description.sets[k], layout.shapes[k], server);
  }
  for (const Element& set : description.sets) check_small_length(set, "roughness", server);
  for (const Declaration& probe : description.probes) check_small_length(probe.element, "diameter", server);
  for (const Declaration& absorber : description.absorbers) check_absorber(absorber.element, server);
}

}  // namespace sphlume
