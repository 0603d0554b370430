// What every tool is to the server, and what a type of tool declares.
#pragma once

#include <functional>
#include <memory>
#include <set>

#include "case/description.hpp"
#include "core/state.hpp"
#include "formula/graph.hpp"

namespace sphlume {

class CalcServer;
struct Variable;

/// Variables by index, each with the sets on which it is touched. A scalar or an array has `every_set`.
using Touched = std::map<int, SetMask>;

/// The first variable that both touch on a common set.
std::optional<int> overlap(const Touched& a, const Touched& b);
void merge(Touched& into, const Touched& more);

/// New particles of the sets `into` take these fields from their parents, which are of the sets `from`.
struct Births {
  SetMask from;
  SetMask into;
  std::vector<int> inherited;
};

/// What a tool reads and writes. Fusion, storage and the upkeep of neighbours all follow from it.
struct Access {
  Touched reads;
  Touched writes;
  /// Fields that it hands to a kernel as whole buffers, which therefore have to exist.
  std::set<int> buffers;
  /// The sets (i, j) whose pairs it visits.
  std::vector<std::pair<SetMask, SetMask>> pairs;
  /// It may put the particles in another order.
  bool sorts = false;
  /// It adds particles, which join the others when those are next sorted.
  std::optional<Births> births;

  void read_buffer(const Variable& variable);
  /// A write of this kind may leave parts as they were, so it counts as a read too.
  void write_buffer(const Variable& variable);
};

/// On which steps a tool runs. Steps count from 0.
struct Trigger {
  std::uint64_t every = 1;
  bool once = false;

  bool operator==(const Trigger&) const = default;
  [[nodiscard]] bool due(std::uint64_t step) const { return once ? step == 0 : step % every == 0; }
};

class Tool {
 public:
  virtual ~Tool() = default;

  [[nodiscard]] virtual Access access() const = 0;
  /// Once, after the variables have their storage and before any tool runs.
  virtual void prepare(CalcServer& /*server*/) {}
  /// Queues its work. It waits for the device only if it needs a result on the host.
  virtual void run(CalcServer& server) = 0;
  /// Saves or loads what it carries from one step to the next, other than in variables.
  virtual void keep(const State& /*state*/, CalcServer& /*server*/) {}
  /// "the tool 'NAME' (FILE:LINE)", for a message.
  [[nodiscard]] std::string title() const { return "the tool '" + name + "' (" + to_string(where) + ")"; }

  std::string name;
  std::string type;
  Location where;
  Trigger trigger;
  int depth = 0;  ///< the number of Blocks that it is in
  /// One of the checks of a table's rows, which are too many to list.
  bool is_of_row = false;
};

/// A tool that runs in two phases may be in both their lists.
using Tools = std::vector<std::shared_ptr<Tool>>;

/// Decides whether its body runs: the tools after it in the list, as far as they are deeper than it is.
class Block : public Tool {
 public:
  explicit Block(bool is_loop) : repeats(is_loop) {}
  void run(CalcServer& /*server*/) final {}
  /// `rounds` is how often the body has just run.
  virtual bool enters(CalcServer& server, std::uint64_t rounds) = 0;

  /// Whether it is asked again after each round.
  const bool repeats;
};

/// The index past the tool at `index` and its body.
size_t end_of_body(const Tools& tools, size_t index);

struct Attribute {
  std::string name;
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
  /// The variables and sets exist by then, but have no storage.
  std::function<std::shared_ptr<Tool>(const Declaration&, CalcServer&)> make;
};

/// A `make` for a tool whose constructor takes the same arguments.
template <class T>
std::shared_ptr<Tool> construct(const Declaration& declaration, CalcServer& server) {
  return std::make_shared<T>(declaration, server);
}

}  // namespace sphlume
