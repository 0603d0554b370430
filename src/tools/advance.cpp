// `advance`: adds dt to t and 1 to iter, on the host, where time is kept in double.
#include <fmt/format.h>

#include <cmath>

#include "particles/diagnostics.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class Advance : public Tool {
 public:
  Advance(const Declaration& /*declaration*/, CalcServer& server)
      : dt_(server.variables["dt"]),
        shortest_(server.variables["step.shortest"]),
        culprit_(server.variables["step.culprit"]) {}

  [[nodiscard]] Access access() const override {
    Access access{.reads = {{dt_.index, every_set}}};
    access.write_buffer(shortest_);
    access.write_buffer(culprit_);
    return access;
  }

  void prepare(CalcServer& server) override { watch_for(least_step(server.clock), server); }

  void run(CalcServer& server) override {
    Clock& clock = server.clock;
    const double dt = server.value_of(dt_).front();
    check_health(server.particles, server.scalars);
    // dt is in single precision, so steps that are meant to add up to the end may fall just short of it.
    const bool arrives =
        std::isfinite(dt) && clock.end - clock.t - dt <= std::min(1e-7 * clock.end, 0.01 * dt);
    if (!arrives) check(dt, server);
    clock.t = arrives ? clock.end : clock.t + dt;
    ++clock.steps;
  }

  void serialize(const State& state, CalcServer& /*server*/) override {
    state.serialize("longest", longest_);
  }

 private:
  [[nodiscard]] double least_step(const Clock& clock) const {
    constexpr double collapse = 1e-5;
    constexpr double endless = 1e10;
    return std::max(collapse * longest_, std::isinf(clock.end) ? 0 : (clock.end - clock.t) / endless);
  }

  /// With room to spare, so that it is seldom written.
  void watch_for(double least, CalcServer& server) {
    if (server.value_of(shortest_).front() < least)
      server.scalars.set(shortest_, pack({2 * least}, shortest_.type));
  }

  void check(double dt, CalcServer& server) {
    if (std::isfinite(dt)) longest_ = std::max(longest_, dt);
    const double least = least_step(server.clock);
    const double culprit = server.value_of(culprit_).front();
    if (!std::isfinite(dt) || dt < least) {
      throw RunError(fmt::format(
          "the time step is {:.3g} s{}, and the run would never end.{} Look there for a stiff term, a gap in "
          "the "
          "walls or particles that overlap, and check that the sound speed is ten times the flow's.",
          dt, longest_ > dt ? fmt::format(", down from {:.3g} s", longest_) : "",
          server.limits.blame(culprit, server.particles)));
    }
    if (culprit != 0) server.scalars.set(culprit_, pack({0}, culprit_.type));
    watch_for(least, server);
  }

  const Variable& dt_;
  const Variable& shortest_;
  const Variable& culprit_;
  double longest_ = 0;
};

}  // namespace

ToolType advance_type() {
  return {
      .name = "advance",
      .summary = "Advances the time: adds `dt` to `t` and 1 to `iter`. A model has exactly one such tool.",
      .make = construct<Advance>};
}

}  // namespace sphlume
