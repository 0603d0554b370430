// Holds a case's variables on the device, and runs its tools in order. It knows no scheme.
#pragma once

#include <cmath>
#include <utility>

#include "server/step_limits.hpp"
#include "server/tool.hpp"
#include "server/tool_files.hpp"

namespace sphlume {

struct SampledSurface;
class Ties;

struct Clock {
  double t = 0;
  std::uint64_t steps = 0;
  /// The run is over when either is reached.
  double end = HUGE_VAL;
  std::uint64_t last_step = UINT64_MAX;
  /// The time that the domain and the sound speed are chosen for. It is no earlier than the end.
  double horizon = HUGE_VAL;

  /// A tool has asked for it to be over after this step.
  bool stopped = false;

  [[nodiscard]] bool over() const { return stopped || t >= end || steps >= last_step; }
  [[nodiscard]] double part_done() const {
    return std::max(t / end, static_cast<double>(steps) / static_cast<double>(last_step));
  }
  /// The failure with the step and the time before it, unless it has them.
  [[nodiscard]] TimedError timed(const std::exception& failure) const;
};

struct Warning {
  std::string kind, message;
};

class CalcServer {
 public:
  CalcServer(Device& on, int dims, bool is_double)
      : device(on), variables(dims, is_double), scalars(on), particles(on, variables) {
    particles.search.dims = dims;
  }
  CalcServer(const CalcServer&) = delete;
  CalcServer& operator=(const CalcServer&) = delete;

  Device& device;
  Variables variables;
  ScalarBlock scalars;
  ParticleStore particles;
  Clock clock;
  ToolFiles files;
  /// For tools, by the prefix of the element that has asked for each.
  std::map<std::string, std::shared_ptr<const SampledSurface>> surfaces;
  StepLimits limits;
  /// What the set-up and the run have found that may make the results wrong.
  std::vector<Warning> warnings;
  /// If set, it is told of each tool that is about to run.
  std::function<void(const Tool&)> observer;
  /// Whether formulas run as their plain twins: unfused, with no lists, records or approximations.
  bool plain = false;

  /// Those of the next levels of spacing, if there are any. Each runs the next finer from one of its tools.
  CalcServer* coarser = nullptr;
  CalcServer* finer = nullptr;
  /// If set, that tool calls it after each of this level's steps.
  std::function<void()> after_step;

  /// On the coarsest level: the servers of the solids' nodes, by the numbers of their sets.
  std::map<size_t, CalcServer*> nodes;
  /// On each level, likewise.
  std::map<size_t, std::shared_ptr<Ties>> ties;
  /// Of a server of nodes: the finest level, which runs it.
  CalcServer* host = nullptr;

  [[nodiscard]] int level() const { return variables.level; }
  CalcServer& coarsest() { return coarser != nullptr ? coarser->coarsest() : *this; }
  /// This one and all that are finer.
  std::vector<CalcServer*> levels();
  /// From the next level on either side: those that the attribute `coarser` or `finer` asks for.
  void take_scalars(CalcServer& other);
  Tools& tools(Phase phase) { return tools_[static_cast<size_t>(phase)]; }
  std::vector<Tool*> all_tools();
  bool needs_neighbours();
  /// Finds the first neighbours if any tool needs them, and prepares the tools. The set-up phase comes next.
  void start();
  /// Runs the tools that are due. A failure gets the step and the time added to it.
  void run(Phase phase);
  /// Runs the samplers that are due, and those tools of their phase that they need.
  void take_samples(bool is_last);
  /// For a sampler of the coarsest level: runs the tools that its namesake on this level needs, and returns
  /// that.
  Sampler& ready_sampler(const std::string& name);
  void close_samplers();

  /// Saves or loads all that the next step depends on. Loading takes the place of the set-up phase.
  void serialize(const State& state);

  /// Prints it, and adds it to `warnings`.
  void warn(const std::string& kind, const std::string& message);

  /// For a tool that is being made.
  void require_one_rank(const Location& where, const std::string& reason) const;

  /// A scalar's value now, wherever it is kept.
  Numbers value_of(const Variable& scalar);
  /// The elements of an array, or of a field on this rank.
  [[nodiscard]] std::uint32_t length_of(const Variable& variable) const {
    if (variable.is_field() && variables.is_validating) throw Unknown();
    return variable.is_field() ? particles.count() : variable.length;
  }

 private:
  void end_set_up();
  void serialize_as_nodes(const State& state);
  std::vector<Sampler*> samplers();
  /// Runs the samples' phase for the samplers that are marked, by their order.
  void run_samplers(const std::vector<bool>& due);
  void run(const Tools& list, size_t begin, size_t end, std::uint64_t step);

  std::array<Tools, phases.size()> tools_;
  /// By the level that they come from.
  std::map<int, ScalarBlock::Transfers> transfers_;
};

/// Each rank has all the nodes of a solid, so it works on them as if there were no other.
class Alone {
 public:
  explicit Alone(Device& device) : device_(device), ranks_(std::exchange(device.ranks, Ranks())) {}
  Alone(const Alone&) = delete;
  Alone& operator=(const Alone&) = delete;
  ~Alone() { device_.ranks = ranks_; }

 private:
  Device& device_;
  Ranks ranks_;
};

/// A `make` for a tool that is another on the finer levels.
template <class Coarsest, class Finer>
std::shared_ptr<Tool> construct_by_level(const Declaration& declaration, CalcServer& server) {
  return (server.level() == 0 ? construct<Coarsest> : construct<Finer>)(declaration, server);
}

}  // namespace sphlume
