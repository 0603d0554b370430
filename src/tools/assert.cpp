// `assert`: fails the run unless a condition holds.
#include <fmt/format.h>

#include "server/scalar_formula.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class Assert : public Tool {
 public:
  Assert(const Declaration& declaration, CalcServer& server)
      : condition_(ScalarFormula::condition(declaration.element.at("condition"), declaration.scope,
                                            server.variables)),
        message_(declaration.element.sentence()) {
    if (const auto at = declaration.element.find("at"))
      place_.emplace(*at, declaration.scope, server.variables, Type::vector(server.variables.dims()));
  }

  [[nodiscard]] Access access() const override {
    Access access{.reads = condition_.reads()};
    if (place_) merge(access.reads, place_->reads());
    return access;
  }

  void run(CalcServer& server) override {
    if (condition_.holds(server)) return;
    Point point{};
    if (place_) std::ranges::copy(place_->now(server), point.begin());
    throw RunError(fmt::format("the assertion of {} does not hold{}: {}.{}{}", title(),
                               place_ ? " at " + to_string(point, server.variables.dims()) : "",
                               condition_.describe(server), message_.empty() ? "" : " ", message_));
  }

 private:
  ScalarFormula condition_;
  std::optional<ScalarFormula> place_;
  std::string message_;
};

}  // namespace

ToolType assert_type() {
  return {.name = "assert",
          .summary =
              "Stops the run with an error unless the condition holds. The message shows the values that the "
              "condition read.",
          .attributes = {{"condition", "text", "A condition on scalars", true},
                         {"at", "value", "The position to report in the error message, as a formula"}},
          .text = "Text to add to the error message",
          .make = construct<Assert>};
}

}  // namespace sphlume
