#include "scene/gravity.hpp"

#include <fmt/format.h>

#include <utility>

#include "scene/sample_times.hpp"
#include "server/scalar_formula.hpp"

namespace sphlume {
namespace {

/// What an acceleration does to something that starts at rest.
struct Flight {
  double top_acceleration = 0, top_speed = 0;
  Bounds moves;
};

/// By the trapezoidal rule.
Flight fly(const std::string& acceleration, double duration, CalcServer& server) {
  const Variable& g = server.variables["g"];
  const ScalarFormula formula({acceleration, {}}, {}, server.variables);
  Flight flight;
  Point last{};
  Point velocity{};
  Point move{};
  double before = 0;
  for (const double t : sample_times(duration, 4000)) {
    Point now{};
    std::ranges::copy(formula.at(t, server), now.begin());
    if (!std::isfinite(norm(now))) {
      throw CaseError(
          g.formula ? g.formula->expr->where : g.where,
          fmt::format("this gives no finite number at t = {:.6g}. Look for a division by zero, or "
                      "the root of a negative number.",
                      t));
    }
    const double half_step = (t - std::exchange(before, t)) / 2;
    move = along(move, velocity, half_step);
    velocity = along(along(velocity, std::exchange(last, now), half_step), now, half_step);
    move = along(move, velocity, half_step);
    flight.top_acceleration = std::max(flight.top_acceleration, norm(now));
    flight.top_speed = std::max(flight.top_speed, norm(velocity));
    flight.moves.include({move, move});
  }
  return flight;
}

}  // namespace

void find_gravity_facts(CalcServer& server) {
  Variables& variables = server.variables;
  variables["case.drive"].is_unknown = false;
  variables.initial(variables["case.drive"]);
  if (!variables["g"].varies) {
    // As a preset would read it, so that this counts as no attribute of the case.
    const Scope preset = Scope().inner("case");
    variables.set_fact("case.top_gravity", {variables.number({"length(g - case.drive)", {}}, preset)});
    variables.set_fact("case.top_drive", {variables.number({"length(case.drive)", {}}, preset)});
    variables.set_fact("case.drive_time", {server.clock.horizon});
    return;
  }
  const Flight drive = fly("case.drive", duration_of(server.clock), server);
  variables.set_fact("case.top_gravity",
                     {fly("g - case.drive", duration_of(server.clock), server).top_acceleration});
  variables.set_fact("case.top_drive", {drive.top_acceleration});
  variables.set_fact("case.drive_time", {drive.top_speed > 0 ? drive.top_speed / drive.top_acceleration : 0});
}

Bounds free_fall(double duration, CalcServer& server) {
  Variable& g = server.variables["g"];
  if (g.varies) return fly("g", duration, server).moves;
  Point end{};
  for (int axis = 0; axis < server.variables.dims(); ++axis)
    end[axis] = server.variables.initial(g)[axis] * duration * duration / 2;
  Bounds moves;
  moves.include({end, end});
  return moves;
}

}  // namespace sphlume
