// Where moving walls start, how far they go and how fast.
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "setup/layout.hpp"
#include "setup/point_formula.hpp"
#include "setup/shapes.hpp"
#include "tools/trajectory.hpp"

namespace sphlume {

namespace {

/// A run that is counted in steps is looked at for this long, or to the end of its table.
constexpr double default_duration = 10;

/// Unevenly spread, so that they are in step with no period.
Numbers sample_times(double duration, int count) {
  Numbers times{0, duration};
  for (int k = 0; k < count; ++k) times.push_back(duration * (k + std::fmod(0.618034 * k, 1)) / count);
  return times;
}

/// For turning vectors: `spin * v` is the axis crossed with v.
void set_pivot(const Pivot& pivot, const Scope& scope, Variables& variables) {
  const int dims = variables.dims();
  variables.set_fact(scope.qualify("about"), {pivot.about.begin(), pivot.about.begin() + dims});
  Numbers spin;
  for (int k = 0; k < dims * dims; ++k) spin.push_back(cross(pivot.axis, Pose().axes[k % dims])[k / dims]);
  variables.set_fact(scope.qualify("spin"), spin);
}

}  // namespace

void follow_motion(const Element& wall, size_t set, Shapes& shapes, Layout& layout, CalcServer& server) {
  const Element& motion = *motion_of(wall);
  Variables& variables = server.variables;
  const Trajectory trajectory(motion, variables);
  if (!variables.is_proofreading) {
    for (const std::string& warning : trajectory.warnings) spdlog::warn("{}", warning);
  }
  const Pivot pivot = Pivot::read(motion, trajectory.turns(), variables);
  const auto pose_of = [&](const Trajectory::Place& place) {
    return Pose::moved(pivot.axis, pivot.about, place.angle, place.shift);
  };
  const Bounds box = bounds_of(shapes);
  const double duration = std::isinf(server.clock.horizon)
                              ? std::max(default_duration, trajectory.last_time())
                              : server.clock.horizon;
  for (const double t : sample_times(duration, 2000)) {
    const std::array course{trajectory.at(t, 0, server), trajectory.at(t, 1, server),
                            trajectory.at(t, 2, server)};
    if (!std::ranges::all_of(course,
                             [](const auto& each) { return std::isfinite(norm(each.shift) + each.angle); })) {
      throw CaseError(motion.where, fmt::format("at t = {:.6g} this motion has no finite place, velocity or "
                                                "acceleration. Look for a division by zero, or a root of t.",
                                                t));
    }
    const Pose pose = pose_of(course[0]);
    layout.swept.include(pose.to_world(box));
    for (const Point& corner : corners_of(box)) {
      const Point velocity =
          along(course[1].shift, cross(pivot.axis, pose.turn(between(pivot.about, corner))), course[1].angle);
      layout.wall_speed = std::max(layout.wall_speed, norm(velocity));
    }
  }

  const Trajectory::Place start = trajectory.at(0, 0, server);
  layout.starts[set] = pose_of(start);
  for (Shape& shape : shapes) shape.move(layout.starts[set]);
  const Scope scope = scope_of(wall, set);
  set_pivot(pivot, scope, variables);
  variables[scope.qualify("shift")].value = {start.shift.begin(), start.shift.begin() + variables.dims()};
  variables[scope.qualify("angle")].value = {start.angle};
}

double sliding_speed(const Element& wall, const std::vector<Cell>& cells, CalcServer& server) {
  if (wall.get("slip", "no").value == "free") {
    throw CaseError(
        wall.where,
        R"(fluid does not feel the 'velocity' of a surface with slip="free". To move the wall itself, give it a <Motion>.)");
  }
  return sample_range(wall.at("velocity"), Type::vector(server.variables.dims()), cells, server).longest;
}

Range sample_range(const Text& formula, const Type& type, const std::vector<Cell>& cells,
                   CalcServer& server) {
  PointFormula value_at(formula, type, server.variables);
  Range range;
  for (const double t :
       sample_times(std::isinf(server.clock.horizon) ? default_duration : server.clock.horizon, 200)) {
    for (const Cell& cell : cells) {
      const Point value = value_at(cell.centre, t);
      if (!std::isfinite(norm(value))) {
        throw CaseError(formula.where,
                        fmt::format("this gives no finite number at {} and t = {:.6g}. Look for a division "
                                    "by zero, or the root of a negative number.",
                                    to_string(cell.centre, server.variables.dims()), t));
      }
      range.box.include({value, value});
      range.longest = std::max(range.longest, norm(value));
    }
  }
  return range;
}

}  // namespace sphlume
