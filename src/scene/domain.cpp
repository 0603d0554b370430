// The box that the fluid has to stay in, and the frame that positions are counted in.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/gravity.hpp"
#include "scene/layout.hpp"
#include "scene/shapes.hpp"

namespace sphlume {
namespace {

/// Empty space costs next to nothing, so this is generous: above all upward, for splashes.
Bounds default_domain(const Bounds& everything, bool walled, const Layout& layout, CalcServer& server) {
  const SearchSpec& search = server.particles.search;
  const double size = everything.longest_side();
  const double margin = (walled ? 0.1 : 1) * size + search.support;
  const double time = walled || std::isinf(server.clock.horizon) ? 0 : server.clock.horizon;
  const double farthest = 1e4 * search.spacing;
  Bounds domain = everything;
  // With no wall, the fluid flies freely until the end.
  const Bounds fall = free_fall(time, server);
  for (int axis = 0; axis < search.dims; ++axis) {
    domain.min[axis] -= margin + (layout.up[axis] < 0 ? size : 0) +
                        std::min(farthest, -fall.min[axis] - layout.velocities.min[axis] * time);
    domain.max[axis] += margin + (layout.up[axis] > 0 ? size : 0) +
                        std::min(farthest, fall.max[axis] + layout.velocities.max[axis] * time);
  }
  return domain;
}

void check_holds_fluid(const Element& element, const Layout& layout, CalcServer& server) {
  const SearchSpec& search = server.particles.search;
  for (size_t k = 0; k < layout.cells.size(); ++k) {
    const ParticleSet& set = server.particles.sets.all()[k];
    if (set.family != Family::fluids) continue;
    const std::optional<Cell> outside = layout.cells[k].find_if(
        [&](const Cell& cell) { return !within(search.domain, cell.centre, search.dims); });
    if (!outside) continue;
    throw CaseError(
        element.where,
        fmt::format("'{}' starts outside the domain, at {}. Make the domain larger, or leave it out.",
                    set.name, to_string(outside->centre, search.dims)));
  }
}

}  // namespace

void read_domain(const Element& element, CalcServer& server) {
  const Bounds stated{element.has("min") ? server.variables.point(element.at("min")) : Bounds::none().max,
                      element.has("max") ? server.variables.point(element.at("max")) : Bounds::none().min};
  if (server.variables.initial(server.variables["case.period"]) == Numbers(server.variables.dims()))
    check_bounds(stated, element.where, server.variables.dims());
  server.particles.max_loss = server.variables.number(element.get("max_loss", "0.05"));
  if (server.particles.max_loss < 0 || server.particles.max_loss > 1) {
    throw CaseError(element.where, "'max_loss' is a part of the fluid, from 0 to 1: 0.05 is 5 %.");
  }
}

void choose_domain(const CaseDescription& description, const Layout& layout, CalcServer& server) {
  const Element& element = description.singles.at("Domain");
  SearchSpec& search = server.particles.search;
  Bounds everything = bounds_of(layout.fluids);
  everything.include(layout.solids.bounds());
  everything.include(layout.others);
  everything.include(layout.swept);
  if (everything.empty()) everything = {};

  const bool walled = std::ranges::count(description.sets, Fill::shell, fill_of) > 0;
  search.domain = default_domain(everything, walled, layout, server);
  if (element.has("min")) search.domain.min = server.variables.point(element.at("min"));
  if (element.has("max")) search.domain.max = server.variables.point(element.at("max"));
  for (int axis = 0; axis < search.dims; ++axis) {
    if (!layout.periods.along(axis)) continue;
    everything.min[axis] = search.domain.min[axis] = layout.periods.start[axis];
    everything.max[axis] = search.domain.max[axis] = layout.periods.start[axis] + layout.periods.length[axis];
  }
  check_bounds(search.domain, element.where, search.dims);
  if (element.has("min") || element.has("max")) check_holds_fluid(element, layout, server);
  read_domain(element, server);

  Numbers low(search.dims, -HUGE_VAL);
  Numbers high(search.dims, HUGE_VAL);
  for (int axis = 0; axis < search.dims; ++axis) {
    if (layout.periods.along(axis)) continue;
    low[axis] = search.domain.min[axis];
    high[axis] = search.domain.max[axis];
  }
  server.variables.set_fact("case.low", low);
  server.variables.set_fact("case.high", high);
  server.variables.set_fact("case.min", {search.domain.min.begin(), search.domain.min.begin() + search.dims});
  server.variables.set_fact("case.max", {search.domain.max.begin(), search.domain.max.begin() + search.dims});

  search.filled = search.extent = everything;
  search.extent.include(search.domain);
  for (int axis = 0; axis < search.dims; ++axis) {
    search.extent.min[axis] -= search.support + search.skin;
    search.extent.max[axis] += search.support + search.skin;
  }
  constexpr double longest_in_spacings = 1e6;
  if (search.extent.longest_side() > longest_in_spacings * search.spacing) {
    throw CaseError(
        element.where,
        fmt::format(
            "the domain is {:.3g} m long, which is over {:.0f} spacings, and positions in it would be "
            "too coarse. Give a smaller <Domain>.",
            search.extent.longest_side(), longest_in_spacings));
  }
  search.frame = PositionFrame::around(search.extent, layout.periods);
  search.frame.is_double = server.variables.is_double();
  search.skin = skin_within_periods(search, Neighbours::lanes_for(server.device));
  server.variables.set_fact("case.origin",
                            {search.frame.origin.begin(), search.frame.origin.begin() + search.dims});
}

}  // namespace sphlume
