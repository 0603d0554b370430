// `warn`: tells the user, once, that a condition holds.
#include <fmt/format.h>

#include "server/message.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class Warn : public Tool {
 public:
  Warn(const Declaration& declaration, CalcServer& server)
      : condition_(ScalarFormula::condition(declaration.element.at("condition"), declaration.scope,
                                            server.variables)),
        kind_(declaration.element.get("kind", "case").value),
        is_models_(declaration.scope.is_models),
        text_(declaration.element, declaration.scope, server.variables) {}

  [[nodiscard]] Access access() const override {
    Access access{.reads = condition_.reads()};
    merge(access.reads, text_.reads());
    return access;
  }

  void run(CalcServer& server) override {
    if (!message_.empty() || !condition_.holds(server)) return;
    if (!is_models_) message_ = to_string(where) + ": ";
    if (server.clock.t > 0) message_ += fmt::format("by t = {:.4g} s, ", server.clock.t);
    message_ += text_.now(server);
    server.warn(kind_, message_);
  }

  void serialize(const State& state, CalcServer& server) override {
    state.serialize("message", message_);
    if (state.is_loading() && !message_.empty()) server.coarsest().warnings.push_back({kind_, message_});
  }

 private:
  ScalarFormula condition_;
  std::string kind_;
  bool is_models_;
  MessageTemplate text_;
  /// Empty until it has been given.
  std::string message_;
};

}  // namespace

ToolType warn_type() {
  return {
      .name = "warn",
      .summary =
          "Gives a [warning](checks.md) the first time that the condition holds, and lets the run continue.",
      .attributes = {{"condition", "text", "A condition on scalars", true},
                     {"kind", "text", "The warning's category in `summary.json`. Default: `case`"}},
      .text = "The warning's message. A formula of scalars between `{` and `}` is replaced by its value",
      .make = construct<Warn>};
}

}  // namespace sphlume
