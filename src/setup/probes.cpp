// Checks where the probes are, and hands their places to their presets.
#include <fmt/format.h>

#include <cmath>

#include "setup/layout.hpp"

namespace sphlume {
namespace {

void check_force(const Element& probe, CalcServer& server) {
  const Sets& sets = server.particles.sets;
  if (!(sets.parse(probe.at("on")) - sets.mask_of(Family::solids)).empty()) {
    throw CaseError(
        probe.where,
        fmt::format(
            "a Force is that of the fluid on a solid, so 'on' must name walls or bodies. The case has: {}.",
            sets.describe(sets.mask_of(Family::solids))));
  }
  if (server.variables.find("model.load") == nullptr) {
    throw CaseError(
        probe.where,
        "a Force needs the model's field 'load', the force on each solid particle, and this model has none.");
  }
}

/// Where the wall that a probe rides on starts, from where it was written.
Pose start_of_host(const Element& probe, const Layout& layout, const Sets& sets) {
  if (!probe.has("with")) return {};
  const std::optional<size_t> host = sets.parse(probe.at("with")).single();
  const size_t index = host.value_or(0);
  if (!host || sets.all()[index].name != probe.at("with").value ||
      sets.all()[index].family != Family::solids) {
    throw CaseError(probe.where, fmt::format("'with' must name one wall or body. The case has: {}.",
                                             sets.describe(sets.mask_of(Family::solids))));
  }
  return layout.starts.contains(index) ? layout.starts.at(index) : Pose();
}

/// Heights on a vertical line, each infinite if there is none.
struct Lowest {
  double plate = INFINITY;  ///< the top of the lowest plate that it crosses
  double fluid = INFINITY;  ///< of the lowest particle of fluid on it
  double any_fluid = INFINITY;
};

Lowest lowest_on(const Point& wire, const Pose& start, const Layout& layout, CalcServer& server) {
  const int vertical = server.variables.dims() - 1;
  const Pose back = start.inverse();
  Lowest lowest;
  for (size_t set = 0; set < layout.cells.size(); ++set) {
    const bool is_fluid = server.particles.sets.all()[set].family == Family::fluids;
    for (const Cell& cell : layout.cells[set]) {
      if (!is_fluid && (cell.area == 0 || cell.root != 0)) continue;
      const Point centre = back.to_world(cell.centre);
      const Point normal = back.turn(cell.normal);
      Point aside = between(centre, wire);
      aside[vertical] = 0;
      if (is_fluid) lowest.any_fluid = std::min(lowest.any_fluid, centre[vertical]);
      if (norm(aside) > 0.75 * server.particles.search.spacing) continue;
      if (is_fluid) {
        lowest.fluid = std::min(lowest.fluid, centre[vertical]);
      } else if (const double slant = std::abs(normal[vertical]); slant > 0.2) {
        const double top =
            centre[vertical] - dot(aside, normal) / normal[vertical] + std::abs(cell.inset) / slant;
        lowest.plate = std::min(lowest.plate, top);
      }
    }
  }
  for (double* height : {&lowest.plate, &lowest.fluid, &lowest.any_fluid})
    *height = -server.device.ranks.most(-*height);
  return lowest;
}

/// The foot of a gauge's wire, as its wall was written.
Point foot_of(const Element& probe, const Pose& start, const Layout& layout, CalcServer& server) {
  const int dims = server.variables.dims();
  const double spacing = server.particles.search.spacing;
  if (std::ranges::count(probe.at("at").value, ',') == dims - 1 &&
      probe.at("at").value.find('(') == std::string::npos) {
    throw CaseError(
        probe.where,
        fmt::format(
            "a Level is a vertical wire, so its 'at' has no height. Give only {}, with a decimal point.",
            dims == 2 ? "x" : "x and y"));
  }
  Point foot{};
  std::ranges::copy(server.variables.evaluate(probe.at("at"), dims == 2 ? Type{} : Type::vector(2)),
                    foot.begin());
  if (layout.fluids.empty() && layout.inlets.empty()) return foot;
  Shapes solids = layout.solids;
  for (Shape& solid : solids) solid.move(start.inverse());
  const Bounds fluid = layout.fluids.empty() ? layout.inlets : bounds_of(layout.fluids);
  const double top = std::max(fluid.max[dims - 1], bounds_of(solids).max[dims - 1]);
  const std::optional<double> floor = floor_under(foot, top, solids, spacing);

  // A plate is the bed if the water on the wire stands on it, or if what is under it lies below all the
  // water.
  const Lowest lowest = lowest_on(foot, start, layout, server);
  const bool is_dry = std::isinf(lowest.fluid);
  const bool is_over_pit =
      std::isfinite(lowest.any_fluid) && floor.value_or(-INFINITY) < lowest.any_fluid - spacing;
  const bool is_bed = lowest.plate < lowest.fluid && (!is_dry || is_over_pit);
  foot[dims - 1] = is_bed ? lowest.plate : floor.value_or(fluid.min[dims - 1]);
  return foot;
}

void check_reachable(const Element& probe, const Point& at, const Layout& layout, const SearchSpec& search) {
  for (int axis = 0; axis < search.dims; ++axis) {
    for (const double way : {-1, 0, 1}) {
      Point near = at;
      near[axis] += way * search.spacing;
      if (!contains(layout.solids, near)) return;
    }
  }
  throw CaseError(
      probe.where,
      fmt::format("the probe '{}' at {} is deep inside a solid. Move it onto the surface, or into the fluid.",
                  probe.at("name").value, to_string(at, search.dims)));
}

void place_probe(const Declaration& declaration, const Layout& layout, CalcServer& server) {
  const Element& probe = declaration.element;
  const SearchSpec& search = server.particles.search;
  const Pose start = start_of_host(probe, layout, server.particles.sets);
  const Point at =
      probe.name == "Level"
          ? foot_of(probe, start, layout, server)
          : server.variables.point(probe.name == "Force" ? probe.get("about", "0") : probe.at("at"));
  if (probe.name == "Force") {
    check_force(probe, server);
  } else if (probe.name != "Level") {
    check_reachable(probe, start.to_world(at), layout, search);
  }
  if (probe.name == "Pressure") {
    server.variables.set_fact(declaration.scope.qualify("diameter"),
                              {probe.has("diameter") ? server.variables.positive(probe, "diameter") : 0});
  }
  server.variables.set_fact(declaration.scope.qualify("at"), {at.begin(), at.begin() + search.dims});
}

}  // namespace

void place_probes(const CaseDescription& description, const Layout& layout, CalcServer& server) {
  Mistakes mistakes;
  for (const Declaration& probe : description.probes)
    mistakes.attempt([&] { place_probe(probe, layout, server); });
  mistakes.raise();
}

}  // namespace sphlume
