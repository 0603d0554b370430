// `advance`: adds dt to t and 1 to iter, on the host, where time is kept in double.
#include <fmt/format.h>

#include <cmath>

#include "tools/registry.hpp"

namespace sphlume {
namespace {

class Advance : public Tool {
 public:
  Advance(const Declaration& /*declaration*/, CalcServer& server) : dt_(server.variables["dt"]) {}

  [[nodiscard]] Access access() const override { return {.reads = {{dt_.index, every_set}}}; }

  void run(CalcServer& server) override {
    Clock& clock = server.clock;
    const double dt = server.value_of(dt_).front();
    const double left = clock.end - clock.t;
    // dt is in single precision, so steps that are meant to add up to the end may fall just short of it.
    const bool arrives = std::isfinite(dt) && left - dt <= std::min(1e-7 * clock.end, 0.01 * dt);
    if (!arrives) check(dt, left);
    clock.t = arrives ? clock.end : clock.t + dt;
    ++clock.steps;
  }

 private:
  void check(double dt, double left) {
    constexpr double collapse = 1e-5;
    constexpr double endless = 1e10;
    longest_ = std::max(longest_, dt);
    if (std::isfinite(dt) && dt >= collapse * longest_ && (std::isinf(left) || left < endless * dt)) return;
    throw RunError(
        fmt::format("the time step is {:.3g} s{}, and the run would never end. Look at what sets dt_limit, "
                    "and for particles "
                    "with a huge speed or acceleration.",
                    dt, longest_ > dt ? fmt::format(", down from {:.3g} s", longest_) : ""));
  }

  const Variable& dt_;
  double longest_ = 0;
};

}  // namespace

ToolType advance_type() {
  return {.name = "advance",
          .summary = "Adds `dt` to `t` and 1 to `iter`. A model has exactly one.",
          .make = construct<Advance>};
}

}  // namespace sphlume
