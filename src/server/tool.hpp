// What every tool is to the server, and what a type of tool declares.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "case/description.hpp"
#include "core/state.hpp"
#include "plan/plan.hpp"

namespace sphlume {

class CalcServer;

class Tool {
 public:
  virtual ~Tool() = default;

  [[nodiscard]] virtual Access access() const = 0;
  /// Of a launch: the formula tools that it is made of.
  [[nodiscard]] virtual std::span<const FormulaTool> formulas() const { return {}; }
  /// Once, after the variables have their storage and before any tool runs.
  virtual void prepare(CalcServer& /*server*/) {}
  /// Queues its work. It waits for the device only if it needs a result on the host.
  virtual void run(CalcServer& server) = 0;
  /// Whether its body runs: the tools after it in the list, as far as they are deeper than it is. `rounds` is
  /// how often that has just run.
  virtual bool enters(CalcServer& /*server*/, std::uint64_t /*rounds*/) { return false; }
  /// Saves or loads what it carries from one step to the next, other than in variables.
  virtual void serialize(const State& /*state*/, CalcServer& /*server*/) {}
  /// "the tool 'NAME' (FILE:LINE)", for a message.
  [[nodiscard]] std::string title() const { return "the tool '" + name + "' (" + to_string(where) + ")"; }

  std::string name;
  std::string type;
  Location where;
  Trigger trigger;
  int depth = 0;  ///< the number of Blocks that it is in
  /// Whether it is asked again after each round of its body.
  bool repeats = false;
  std::set<size_t> serves;  ///< see Step
};

/// A tool that runs in two phases may be in both their lists.
using Tools = std::vector<std::shared_ptr<Tool>>;

/// A tool that only decides whether its body runs.
class Block : public Tool {
 public:
  explicit Block(bool is_loop) { repeats = is_loop; }
  void run(CalcServer& /*server*/) final {}
};

/// A tool that writes files of its own, at times of its own. It runs between steps, and changes no variable.
class Sampler : public Tool {
 public:
  /// `is_last`: the run ends with this state. One on a finer level only serves its namesake on the coarsest.
  [[nodiscard]] virtual bool is_due(double /*t*/, bool /*is_last*/) const { return false; }
  void run(CalcServer& /*server*/) override {}
  /// When the run ends, also after a failure.
  virtual void close(CalcServer& /*server*/) {}
};

struct Attribute {
  std::string name;
  std::string type;  ///< of its text, as cli/declarations.hpp lists them
  std::string help;  ///< a phrase of Markdown, with the default if there is one
  bool required = false;
};

/// Both the checks on a case and the reference page come from this.
struct ToolType {
  std::string name;
  std::string summary;  ///< Markdown
  /// Its own, beside those that every tool has.
  std::vector<Attribute> attributes;
  /// What stands between its tags. If empty, nothing may.
  std::string text;
  /// The element that it may hold, if any.
  std::string child;
  /// Whether finer levels of spacing leave it out, as they would write its files again.
  bool is_coarsest_only = false;
  /// The variables and sets exist by then, but have no storage.
  std::function<std::shared_ptr<Tool>(const Declaration&, CalcServer&)> make;
};

/// A `make` for a tool whose constructor takes the same arguments.
template <class T>
std::shared_ptr<Tool> construct(const Declaration& declaration, CalcServer& server) {
  return std::make_shared<T>(declaration, server);
}

}  // namespace sphlume
