// Refuses lists that cannot do what was meant.
#include <fmt/format.h>

#include <algorithm>

#include "core/files.hpp"
#include "plan/passes.hpp"

namespace sphlume {

void require_one_advance(const Plan& plan) {
  const Steps& steps = plan.steps(Phase::steps);
  std::vector<const Step*> advances;
  for (const Step& step : steps) {
    if (step.type == "advance") advances.push_back(&step);
  }
  if (advances.size() == 1 && advances.front()->trigger == Trigger{} && advances.front()->depth == 0) return;
  throw CaseError(steps.empty()      ? Location{"the model"}
                  : advances.empty() ? steps.back().where
                                     : advances.back()->where,
                  R"(a step needs exactly one tool of type="advance", which always runs, to move time on.)");
}

void check_rate_terms(const Plan& plan) {
  const Steps& steps = plan.steps(Phase::steps);
  Touched written;
  Touched used;
  // A scheme that reads a rate before the step's first term has kept it from the step before.
  std::set<int> carried_over;
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    const Access& access = step->access;
    const FormulaTool* formula = step->formula();
    for (const auto& [index, sets] : access.writes) {
      if (formula == nullptr || !plan.symbols[index].is_rate || !formula->accumulates.contains(index) ||
          !overlap({{index, sets}}, written) || !used.contains(index) || is_shipped(step->where))
        continue;
      const auto reads_it = [rate = index](const Step& later) { return later.access.reads.contains(rate); };
      if (formula->scope.is_preset() &&
          (carried_over.contains(index) || std::any_of(step + 1, steps.end(), reads_it)))
        continue;
      throw CaseError(
          step->where,
          fmt::format(
              R"(the tool '{}' adds to '{}' after the time scheme has used it. Give it after="rates".)",
              step->name, plan.symbols[index].name));
    }
    // A tool that only sums scalars is looking on.
    const auto is_field = [&](const auto& write) { return plan.symbols[write.first].is_field; };
    if (formula != nullptr && formula->scope.is_preset() && std::ranges::any_of(access.writes, is_field)) {
      merge(used, access.reads);
      for (const auto& [index, sets] : access.reads) {
        if (!written.contains(index)) carried_over.insert(index);
      }
    }
    merge(written, access.writes);
  }
}

}  // namespace sphlume
