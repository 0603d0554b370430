// Measures each face and the formulas on it, and gathers what the faces' components foresee from that.
#include <fmt/format.h>

#include <cmath>

#include "scene/layout.hpp"
#include "scene/point_formula.hpp"
#include "scene/sample_times.hpp"

namespace sphlume {
namespace {

struct Mouth {
  double area = 0;
  /// The heights of its lowest and its highest point.
  double sill = HUGE_VAL;
  double soffit = -HUGE_VAL;
};

/// The point of the opening that a cell of its block stands behind.
Point point_before(const Cell& cell, const Pose& pose) {
  return along(cell.centre, pose.axes[0], -pose.to_own(cell.centre)[0]);
}

Mouth measure_mouth(const Shape& block, const std::vector<Cell>& cells, const Point& up, const Ranks& ranks) {
  Mouth mouth;
  const double half_pitch =
      block.pitch(0) / 2 * std::sqrt(1 - std::min(std::pow(dot(up, block.pose.axes[0]), 2), 1.0));
  for (const Cell& cell : ranks.join(cells)) {
    const double height = dot(point_before(cell, block.pose), up);
    mouth = {mouth.area + cell.volume / block.lattice.box.side(0), std::min(mouth.sill, height - half_pitch),
             std::max(mouth.soffit, height + half_pitch)};
  }
  return mouth;
}

/// How far in front of an opening there is fluid, or else anything that could hold it.
double reach_of(const Shape& block, const Layout& layout) {
  const Bounds box = layout.fluids.empty() ? layout.solids.bounds() : bounds_of(layout.fluids);
  Point farthest{};
  for (int axis = 0; axis < 3; ++axis)
    farthest[axis] = block.pose.axes[0][axis] > 0 ? box.max[axis] : box.min[axis];
  return std::max(block.pose.to_own(farthest)[0], 2 * block.lattice.box.side(0));
}

/// Whether solids and fluid surround all fluid, so that it has no surface.
bool is_full(const CaseDescription& description, const Layout& layout, const CalcServer& server) {
  const auto is_enclosed = [&](const Cell& cell) {
    for (int face = 0; face < 2 * server.variables.dims(); ++face) {
      Point near = cell.centre;
      near[face / 2] += (face % 2 == 0 ? 1 : -1) * server.particles.search.spacing;
      near = layout.periods.wrap(near);
      if (!contains(layout.fluids, near) && !layout.solids.contains(near)) return false;
    }
    return true;
  };
  bool has_surface = layout.fluids.empty();
  for (size_t k = 0; k < description.sets.size(); ++k) {
    if (fill_of(description.sets[k]) == Fill::volume)
      has_surface = has_surface || layout.cells[k].find_if(std::not_fn(is_enclosed));
  }
  return !server.device.ranks.any(has_surface);
}

/// The quickest change of a formula, over a twentieth of the run.
double quickest_change(PointFormula& formula, const std::vector<Cell>& cells, const Clock& clock) {
  const double step = duration_of(clock) / 20;
  double quickest = 0;
  for (int k = 0; k < 20 && step > 0; ++k) {
    for (const Cell& cell : cells)
      quickest = std::max(
          quickest,
          norm(between(formula(cell.centre, k * step), formula(cell.centre, (k + 1) * step))) / step);
  }
  return quickest;
}

/// The component's own, and not one of the case's that has the same name.
const Function* own_function(const std::string& name, const Scope& scope, Variables& variables) {
  return variables.find_function(scope.qualify(name), {});
}

/// Offers the facts of an attribute that is a formula of `r` and `t`, from its values in these cells.
void measure_formula(const Element& face, const std::string& name, const Scope& scope,
                     const std::vector<Cell>& cells, CalcServer& server) {
  Variables& variables = server.variables;
  const auto is_wanted = [&](const char* prefix) { return variables.wants_fact(scope, prefix + name); };
  const Function* const function = own_function(name, scope, variables);
  if (function == nullptr ||
      std::ranges::none_of(std::array{"least_", "most_", "largest_", "quickest_", "first_"}, is_wanted))
    return;
  const Type type = function->type.value_or(Type{});
  if (type.rank == TensorRank::matrix) return;
  const auto offer = [&](const char* prefix, const Point& value) {
    variables.offer_fact(scope, prefix + name, {value.begin(), value.begin() + type.components()});
  };
  const Text text = face.get(name, "0");
  const Range range = sample_range(text, type, cells, server);
  offer("least_", range.box.min);
  offer("most_", range.box.max);
  variables.offer_fact(scope, "largest_" + name, {range.longest});
  PointFormula formula(text, type, variables);
  variables.offer_fact(scope, "quickest_" + name, {quickest_change(formula, cells, server.clock)});
  Bounds at_start = Bounds::none();
  for (const Cell& cell : cells) {
    const Point value = formula(cell.centre);
    at_start.include({value, value});
  }
  offer("first_", at_start.min);
}

void measure_face(const Element& face, size_t set, const Layout& layout, CalcServer& server) {
  Variables& variables = server.variables;
  const Ranks& ranks = server.device.ranks;
  const Shape& block = layout.shapes[set].front();
  const Mouth mouth = measure_mouth(block, layout.cells[set].to_vector(), layout.up, ranks);
  const Scope scope = scope_of(face, set);
  variables.offer_fact(scope, "area", {mouth.area});
  variables.offer_fact(scope, "sill", {mouth.sill});
  variables.offer_fact(scope, "soffit", {mouth.soffit});
  variables.offer_fact(scope, "reach", {reach_of(block, layout)});
  Bounds near = block.bounds();
  const double margin = block.lattice.box.side(0);
  near = {along(near.min, {1, 1, 1}, -margin), along(near.max, {1, 1, 1}, margin)};
  server.particles.landmarks.emplace_back(
      fmt::format("the {} '{}'", lower_case(face.name), face.at("name").value), near);

  std::vector<Cell> feet = layout.sample(set, ranks);
  for (Cell& cell : feet) cell.centre = point_before(cell, block.pose);
  for (const ComponentAttribute& attribute : component_of(face).attributes)
    measure_formula(face, attribute.name, scope, feet, server);
}

/// The values of the function of this name, in each face whose component has one. A number is the first
/// component.
std::vector<Point> ask_faces(const std::string& function, const Type& type,
                             const CaseDescription& description, Variables& variables) {
  std::vector<Point> values;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& face = description.sets[k];
    if (!is_face(face)) continue;
    const Scope scope = scope_of(face, k);
    if (own_function(function, scope, variables) != nullptr)
      std::ranges::copy(variables.evaluate({function + "()", face.where}, type, scope),
                        values.emplace_back().begin());
  }
  return values;
}

/// The pressure from which the model counts. It is the least that a face starts with, if the vessel is
/// full or all fluid is given at least as much. Otherwise it is that of the air, 0.
double ambient_pressure(double least, const CaseDescription& description, const Layout& layout,
                        CalcServer& server) {
  if (least == 0 || std::isinf(least)) return 0;
  bool is_under_all = least > 0 && !layout.fluids.empty();
  for (size_t k = 0; k < description.sets.size(); ++k) {
    if (fill_of(description.sets[k]) != Fill::volume) continue;
    PointFormula pressure(description.sets[k].get("pressure", "0"), Type{}, server.variables);
    for (const Cell& cell : layout.sample(k, server.device.ranks))
      is_under_all = is_under_all && pressure(cell.centre)[0] >= least;
  }
  return is_under_all || is_full(description, layout, server) ? least : 0;
}

}  // namespace

Drive find_opening_facts(const CaseDescription& description, Layout& layout, CalcServer& server) {
  Variables& variables = server.variables;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    if (is_face(description.sets[k])) measure_face(description.sets[k], k, layout, server);
  }
  const auto range_of = [&](const char* function, const Type& type = {}) {
    return bounds_of(ask_faces(function, type, description, variables));
  };
  const auto most = [&](const char* function) { return std::max(range_of(function).max[0], 0.0); };
  variables.set_fact("case.ambient",
                     {ambient_pressure(range_of("starting_pressure").min[0], description, layout, server)});
  for (const char* corner : {"foreseen_low_velocity", "foreseen_high_velocity"})
    layout.velocities.include(range_of(corner, Type::vector(variables.dims())));
  Drive drive{most("foreseen_speed"), most("foreseen_pressure")};
  // To find that there is no surface takes a look round every cell, so it is done only where it matters.
  const double if_full = most("foreseen_pressure_if_full");
  if (if_full > drive.pressure && is_full(description, layout, server)) drive.pressure = if_full;
  return drive;
}

}  // namespace sphlume
