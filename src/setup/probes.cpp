// Checks where the probes are, and hands their places to their presets.
#include <fmt/format.h>

#include <bit>

#include "setup/layout.hpp"

namespace sphlume {
namespace {

void check_force(const Element& probe, CalcServer& server) {
  const Sets& sets = server.particles.sets;
  if ((sets.parse(probe.at("on")) & ~sets.mask_of(Family::solids)) != 0) {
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
  const SetMask host = sets.parse(probe.at("with"));
  const auto index = static_cast<size_t>(std::countr_zero(host));
  if (!std::has_single_bit(host) || sets.all()[index].name != probe.at("with").value ||
      sets.all()[index].family != Family::solids) {
    throw CaseError(probe.where, fmt::format("'with' must name one wall or body. The case has: {}.",
                                             sets.describe(sets.mask_of(Family::solids))));
  }
  return layout.starts.contains(index) ? layout.starts.at(index) : Pose();
}

/// The foot of a gauge's wire, as its wall was written.
Point foot_of(const Element& probe, const Pose& start, const Layout& layout, CalcServer& server) {
  const int dims = server.variables.dims();
  Point foot{};
  std::ranges::copy(server.variables.evaluate(probe.at("at"), dims == 2 ? Type{} : Type::vector(2)),
                    foot.begin());
  if (layout.fluids.empty() && layout.inlets.empty()) return foot;
  Shapes solids = layout.solids;
  for (Shape& solid : solids) solid.move(start.inverse());
  const Bounds fluid = layout.fluids.empty() ? layout.inlets : bounds_of(layout.fluids);
  const double top = std::max(fluid.max[dims - 1], bounds_of(solids).max[dims - 1]);
  foot[dims - 1] =
      floor_under(foot, top, solids, server.particles.search.spacing).value_or(fluid.min[dims - 1]);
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
