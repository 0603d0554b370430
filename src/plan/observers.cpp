// The tools that run for the tables alone.
#include <fmt/format.h>

#include "plan/passes.hpp"

namespace sphlume {
namespace {

/// To a table's tools, a cell is its whole column.
Touched with_columns(Touched touched, const Plan& plan) {
  for (const auto& [index, sets] : Touched(touched)) {
    if (const auto column = plan.symbols[index].column) touched[*column] = every_set;
  }
  return touched;
}

}  // namespace

void prune_observers(const Touched& observed, Plan& plan) {
  Touched needed = with_columns(observed, plan);
  Touched of_the_flow;
  for (const Phase phase : {Phase::setup, Phase::steps}) {
    for (const Step& step : plan.steps(phase)) {
      merge(of_the_flow, step.access.reads);
      merge(of_the_flow, step.access.writes);
    }
  }
  for (const char* name : {"r", "particle.remove"}) of_the_flow[plan.index_of(name)] = every_set;
  Steps& steps = plan.steps(Phase::probes);
  for (auto step = steps.end(); step != steps.begin();) {
    --step;
    const Access& access = step->access;
    if (step->formula() != nullptr && step->formula()->scope.is_preset() && !overlap(access.writes, needed)) {
      step = steps.erase(step);
      continue;
    }
    merge(needed, with_columns(access.reads, plan));
    const auto shared = overlap(with_columns(access.writes, plan), of_the_flow);
    if (!shared && !access.sorts && step->type != "advance") continue;
    throw CaseError(
        step->where,
        fmt::format(R"(a tool with run="probes" must not change the flow, but '{}' changes {}.)", step->name,
                    shared ? "'" + plan.symbols[*shared].name + "', which other tools use" : "its course"));
  }
}

}  // namespace sphlume
