// What the presets are told about a case's geometry and fluids.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "setup/layout.hpp"
#include "setup/point_formula.hpp"

namespace sphlume {
namespace {

/// How far the fluid can fall: from its top to its bottom, or to the lowest surface of a solid.
double fall_height(const Layout& layout) {
  const auto height = [&](const Point& p) {
    return p[0] * layout.up[0] + p[1] * layout.up[1] + p[2] * layout.up[2];
  };
  if (layout.fluids.empty()) return 0;
  const Bounds fluid = bounds_of(layout.fluids);
  double bottom = std::min(height(fluid.min), height(fluid.max));
  for (const std::vector<Cell>& cells : layout.cells) {
    for (const Cell& cell : cells) {
      if (height(cell.normal) > 0.5)
        bottom = std::min(bottom, height(along(cell.centre, cell.normal, cell.inset)));
    }
  }
  return std::max(height(fluid.min), height(fluid.max)) - bottom;
}

/// The fluid's shortest side across the periodic axes, or the shortest period if all axes repeat.
double breadth(const Layout& layout, int dims) {
  if (layout.fluids.empty()) return 0;
  const Bounds fluid = bounds_of(layout.fluids);
  double shortest = HUGE_VAL;
  for (int axis = 0; axis < dims; ++axis) {
    if (!layout.periods.along(axis)) shortest = std::min(shortest, fluid.side(axis));
  }
  return std::isinf(shortest)
             ? *std::min_element(layout.periods.length.begin(), layout.periods.length.begin() + dims)
             : shortest;
}

}  // namespace

void find_facts(const CaseDescription& description, Layout& layout, CalcServer& server) {
  Variables& variables = server.variables;
  const int dims = variables.dims();
  double speed = layout.wall_speed;
  bool has_plates = false;
  double density = 0;
  double sound_speed = 0;
  double viscosity = HUGE_VAL;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    has_plates =
        has_plates || std::ranges::any_of(layout.cells[k], [](const Cell& cell) { return cell.area != 0; });
    if (set.name == "Wall" && set.has("velocity"))
      speed = std::max(speed, sliding_speed(set, layout.cells[k], server));
    if (set.name != "Fluid") continue;
    viscosity = std::min(viscosity, variables.number(set.get("viscosity", "0")));
    density = std::max(density, variables.positive(set, "density"));
    if (set.has("sound_speed")) sound_speed = std::max(sound_speed, variables.positive(set, "sound_speed"));
    if (!set.has("velocity")) continue;
    PointFormula velocity(set.at("velocity"), Type::vector(dims), variables);
    for (const Cell& cell : layout.cells[k]) {
      const Point u = velocity(cell.centre);
      if (!std::isfinite(u[0] + u[1] + u[2])) {
        throw CaseError(
            set.where, fmt::format("'velocity' gives no finite number at {}.", to_string(cell.centre, dims)));
      }
      layout.velocities.include({u, u});
      speed = std::max(speed, std::hypot(u[0], u[1], u[2]));
    }
  }
  Numbers vertical(dims);
  vertical.back() = 1;
  variables.set_fact("case.vertical", vertical);
  variables.set_fact("case.up", {layout.up.begin(), layout.up.begin() + dims});
  variables.set_fact("case.fall_height", {fall_height(layout)});
  variables.set_fact("case.has_plates", {has_plates ? 1.0 : 0.0});
  variables.set_fact("case.has_cut_cells", {layout.has_cut_cells ? 1.0 : 0.0});
  variables.set_fact("case.speed", {speed});
  variables.set_fact("case.density", {density});
  variables.set_fact("case.sound_speed", {sound_speed});
  variables.set_fact("case.viscosity", {viscosity});
  variables.set_fact("case.breadth", {breadth(layout, dims)});
  variables.set_fact("case.duration", {server.clock.horizon});
  Numbers drive = variables.initial(variables["g"]);
  for (int axis = 0; axis < dims; ++axis) drive[axis] = layout.periods.along(axis) ? drive[axis] : 0;
  variables.set_fact("case.drive", drive);
}

}  // namespace sphlume
