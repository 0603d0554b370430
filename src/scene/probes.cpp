// Checks where the probes are, and hands their places to their presets.
#include <fmt/format.h>

#include <algorithm>

#include "case/givens.hpp"
#include "scene/gauge_feet.hpp"

namespace sphlume {
namespace {

/// Where the wall that a probe rides on starts, from where it was written.
Pose start_of_host(const Element& probe, const Layout& layout, const Sets& sets) {
  const std::optional<size_t> host = probe.has("with") ? sets.parse(probe.at("with")).single() : std::nullopt;
  return host && layout.starts.contains(*host) ? layout.starts.at(*host) : Pose();
}

/// Whether a solid has particles there however deep that is.
bool is_in_whole_solid(const Point& at, const std::vector<Element>& sets, const Layout& layout, int dims) {
  for (size_t k = 0; k < std::min(sets.size(), layout.shapes.size()); ++k) {
    if (holds(component_of(sets[k]).whole_when, sets[k], dims) && contains(layout.shapes[k], at)) return true;
  }
  return false;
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

void place_probe(const Declaration& declaration, const std::vector<Element>& sets, const Layout& layout,
                 CalcServer& server) {
  const Element& probe = declaration.element;
  const SearchSpec& search = server.particles.search;
  const Pose start = start_of_host(probe, layout, server.particles.sets);
  const bool is_wire = component_of(probe).place == Component::Place::wire;
  if (!is_wire && component_of(probe).place != Component::Place::point) return;
  const Point at = is_wire ? place_in_plan(probe, server.variables) : server.variables.point(probe.at("at"));
  if (!is_wire && !is_in_whole_solid(start.to_world(at), sets, layout, search.dims))
    check_reachable(probe, start.to_world(at), layout, search);
  if (!server.variables.wants_fact(declaration.scope, "at"))
    throw CaseError(component_of(probe).where,
                    R"(with this 'place', declare <Variable name="at" type="vec" kind="fact"/>.)");
  server.variables.offer_fact(declaration.scope, "at", {at.begin(), at.begin() + search.dims});
}

}  // namespace

Point place_in_plan(const Element& element, Variables& variables) {
  const int dims = variables.dims();
  if (std::ranges::count(element.at("at").value, ',') == dims - 1 &&
      element.at("at").value.find('(') == std::string::npos) {
    throw CaseError(
        element.where,
        fmt::format(
            "the 'at' of <{}> is a place in the plan, and has no height. Give only {}, with a decimal point.",
            element.name, dims == 2 ? "x" : "x and y"));
  }
  Point place{};
  std::ranges::copy(variables.evaluate(element.at("at"), dims == 2 ? Type{} : Type::vector(2)),
                    place.begin());
  return place;
}

void place_probes(const CaseDescription& description, const Layout& layout, CalcServer& server) {
  Mistakes mistakes;
  // By what they ride on.
  std::map<std::string, std::vector<const Declaration*>> gauges;
  for (const Declaration& probe : description.probes) {
    if (mistakes.attempt([&] { place_probe(probe, description.sets, layout, server); }) &&
        component_of(probe.element).place == Component::Place::wire)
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
