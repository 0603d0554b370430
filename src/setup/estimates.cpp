#include "setup/estimates.hpp"

#include <cmath>

#include "formula/evaluate.hpp"
#include "launch/launch.hpp"

namespace sphlume {
namespace {

double start_value(Op op) { return op == Op::add ? 0 : op == Op::minimum ? HUGE_VAL : -HUGE_VAL; }

/// Runs launches for a few particles of each family, and keeps what they store to itself.
class DryRun {
 public:
  explicit DryRun(CalcServer& server) : server_(server) {}

  void run(const Trace& trace) {
    Numbers totals;
    for (const Op op : trace.totals) totals.push_back(start_value(op));
    constexpr std::uint32_t samples = 32;
    for (int family = 0; family < family_count; ++family) {
      const std::uint32_t count = server_.particles.count(families[family]);
      for (std::uint32_t k = 0; k < count; k += count / samples + 1)
        run_particle(trace, trace.sections[family], server_.particles.starts.at[family] + k, totals);
    }
    store(trace.scalar_stores, evaluate(trace.graph, {}, trace.scalar_stores, totals, no_slot), no_slot);
  }

  double value(const Variable& variable, int component, std::uint32_t slot = no_slot) {
    const auto stored = stored_.find({variable.index, component, variable.is_field() ? slot : no_slot});
    if (stored != stored_.end()) return stored->second;
    if (variable.is_scalar()) return server_.value_of(variable)[component];
    if (variable.storage != Variable::Storage::state) return 0;
    Type type = variable.type;
    if (variable.is_position()) type.number = server_.particles.search.frame.number();
    const size_t size = variable.stored_bytes();
    const size_t offset = (slot - server_.particles.first_slot(variable)) * size;
    return type.load(server_.device.download<std::byte>(variable.buffer, size, offset).data(), component);
  }

 private:
  static constexpr std::uint32_t no_slot = UINT32_MAX;

  void run_particle(const Trace& trace, const Section& section, std::uint32_t slot, Numbers& totals) {
    const auto set = static_cast<size_t>(value(server_.variables["particle.set"], 0, slot));
    if (!section.members.contains(set)) return;
    Numbers sums;
    for (const Op op : section.sums) sums.push_back(start_value(op));
    Evaluator values = evaluate(trace.graph, roots_of(section.total_terms), section.stores, sums, slot);
    for (const Term& term : section.total_terms) {
      if (values[term.condition] == 0) continue;
      totals[term.sum] =
          trace.graph.compute({.op = trace.totals[term.sum]}, {totals[term.sum], values[term.value]});
    }
    store(section.stores, values, slot);
  }

  Evaluator evaluate(const Graph& graph, std::vector<NodeId> roots, const std::vector<Store>& stores,
                     const Numbers& sums, std::uint32_t slot) {
    for (const Store& each : stores) roots.push_back(each.value);
    Evaluator values(graph, roots);
    for (const NodeId id : graph.needed_by(roots)) {
      if (graph[id].op != Op::input) continue;
      const auto [source, index, component] = graph[id].input;
      values[id] = source == kSum ? sums[index] : value(server_.variables[index], component, slot);
    }
    values.run();
    return values;
  }

  void store(const std::vector<Store>& stores, Evaluator values, std::uint32_t slot) {
    for (const Store& each : stores) stored_[{each.variable, each.component, slot}] = values[each.value];
  }

  CalcServer& server_;
  /// By variable, component and slot.
  std::map<std::tuple<int, int, std::uint32_t>, double> stored_;
};

}  // namespace

double estimate_time_step(const Pipeline& pipeline, CalcServer& server) {
  const Variable& dt = server.variables["dt"];
  DryRun dry(server);
  const Steps& steps = pipeline.plan.steps(Phase::steps);
  for (size_t k = 0; k < steps.size(); ++k) {
    const Launch* launch = pipeline.launches[static_cast<size_t>(Phase::steps)][k];
    if (launch != nullptr && !launch->formulas().front().table) dry.run(launch->traced());
    if (steps[k].access.writes.contains(dt.index)) break;
  }
  return -server.device.ranks.most(-dry.value(dt, 0));
}

double estimate_working_memory(const Pipeline& pipeline, CalcServer& server) {
  const ParticleStore& particles = server.particles;
  // The slots in each array of records.
  std::map<size_t, double> records{{0, particles.count()}};
  for (const auto& launches : pipeline.launches) {
    for (const Launch* launch : launches) {
      for (size_t k = 0; launch != nullptr && k < launch->records().size(); ++k)
        records[k] = std::max<double>(records[k], particles.count(launch->records()[k]));
    }
  }
  double searching = Neighbours::bytes_per_particle(server.device, particles.search) * particles.count();
  for (const auto& [k, slots] : records) searching += slots * record_words * sizeof(std::uint32_t);
  return server.needs_neighbours() ? searching : 0;
}

}  // namespace sphlume
