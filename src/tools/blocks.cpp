// `if`, `while`, `repeat` and `stages`: they decide how often other tools run.
#include <fmt/format.h>

#include "server/scalar_formula.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class ConditionalBlock : public Block {
 public:
  ConditionalBlock(const Declaration& declaration, CalcServer& server)
      : Block(declaration.element.at("type").value == "while"),
        condition_(ScalarFormula::condition(declaration.element.at("condition"), declaration.scope,
                                            server.variables)) {
    const Element& element = declaration.element;
    if (element.children.empty())
      throw CaseError(element.where, "this has no tools to run. Put them between its tags.");
    if (element.has("limit")) limit_ = server.variables.count(element, "limit", 1e15, declaration.scope);
  }

  [[nodiscard]] Access access() const override { return {.reads = condition_.reads()}; }

  bool enters(CalcServer& server, std::uint64_t rounds) override {
    if (!condition_.holds(server)) return false;
    if (rounds < limit_) return true;
    throw RunError(fmt::format(
        "{} has gone round {} times, and its condition still holds: {}. If it needs more, raise its 'limit'.",
        title(), rounds, condition_.describe(server)));
  }

 private:
  ScalarFormula condition_;
  std::uint64_t limit_ = 10'000;
};

class Repeat : public Block {
 public:
  Repeat(const Declaration& declaration, CalcServer& server)
      : Block(true), formula_(declaration.element.at("count"), declaration.scope, server.variables, Type{}) {}

  [[nodiscard]] Access access() const override { return {.reads = formula_.reads()}; }

  bool enters(CalcServer& server, std::uint64_t rounds) override {
    constexpr double most = 1e7;
    if (rounds == 0) count_ = formula_.now(server).front();
    if (count_ <= most) return static_cast<double>(rounds) < count_;
    throw RunError(
        fmt::format("{} would go round over {:.0e} times: {}.", title(), most, formula_.describe(server)));
  }

 private:
  ScalarFormula formula_;
  double count_ = 0;
};

class Stages : public Block {
 public:
  Stages(const Declaration& declaration, CalcServer& server)
      : Block(true), count_(server.variables.count(declaration.element, "count", 1e6, declaration.scope)) {}

  [[nodiscard]] Access access() const override { return {}; }
  bool enters(CalcServer& /*server*/, std::uint64_t rounds) override { return rounds < count_; }

 private:
  std::uint64_t count_;
};

}  // namespace

std::vector<ToolType> block_types() {
  const Attribute condition{"condition", "text",
                            "A condition on scalars. The host waits for the device to evaluate it", true};
  return {
      {.name = "if",
       .summary = "Runs the tools nested in it, in order, if the condition holds.",
       .attributes = {condition},
       .child = "Tool",
       .make = construct<ConditionalBlock>},
      {.name = "while",
       .summary = "Repeats the tools nested in it as long as the condition holds. A sum whose terms are all "
                  "inside the loop is reset in each iteration.",
       .attributes = {condition,
                      {"limit", "number",
                       "The iteration limit, beyond which the run fails. Default: 10,000"}},
       .child = "Tool",
       .make = construct<ConditionalBlock>},
      {.name = "repeat",
       .summary = "Repeats the tools nested in it a given number of times, without waiting for the device "
                  "between iterations. Sums are reset as in `while`.",
       .attributes =
           {{"count", "number",
             "The number of iterations, as a formula of scalars that is evaluated before the first one",
             true},
            {"until", "name",
             "An anchor that extends the loop. As in `stages`, all the following tools up to that anchor are "
             "repeated too"}},
       .child = "Tool",
       .make = construct<Repeat>},
      {.name = "stages",
       .summary =
           "The stage loop of a time integrator. Repeats all the following tools up to an anchor, including "
           "any that a case has inserted. It repeats them only in the phase that its own `run` names.",
       .attributes = {{"count", "number", "The number of stages", true},
                      {"until", "name", "The anchor at which the loop ends", true}},
       .make = construct<Stages>}};
}

}  // namespace sphlume
