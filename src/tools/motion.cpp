// `motion`: where a rigid motion is at the time, with its velocity and acceleration.
#include <fmt/format.h>

#include <numbers>

#include "tools/registry.hpp"
#include "tools/trajectory.hpp"

namespace sphlume {

namespace {

/// How far the wall of a resumed run stood from its course. That fades, so that the wall does not jump.
struct Offset {
  std::array<double, angle_coordinate + 1> size{};
  double since = 0;

  /// With an order of 1 or 2, that derivative of what is left of it.
  [[nodiscard]] double at(double t, int order, int coordinate) const {
    // The quintic step then needs an acceleration of 1 m/s^2, or rad/s^2, at the most.
    const double duration = std::sqrt(5.8 * std::abs(size[coordinate]));
    if (t >= since + duration) return 0;
    const double s = (t - since) / duration;
    const std::array left{1 - s * s * s * (10 - 15 * s + 6 * s * s), -30 * s * s * (1 - s) * (1 - s),
                          -60 * s * (1 - s) * (1 - 2 * s)};
    return size[coordinate] * left[order] / std::pow(duration, order);
  }
};

class MotionTool : public Tool {
 public:
  MotionTool(const Declaration& declaration, CalcServer& server)
      : trajectory_(declaration.element, server.variables), access_{.reads = trajectory_.reads()} {
    const auto take = [&](const char* attribute, const Type& type, bool is_used,
                          std::vector<const Variable*>& outputs) {
      const std::vector<Text> names = split_list(declaration.element.at(attribute));
      if (names.size() != 3)
        throw CaseError(declaration.element.where, fmt::format("'{}' must list three variables.", attribute));
      for (const Text& name : names) {
        const Variable& output = server.variables.get(name, declaration.scope);
        if (!output.is_scalar() || !output.is_writable() || output.type.rank != type.rank ||
            output.type.is_integer()) {
          throw CaseError(name.where,
                          fmt::format("'{}' must be a <Variable> of the type {}.", name.value, type.name()));
        }
        if (is_used) access_.write_buffer(*outputs.emplace_back(&output));
      }
    };
    take("shifts", Type::vector(server.variables.dims()), trajectory_.shifts(), shifts_);
    take("angles", {}, trajectory_.turns(), angles_);
    if (trajectory_.tilts() || declaration.element.has("attitudes"))
      take("attitudes", Type::vector(3), trajectory_.tilts(), attitudes_);
  }

  [[nodiscard]] Access access() const override { return access_; }

  void run(CalcServer& server) override {
    for (int order = 0; order < 3; ++order) {
      const auto [shift, angle, attitude] = now(order, server);
      const auto set = [&](const std::vector<const Variable*>& outputs, const Numbers& value) {
        if (!outputs.empty()) server.scalars.set(*outputs[order], pack(value, outputs[order]->type));
      };
      set(shifts_, {shift.begin(), shift.end()});
      // Whole turns would only cost the angle its digits.
      const auto reduced = [&](double value) {
        return order == 0 ? std::remainder(value, 2 * std::numbers::pi) : value;
      };
      set(angles_, {reduced(angle)});
      set(attitudes_, {reduced(attitude[0]), reduced(attitude[1]), reduced(attitude[2])});
    }
  }

  /// Refuses a motion that has changed where the run has been.
  void serialize(const State& state, CalcServer& server) override {
    const double t = server.clock.t;
    const std::optional<MotionTable>& table = trajectory_.table();
    const std::uint32_t rows = table ? table->checksum_until(t) : 0;
    if (std::uint32_t earlier_rows = rows; state.serialize("rows", earlier_rows) && earlier_rows != rows) {
      throw CaseError(where,
                      fmt::format("the rows of this motion's table up to t = {:.6g} s are not those that "
                                  "the run has followed. Put them back and change only later ones, or "
                                  "start again with --overwrite.",
                                  t));
    }
    state.serialize("offset", offset_.size);
    state.serialize("offset_since", offset_.since);
    const Trajectory::Place wanted = now(0, server);
    Trajectory::Place reached = wanted;
    if (!state.serialize("shift", reached.shift) || !state.serialize("angle", reached.angle)) {
      // Format 1 followed a table by another curve, and has the wall's place in the scalars alone.
      if (state.version() == 1 && !table) return;
      reached = place_in_scalars(wanted, server);
    }
    if (!state.serialize("attitude", reached.attitude)) reached.attitude = {};
    if (reached == wanted) return;
    if (state.version() > 1) refuse_jump(reached, wanted, server);
    Trajectory::Place course = trajectory_.at(t, 0, server);
    for (int k = 0; k <= angle_coordinate; ++k) offset_.size[k] = reached[k] - course[k];
    offset_.since = t;
  }

 private:
  Trajectory::Place now(int order, CalcServer& server) const {
    Trajectory::Place place = trajectory_.at(server.clock.t, order, server);
    for (int k = 0; k <= angle_coordinate; ++k) place[k] += offset_.at(server.clock.t, order, k);
    return place;
  }

  /// With the whole turns of `near`.
  Trajectory::Place place_in_scalars(Trajectory::Place near, CalcServer& server) const {
    if (!shifts_.empty()) std::ranges::copy(server.value_of(*shifts_[0]), near.shift.begin());
    if (!angles_.empty())
      near.angle += std::remainder(server.value_of(*angles_[0]).front() - near.angle, 2 * std::numbers::pi);
    return near;
  }

  void refuse_jump(const Trajectory::Place& from, const Trajectory::Place& to,
                   const CalcServer& server) const {
    const SearchSpec& search = server.particles.search;
    const double shift =
        std::hypot(to.shift[0] - from.shift[0], to.shift[1] - from.shift[1], to.shift[2] - from.shift[2]);
    const double turn = std::abs(to.angle - from.angle) + std::hypot(to.attitude[0] - from.attitude[0],
                                                                     to.attitude[1] - from.attitude[1],
                                                                     to.attitude[2] - from.attitude[2]);
    if (shift + turn * search.extent.longest_side() / 2 < 0.1 * search.spacing) return;
    throw CaseError(
        where, fmt::format("this motion has changed, so that at t = {:.6g} s the wall would jump by "
                           "{:.3g} {}. Change it only from that time on, or start again with --overwrite.",
                           server.clock.t, shift > 0 ? shift : turn, shift > 0 ? "m" : "rad"));
  }

  Trajectory trajectory_;
  Offset offset_;
  Access access_;
  std::vector<const Variable*> shifts_, angles_, attitudes_;
};

}  // namespace

ToolType motion_type() {
  return {
      .name = "motion",
      .summary =
          "Evaluates a [`Motion`](motion.md) and its first two time derivatives at `t`, on the host. A "
          "moving wall gets this tool automatically.",
      .attributes =
          {{"translate", "value", "The displacement, as a vector formula of `t`"},
           {"rotate", "value",
            "The rotation angle as a formula of `t`, or in 3D a vector of roll, pitch and yaw"},
           {"axis", "value",
            "The axis of rotation. If it is given, the table's roll, pitch or yaw column is the angle about "
            "it"},
           {"file", "file", "A table of the motion, as an alternative to `translate` and `rotate`"},
           {"columns", "names", "The names of the table's columns"},
           {"shifts", "names",
            "Three `vec` variables that receive the displacement, velocity and acceleration", true},
           {"angles", "names", "Three `float` variables that receive the angle and its first two derivatives",
            true},
           {"attitudes", "names",
            "Three `vec` variables that receive roll, pitch and yaw, and their first two derivatives"}},
      .make = construct<MotionTool>};
}

}  // namespace sphlume
