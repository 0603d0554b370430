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
        message_(declaration.element.sentence()) {}

  [[nodiscard]] Access access() const override { return {.reads = condition_.reads()}; }

  void run(CalcServer& server) override {
    if (condition_.holds(server)) return;
    throw RunError(fmt::format("the assertion of {} does not hold: {}.{}{}", title(),
                               condition_.describe(server), message_.empty() ? "" : " ", message_));
  }

 private:
  ScalarFormula condition_;
  std::string message_;
};

}  // namespace

ToolType assert_type() {
  return {.name = "assert",
          .summary = "Fails the run, with the values that it read, unless the condition holds.",
          .attributes = {{"condition", "A condition on scalars", true}},
          .text = "A message to add",
          .make = construct<Assert>};
}

}  // namespace sphlume
