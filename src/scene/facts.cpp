// What the presets are told about a case's geometry and fluids.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/facts_ahead.hpp"
#include "scene/gravity.hpp"
#include "scene/layout.hpp"
#include "scene/point_formula.hpp"

namespace sphlume {
namespace {

/// How far fluids and bodies can fall: from their top to their bottom, or to the lowest surface of a solid.
double fall_height(const std::vector<Element>& sets, const Layout& layout) {
  const auto height = [&](const Point& p) {
    return p[0] * layout.up[0] + p[1] * layout.up[1] + p[2] * layout.up[2];
  };
  double densest = 0;
  for (const Shape& shape : layout.fluids) densest = std::max(densest, shape.weight);
  // What is as light as a gas beside a liquid does not fall.
  Bounds fluid = Bounds::none();
  for (const Shape& shape : layout.fluids) {
    if (20 * shape.weight >= densest) fluid.include(shape.bounds());
  }
  fluid.include(layout.bodies);
  fluid.include(layout.inlets);
  if (fluid.empty()) return 0;
  double bottom = std::min(height(fluid.min), height(fluid.max));
  const auto lower = [&](double& lowest, const Cell& cell) {
    if (height(cell.normal) > 0.5 && !cell.is_core())
      lowest = std::min(lowest, height(along(cell.centre, cell.normal, cell.inset)));
  };
  for (size_t k = 0; k < sets.size(); ++k) {
    if (family_of(sets[k]) == Family::fluids) continue;
    for (const double lowest : layout.cells[k].fold_blocks(bottom, lower)) bottom = std::min(bottom, lowest);
  }
  return std::max(height(fluid.min), height(fluid.max)) - bottom;
}

/// The fluid's shortest side across the periodic axes, or the shortest period if all axes repeat.
double breadth(const Layout& layout, int dims) {
  const Bounds fluid = layout.fluids.empty() ? layout.inlets : bounds_of(layout.fluids);
  if (fluid.empty()) return 0;
  double shortest = HUGE_VAL;
  for (int axis = 0; axis < dims; ++axis) {
    if (!layout.periods.along(axis)) shortest = std::min(shortest, fluid.side(axis));
  }
  return std::isinf(shortest)
             ? *std::min_element(layout.periods.length.begin(), layout.periods.length.begin() + dims)
             : shortest;
}

double not_negative(const Element& set, const char* attribute, double value) {
  if (value >= 0) return value;
  throw CaseError(set.where, fmt::format("'{}' must not be negative, but it is {}.", attribute, value));
}

double initial_speed(const Element& fluid, const CellSequence& cells, Layout& layout, Variables& variables) {
  const int dims = variables.dims();
  const PointFormula velocity(fluid.at("velocity"), Type::vector(dims), variables);
  const auto widen = [&](Range& range, const Cell& cell) {
    const Point u = velocity(cell.centre);
    if (!std::isfinite(u[0] + u[1] + u[2]))
      throw CaseError(fluid.where,
                      fmt::format("'velocity' gives no finite number at {}.", to_string(cell.centre, dims)));
    range.box.include({u, u});
    range.longest = std::max(range.longest, std::hypot(u[0], u[1], u[2]));
  };
  double speed = 0;
  for (const Range& range : cells.fold_blocks(Range(), widen)) {
    layout.velocities.include(range.box);
    speed = std::max(speed, range.longest);
  }
  return speed;
}

/// Sets those of the fluids' own attributes.
void find_fluid_facts(const std::vector<Element>& sets, Variables& variables) {
  double density = 0;
  double least_density = HUGE_VAL;
  double sound_speed = 0;
  double viscosity = HUGE_VAL;
  double top_viscosity = 0;
  double tension = 0;
  bool any_varies = false;
  for (size_t k = 0; k < sets.size(); ++k) {
    const Element& fluid = sets[k];
    if (fill_of(fluid) != Fill::volume) continue;
    const std::optional<double> own_viscosity = constant_viscosity(fluid, k, variables);
    viscosity = std::min(viscosity, own_viscosity.value_or(0));
    top_viscosity = std::max(top_viscosity, own_viscosity.value_or(0));
    any_varies = any_varies || !own_viscosity;
    variables.offer_fact(scope_of(fluid, k), "viscosity_varies", {own_viscosity ? 0.0 : 1.0});
    const double own_density = variables.positive(fluid, "density");
    if (own_density > density) sound_speed = 0;
    density = std::max(density, own_density);
    least_density = std::min(least_density, own_density);
    if (own_density == density)
      sound_speed = std::max(sound_speed, variables.number(fluid.get("sound_speed", "0")));
    tension += not_negative(fluid, "surface_tension", variables.number(fluid.get("surface_tension", "0")));
  }
  variables.set_fact("case.top_viscosity", {top_viscosity});
  variables.set_fact("case.density", {density});
  variables.set_fact("case.least_density", {std::min(least_density, density)});
  variables.set_fact("case.sound_speed", {sound_speed});
  variables.set_fact("case.viscosity", {viscosity});
  variables.set_fact("case.viscosity_varies", {any_varies ? 1.0 : 0.0});
  variables.set_fact("case.surface_tension", {tension});
}

}  // namespace

std::optional<double> constant_viscosity(const Element& set, size_t number, Variables& variables) {
  Graph graph;
  const Read read = [&](Variable& variable, Source side, const Location& where) {
    // The model's scalars may depend on this very fact.
    const bool is_open =
        variable.is_field() || variable.name == "t" || variable.is_models || variable.is_fact;
    return is_open ? input_value(variable, side, graph)
                   : read_at_start(variables, graph)(variable, side, where);
  };
  Resolver resolver(variables, graph, with_functions_of(scope_of(set, number)), read);
  resolver.define("shear_rate", Value::scalar(graph.input({kSum}, Kind::real)));
  const auto value =
      graph.known(resolver.lower_as(parse_formula(set.get("viscosity", "0")), {}).parts.front());
  if (value) not_negative(set, "viscosity", *value);
  return value;
}

void find_facts_of_cells(const CaseDescription& description, const Layout& layout, CalcServer& server) {
  bool has_plates = layout.may_grow && server.coarser->variables["case.has_plates"].value.front() > 0;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    if (family_of(description.sets[k]) != Family::fluids)
      has_plates = has_plates || layout.cells[k].find_if([](const Cell& cell) { return cell.area != 0; });
  }
  server.variables.set_fact("case.has_plates", {server.device.ranks.any(has_plates) ? 1.0 : 0.0});
  server.variables.set_fact("case.has_cut_cells", {layout.has_cut_cells ? 1.0 : 0.0});
}

void find_facts(const CaseDescription& description, Layout& layout, CalcServer& server) {
  Variables& variables = server.variables;
  const int dims = variables.dims();
  const Ranks& ranks = server.device.ranks;
  variables.set_fact("case.up", {layout.up.begin(), layout.up.begin() + dims});
  find_fluid_facts(description.sets, variables);
  const Drive drive = find_opening_facts(description, layout, server);
  double speed = std::max(layout.wall_speed, drive.speed);
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    const CellSequence& cells = layout.cells[k];
    if (!set.has("velocity")) continue;
    if (fill_of(set) == Fill::shell)
      speed = std::max(speed, sliding_speed(set, layout.sample(k, ranks), server));
    if (fill_of(set) == Fill::volume) speed = std::max(speed, initial_speed(set, cells, layout, variables));
  }
  layout.velocities = bounds_of_all(layout.velocities, ranks);
  variables.set_fact("case.pressure", {drive.pressure});
  variables.set_fact("case.fall_height", {ranks.most(fall_height(description.sets, layout))});
  find_facts_of_cells(description, layout, server);
  variables.set_fact("case.speed", {ranks.most(speed)});
  variables.set_fact("case.breadth", {breadth(layout, dims)});
  variables.set_fact("case.duration", {server.clock.horizon});
  find_gravity_facts(server);
  find_depths_ahead(description, layout, server);
}

}  // namespace sphlume
