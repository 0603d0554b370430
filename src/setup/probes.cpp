// Checks where the probes are, and hands their places to their presets.
#include <fmt/format.h>

#include <algorithm>

#include "setup/gauge_feet.hpp"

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

/// Where a gauge's wire stands in the plan, as its wall was written.
Point wire_of(const Element& probe, Variables& variables) {
  const int dims = variables.dims();
  if (std::ranges::count(probe.at("at").value, ',') == dims - 1 &&
      probe.at("at").value.find('(') == std::string::npos) {
    throw CaseError(
        probe.where,
        fmt::format(
            "a Level is a vertical wire, so its 'at' has no height. Give only {}, with a decimal point.",
            dims == 2 ? "x" : "x and y"));
  }
  Point wire{};
  std::ranges::copy(variables.evaluate(probe.at("at"), dims == 2 ? Type{} : Type::vector(2)), wire.begin());
  return wire;
}

void check_reachable(const Element& probe, const Point& at, const Layout& layout, const SearchSpec& search) {
  for (int axis = 0; axis < search.dims; ++axis) {
    for (const double way : {-1, 0, 1}) {
      Point near = at;
      near[axis] += way * search.spacing;
      if (!layout.solids.contains(near)) return;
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
          ? wire_of(probe, server.variables)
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
  // By what they ride on.
  std::map<std::string, std::vector<const Declaration*>> gauges;
  for (const Declaration& probe : description.probes) {
    if (mistakes.attempt([&] { place_probe(probe, layout, server); }) && probe.element.name == "Level")
      gauges[probe.element.get("with", "").value].push_back(&probe);
  }
  for (const auto& [host, probes] : gauges) {
    std::vector<Numbers*> feet;
    for (const Declaration* probe : probes)
      feet.push_back(&server.variables[probe->scope.qualify("at")].value);
    find_feet(feet, start_of_host(probes.front()->element, layout, server.particles.sets), layout, server);
  }
  mistakes.raise();
}

}  // namespace sphlume
