// The tools that run for the tables and for samplers alone.
#include <fmt/format.h>

#include <algorithm>
#include <span>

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

/// Marks the sampler at `index`, and all earlier steps whose results it needs. A block is taken with its
/// whole body, and a variable with all its terms.
void mark_needed(Steps& steps, size_t index, size_t sampler, const Plan& plan) {
  Touched needed;
  for (size_t end = index + 1, begin = end; end > 0; end = begin) {
    while (steps[--begin].depth > 0) continue;
    const std::span block = std::span(steps).subspan(begin, end - begin);
    const auto is_needed = [&](const Step& step) {
      return overlap(with_columns(step.access.writes, plan), needed).has_value();
    };
    if (begin != index && std::ranges::none_of(block, is_needed)) continue;
    for (Step& step : block) {
      step.serves.insert(sampler);
      for (const auto& [variable, sets] : with_columns(step.access.reads, plan)) needed[variable] = every_set;
    }
  }
}

/// Samplers get a list of their own, behind copies of the probes' tools that they need. So the tables do not
/// depend on when samples are taken.
void part_samplers(Plan& plan) {
  Steps& probes = plan.steps(Phase::probes);
  if (std::ranges::none_of(probes, &Step::is_sampler)) return;
  Steps& samples = plan.steps(Phase::samples) = probes;
  const size_t count = std::erase_if(probes, [](const Step& step) { return step.is_sampler; });
  std::ranges::stable_sort(samples, {}, &Step::is_sampler);
  for (size_t k = 0; k < count; ++k) mark_needed(samples, probes.size() + k, k, plan);
  std::erase_if(samples, [](const Step& step) { return step.serves.empty(); });
}

void prune(Steps& steps, Touched needed, const Touched& of_the_flow, const Plan& plan) {
  for (auto step = steps.end(); step != steps.begin();) {
    --step;
    // What a round of a loop reads, the round before may have written.
    const auto index = static_cast<size_t>(step - steps.begin());
    for (size_t loop = 0; loop < index; ++loop) {
      for (size_t k = loop; steps[loop].repeats && end_of_body(steps, loop) == index + 1 && k <= index; ++k)
        merge(needed, with_columns(steps[k].access.reads, plan));
    }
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

}  // namespace

void prune_observers(const Touched& observed, Plan& plan) {
  Touched of_the_flow;
  for (const Phase phase : {Phase::setup, Phase::steps}) {
    for (const Step& step : plan.steps(phase)) {
      merge(of_the_flow, step.access.reads);
      merge(of_the_flow, step.access.writes);
    }
  }
  for (const char* name : {"r", "particle.remove"}) of_the_flow[plan.index_of(name)] = every_set;
  part_samplers(plan);
  prune(plan.steps(Phase::probes), with_columns(observed, plan), of_the_flow, plan);
  prune(plan.steps(Phase::samples), {}, of_the_flow, plan);
}

}  // namespace sphlume
