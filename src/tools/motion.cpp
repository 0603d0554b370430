// `motion`: where a rigid motion is at the time, with its velocity and acceleration.
#include <fmt/format.h>

#include <numbers>

#include "tools/registry.hpp"
#include "tools/trajectory.hpp"

namespace sphlume {

namespace {

class Motion : public Tool {
 public:
  Motion(const Declaration& declaration, CalcServer& server)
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
  }

  [[nodiscard]] Access access() const override { return access_; }

  void run(CalcServer& server) override {
    for (int order = 0; order < 3; ++order) {
      const auto [shift, angle] = trajectory_.at(server.clock.t, order, server);
      const auto set = [&](const std::vector<const Variable*>& outputs, const Numbers& value) {
        if (!outputs.empty()) server.scalars.set(*outputs[order], pack(value, outputs[order]->type));
      };
      set(shifts_, {shift.begin(), shift.end()});
      // Whole turns would only cost the angle its digits.
      set(angles_, {order == 0 ? std::remainder(angle, 2 * std::numbers::pi) : angle});
    }
  }

 private:
  Trajectory trajectory_;
  Access access_;
  std::vector<const Variable*> shifts_, angles_;
};

}  // namespace

ToolType motion_type() {
  return {.name = "motion",
          .summary =
              "Evaluates a [`Motion`](geometry.md#motion) and its first two derivatives at `t`, on the host. "
              "A wall that moves gets one by itself.",
          .attributes = {{"translate", "A vector formula of `t`"},
                         {"rotate", "An angle as a formula of `t`"},
                         {"file", "A table, in place of those"},
                         {"shifts", "Three variables of `vec` that get the shift and its derivatives", true},
                         {"angles", "Three of `float` that get the angle and its derivatives", true}},
          .make = construct<Motion>};
}

}  // namespace sphlume
