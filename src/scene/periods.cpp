// The axes along which space repeats.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/layout.hpp"

namespace sphlume {
namespace {

int axis_of(const Element& periodic, int dims) {
  std::vector<std::string> axes{"x", "y", "z"};
  axes.resize(dims);
  return periodic.choice("axis", axes).front() - 'x';
}

}  // namespace

Periods read_periods(const CaseDescription& description, Variables& variables) {
  Periods periods;
  for (const auto& [element, scope, value_scope] : description.periodics) {
    const int axis = axis_of(element, variables.dims());
    if (periods.along(axis))
      throw CaseError(element.where, "this axis is periodic already. Remove one <Periodic>.");
    const double min = variables.number(element.at("min"));
    const double max = variables.number(element.at("max"));
    if (min >= max || std::isinf(max - min)) {
      throw CaseError(
          element.where,
          fmt::format("'min' must be below 'max', and both finite, but they are {} and {}.", min, max));
    }
    periods.start[axis] = min;
    periods.length[axis] = max - min;
  }
  variables.set_fact("case.period", {periods.length.begin(), periods.length.begin() + variables.dims()});
  return periods;
}

void check_periods(const CaseDescription& description, CalcServer& server) {
  if (std::ranges::all_of(server.all_tools(), [](const Tool* tool) { return tool->access().pairs.empty(); }))
    return;
  const double support = server.particles.search.support;
  for (const auto& [element, scope, value_scope] : description.periodics) {
    const double length =
        server.variables.initial(server.variables["case.period"])[axis_of(element, server.variables.dims())];
    if (length >= 2 * support * (1 - 1e-9)) continue;
    throw CaseError(
        element.where,
        fmt::format("this period of {:.6g} m is shorter than twice the kernel's support, which is {:.6g} m. "
                    "Make it longer, or use a smaller spacing.",
                    length, 2 * support));
  }
}

}  // namespace sphlume
