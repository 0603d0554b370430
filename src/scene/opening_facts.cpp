// How large the inlets and outlets are, and what they drive the flow with.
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
      has_surface = has_surface || !std::ranges::all_of(layout.cells[k], is_enclosed);
  }
  return !server.device.ranks.any(has_surface);
}

/// The quickest change of a formula of the flow, over a twentieth of the run.
double quickest_change(const Text& formula, const Type& type, const std::vector<Cell>& cells,
                       CalcServer& server) {
  PointFormula flow(formula, type, server.variables);
  const double step = duration_of(server.clock) / 20;
  double quickest = 0;
  for (int k = 0; k < 20 && step > 0; ++k) {
    for (const Cell& cell : cells)
      quickest = std::max(
          quickest, norm(between(flow(cell.centre, k * step), flow(cell.centre, (k + 1) * step))) / step);
  }
  return quickest;
}

/// The pressure from which the model counts. It is the least that an opening starts with, if the vessel is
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
  const Ranks& ranks = server.device.ranks;
  Drive drive;
  Bounds pressures = Bounds::none();
  double least_at_start = HUGE_VAL;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& opening = description.sets[k];
    if (!is_face(opening)) continue;
    const Shape& block = layout.shapes[k].front();
    const Mouth mouth = measure_mouth(block, layout.cells[k], layout.up, ranks);
    const Scope scope = scope_of(opening, k);
    variables.offer_fact(scope, "area", {mouth.area});
    variables.offer_fact(scope, "sill", {mouth.sill});
    variables.offer_fact(scope, "soffit", {mouth.soffit});
    variables.offer_fact(scope, "reach", {reach_of(block, layout)});
    Bounds near = block.bounds();
    const double margin = block.lattice.box.side(0);
    near = {along(near.min, {1, 1, 1}, -margin), along(near.max, {1, 1, 1}, margin)};
    server.particles.landmarks.emplace_back(
        fmt::format("the {} '{}'", lower_case(opening.name), opening.at("name").value), near);

    std::vector<Cell> feet = layout.sample(k, ranks);
    for (Cell& cell : feet) cell.centre = point_before(cell, block.pose);
    const auto range_of = [&](const char* name) {
      return sample_range(opening.get(name, "0"), {}, feet, server);
    };
    const Bounds levels = range_of("level").box;
    double acceleration = 0;
    if (opening.has("velocity")) {
      const Range range = sample_range(opening.at("velocity"), Type::vector(variables.dims()), feet, server);
      drive.speed = std::max(drive.speed, range.longest);
      layout.velocities.include(range.box);
      acceleration = quickest_change(opening.at("velocity"), Type::vector(variables.dims()), feet, server);
    } else if (opening.has("discharge")) {
      const double share =
          opening.has("level") ? (levels.min[0] - mouth.sill) / (mouth.soffit - mouth.sill) : 1;
      const double speed = range_of("discharge").longest / (mouth.area * std::clamp(share, 0.05, 1.0));
      drive.speed = std::max(drive.speed, speed);
      const Point velocity = scaled(block.pose.axes[0], speed);
      layout.velocities.include({velocity, velocity});
      acceleration = quickest_change(opening.at("discharge"), {}, feet, server) / mouth.area;
    } else if (opening.has("level")) {
      const Numbers g = variables.initial(variables["g"]);
      const double weight = variables.positive(opening, "density") *
                            std::abs(dot({g[0], g[1], g.size() > 2 ? g[2] : 0}, layout.up));
      drive.pressure = std::max(drive.pressure, weight * (levels.max[0] - mouth.sill));
      least_at_start = 0;
    } else {
      pressures.include(range_of("pressure").box);
      PointFormula pressure(opening.get("pressure", "0"), Type{}, variables);
      for (const Cell& cell : feet) least_at_start = std::min(least_at_start, pressure(cell.centre)[0]);
    }
    // In a full duct, all the fluid has to be brought up to speed with the opening.
    if (acceleration > 0 && is_full(description, layout, server))
      drive.pressure = std::max(
          drive.pressure, variables.positive(opening, "density") * acceleration * reach_of(block, layout));
  }
  const double ambient = ambient_pressure(least_at_start, description, layout, server);
  variables.set_fact("case.ambient", {ambient});
  if (!pressures.empty())
    drive.pressure = std::max({drive.pressure, pressures.max[0] - ambient, ambient - pressures.min[0]});
  return drive;
}

}  // namespace sphlume
