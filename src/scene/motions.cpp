// Where moving walls start, how far they go and how fast.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "scene/layout.hpp"
#include "scene/point_formula.hpp"
#include "scene/sample_times.hpp"
#include "scene/shapes.hpp"
#include "tools/trajectory.hpp"

namespace sphlume {

namespace {

/// For turning vectors: `spin * v` is the axis crossed with v.
void set_pivot(const Pivot& pivot, const Scope& scope, Variables& variables) {
  const int dims = variables.dims();
  variables.offer_fact(scope, "about", {pivot.about.begin(), pivot.about.begin() + dims});
  Numbers spin;
  for (int k = 0; k < dims * dims; ++k) spin.push_back(cross(pivot.axis, Pose().axes[k % dims])[k / dims]);
  variables.offer_fact(scope, "spin", spin);
}

/// Places in a wall count from its pivot, in the case's precision. So a wall that only shifts, and is as far
/// from the origin as on a map, gets its own middle.
Pivot pivot_of(const Element& motion, const Trajectory& trajectory, const Bounds& box, double spacing,
               Variables& variables) {
  const double farthest_in_spacings = variables["case.farthest_pivot"].value.front();
  Pivot pivot = Pivot::read(motion, trajectory.turns(), variables);
  if (motion.has("about") || trajectory.turns() || trajectory.tilts() || box.empty()) return pivot;
  const Point middle = along(box.min, between(box.min, box.max), 0.5);
  if (norm(middle) > farthest_in_spacings * spacing) pivot.about = middle;
  return pivot;
}

void require_table_in_run(const MotionTable& table, const Location& where, double horizon) {
  const double first = table.times.front();
  if ((first <= 0 || first < horizon) && table.times.back() > 0) return;
  throw CaseError(
      where, fmt::format("the times in '{}' go from {} to {} s, and the run from 0{}, so the wall would "
                         "never move. Shift the times so that the run starts at 0, and check their unit.",
                         table.file, first, table.times.back(),
                         std::isinf(horizon) ? " on" : fmt::format(" to {} s", horizon)));
}

/// Says how the table was read, and what is doubtful about it.
void report_table(const Trajectory& trajectory, const MotionTable& table, double horizon) {
  if (!table.unused.empty()) {
    spdlog::warn(
        "{}: passing over the column '{}'. A motion has t, and one column for each of x, y, z and its "
        "angles, or for a rate of that. Its 'columns' can give others those names.",
        table.file, fmt::join(table.unused, "', '"));
  }
  if (table.columns.empty()) spdlog::warn("{}: every row is 0, so the wall will not move.", table.file);
  if (std::isinf(horizon) && table.times.front() > default_duration)
    spdlog::warn("{}: the wall will not move until the first row, at t = {} s.", table.file,
                 table.times.front());
  for (const auto& [coordinate, curve] : trajectory.curves()) {
    const std::string& name = table.columns.at(coordinate).name;
    const char* const unit = coordinate >= angle_coordinate ? "rad" : "m";
    if (curve.noise > 0) {
      spdlog::info("{}: '{}' has a noise of {:.2g} {}, and is smoothed over some {:.2g} s.", table.file, name,
                   curve.noise, unit, curve.window);
    }
    const Numbers& speeds = curve.course.speeds();
    const double top_speed = std::max(std::ranges::max(speeds), -std::ranges::min(speeds));
    const double least_noticed =
        std::max(0.05 * top_speed, curve.noise > 0 ? 5 * curve.noise / curve.window : 0);
    const auto warn_of_jolt = [&](const char* end, double t, double speed, const char* result) {
      if (t <= 0 || t >= (1 - 1e-6) * horizon || std::abs(speed) <= least_noticed) return;
      spdlog::warn(
          "{}: '{}' {} at t = {:.6g} s with a speed of {:.3g} {}/s, so the wall will {} there. Add rows "
          "in which it is at rest.",
          table.file, name, end, t, speed, unit, result);
    };
    warn_of_jolt("starts", table.times.front(), speeds.front(), "start with a jolt");
    warn_of_jolt("ends", table.times.back(), speeds.back(), "stop dead");
  }
}

/// From roll, pitch and yaw, and their rates.
Point angular_velocity(const Point& attitude, const Point& rates) {
  const double pitch = attitude[1], yaw = attitude[2], level_roll = rates[0] * std::cos(pitch);
  return {level_roll * std::cos(yaw) - rates[1] * std::sin(yaw),
          level_roll * std::sin(yaw) + rates[1] * std::cos(yaw), rates[2] - rates[0] * std::sin(pitch)};
}

using PoseAt = std::function<Pose(double)>;

/// How far the corner of the box that goes farthest is moved from one pose to the other.
double travel(const Bounds& box, const Pose& from, const Pose& to) {
  double farthest = 0;
  for (const Point& corner : corners_of(box))
    farthest = std::max(farthest, norm(between(from.to_world(corner), to.to_world(corner))));
  return farthest;
}

/// Narrows the time down to where the wall moves most. Returns whether that is a jump, of which it has
/// warned.
bool warn_of_jump(const Location& where, const PoseAt& pose_at, const Bounds& box, double begin, double end,
                  double least) {
  const auto distance = [&](double from, double to) { return travel(box, pose_at(from), pose_at(to)); };
  for (int halvings = 0; halvings < 24; ++halvings) {
    if (distance(begin, end) < least) return false;
    const double middle = (begin + end) / 2;
    (distance(begin, middle) > distance(middle, end) ? end : begin) = middle;
  }
  spdlog::warn(
      "{}: at t = {:.4g} s this wall jumps by {:.3g} m, through any fluid in its way. Unless it is to vanish "
      "there, give it a motion without a step.",
      to_string(where), end, distance(begin, end));
  return true;
}

}  // namespace

void follow_motion(const Element& wall, size_t set, Shapes& shapes, Layout& layout, CalcServer& server) {
  const Element& motion = *motion_of(wall);
  Variables& variables = server.variables;
  const Trajectory trajectory(motion, variables);
  const bool may_speak = !variables.is_validating && server.level() == 0;
  double duration = duration_of(server.clock);
  if (const std::optional<MotionTable>& table = trajectory.table()) {
    require_table_in_run(*table, motion.where, server.clock.horizon);
    if (may_speak) report_table(trajectory, *table, server.clock.horizon);
    if (std::isinf(server.clock.horizon)) duration = std::max(duration, table->times.back());
  }
  const Bounds box = bounds_of(shapes);
  const double spacing = server.particles.search.spacing;
  const Pivot pivot = pivot_of(motion, trajectory, box, spacing, variables);
  const auto pose_of = [&](const Trajectory::Place& place) {
    if (!trajectory.tilts()) return Pose::moved(pivot.axis, pivot.about, place.angle, place.shift);
    Pose pose;
    for (int axis = 0; axis < 3; ++axis)
      pose = pose.then(Pose::moved(Pose().axes[axis], pivot.about, place.attitude[axis],
                                   axis == 2 ? place.shift : Point{}));
    return pose;
  };
  const PoseAt pose_at = [&](double t) { return pose_of(trajectory.at(t, 0, server)); };
  bool looks_for_jump = may_speak && !trajectory.table();
  double t_before = 0;
  for (const double t : sample_times(duration, 2000)) {
    const std::array course{trajectory.at(t, 0, server), trajectory.at(t, 1, server),
                            trajectory.at(t, 2, server)};
    if (!std::ranges::all_of(course, [](const auto& each) {
          return std::isfinite(norm(each.shift) + each.angle + norm(each.attitude));
        })) {
      throw CaseError(motion.where, fmt::format("at t = {:.6g} this motion has no finite place, velocity or "
                                                "acceleration. Look for a division by zero, or a root of t.",
                                                t));
    }
    looks_for_jump = looks_for_jump && !warn_of_jump(motion.where, pose_at, box, t_before, t, 0.1 * spacing);
    t_before = t;
    const Pose pose = pose_of(course[0]);
    layout.courses[set].push_back(pose);
    layout.swept.include(pose.to_world(box));
    const Point spin =
        along(angular_velocity(course[0].attitude, course[1].attitude), pivot.axis, course[1].angle);
    for (const Point& corner : corners_of(box)) {
      const Point velocity = along(course[1].shift, cross(spin, pose.turn(between(pivot.about, corner))), 1);
      layout.wall_speed = std::max(layout.wall_speed, norm(velocity));
    }
  }

  const Trajectory::Place start = trajectory.at(0, 0, server);
  layout.starts[set] = pose_of(start);
  if (const double moved = travel(box, {}, layout.starts[set]); moved > spacing && may_speak) {
    spdlog::info(
        "{}: at t = 0 this motion puts '{}' {:.3g} m from where it is written. Fluid is not moved with it.",
        to_string(motion.where), wall.at("name").value, moved);
  }
  for (Shape& shape : shapes) shape.move(layout.starts[set]);
  const Scope scope = scope_of(motion, &motion - wall.children.data(), scope_of(wall, set));
  set_pivot(pivot, scope, variables);
  variables.get({"shift", motion.where}, scope).value = {start.shift.begin(),
                                                         start.shift.begin() + variables.dims()};
  variables.get({"angle", motion.where}, scope).value = {start.angle};
  if (trajectory.tilts())
    variables.get({"attitude", motion.where}, scope).value = {start.attitude.begin(), start.attitude.end()};
}

double sliding_speed(const Element& wall, const std::vector<Cell>& cells, CalcServer& server) {
  return sample_range(wall.at("velocity"), Type::vector(server.variables.dims()), cells, server).longest;
}

Range sample_range(const Text& formula, const Type& type, const std::vector<Cell>& cells,
                   CalcServer& server) {
  PointFormula value_at(formula, type, server.variables);
  Range range;
  for (const double t : sample_times(duration_of(server.clock), 200)) {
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
