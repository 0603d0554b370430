// Where rates, sums and extremes start afresh.
#include <fmt/format.h>

#include <algorithm>

#include "plan/passes.hpp"

namespace sphlume {
namespace {

/// The operation of each variable that starts afresh.
std::map<int, Op> sums_in(const Steps& steps, const std::vector<Symbol>& symbols) {
  std::map<int, Op> sums;
  for (const Step& step : steps) {
    const FormulaTool* formula = step.formula();
    if (formula == nullptr || formula->form == FormulaTool::Form::set) continue;
    for (const auto& [index, op] : formula->accumulates) {
      const Symbol& target = symbols[index];
      const bool lasts = target.name == "dt_limit" || target.name == "step.culprit";
      if (target.is_rate || lasts || (target.is_field && formula->form != FormulaTool::Form::pairs)) continue;
      if (sums.try_emplace(index, op).first->second == op) continue;
      throw CaseError(
          step.where,
          fmt::format("an earlier tool gathers '{}' in another way. It can be a sum, a minimum or a maximum, "
                      "but not two of them.",
                      target.name));
    }
  }
  for (int index = 0; index < std::ssize(symbols); ++index) {
    if (symbols[index].is_rate) sums[index] = Op::add;
  }
  return sums;
}

/// The tools of one pass for this variable: the body of the innermost loop that has all its terms, or all.
std::pair<size_t, size_t> pass_of(int variable, const Steps& steps) {
  std::vector<size_t> terms;
  for (size_t k = 0; k < steps.size(); ++k) {
    const FormulaTool* formula = steps[k].formula();
    if (formula != nullptr && formula->form != FormulaTool::Form::set &&
        formula->accumulates.contains(variable))
      terms.push_back(k);
  }
  for (size_t k = terms.empty() ? 0 : terms.front(); k-- > 0;) {
    if (steps[k].repeats && end_of_body(steps, k) > terms.back()) return {k + 1, end_of_body(steps, k)};
  }
  return {0, steps.size()};
}

/// The reset comes just before the first tool of the pass that writes the variable, on all sets on which any
/// does. If those tools are all skipped together, it keeps its value then, unless it is a rate.
void add_reset(int index, const Symbol& variable, Op op, Steps& steps) {
  const auto [begin, end] = pass_of(index, steps);
  std::vector<size_t> writers;
  Reset reset{index, {}, op};
  for (size_t k = begin; k < end; ++k) {
    const Touched& writes = steps[k].access.writes;
    if (!writes.contains(index)) continue;
    writers.push_back(k);
    reset.sets |= writes.at(index);
  }
  if (writers.empty()) return;

  int depth = steps[variable.is_rate ? begin : writers.front()].depth;
  for (size_t k = writers.front(); k <= writers.back(); ++k) depth = std::min(depth, steps[k].depth);
  size_t place = writers.front();
  while (steps[place].depth > depth) --place;

  Step& first = steps[place];
  const bool in_step = !variable.is_rate && std::ranges::all_of(writers, [&](size_t k) {
    return steps[k].trigger == first.trigger;
  });
  const Trigger trigger = in_step ? first.trigger : Trigger{};
  if (first.formulas.empty() || first.trigger != trigger || first.formulas.front().table != variable.table) {
    const FormulaTool bare{.form = variable.table ? FormulaTool::Form::set : FormulaTool::Form::each,
                           .name = "reset " + variable.name,
                           .table = variable.table};
    steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(place),
                 {.name = bare.name, .trigger = trigger, .depth = depth, .formulas = {bare}});
  }
  steps[place].formulas.front().resets.push_back(reset);
  steps[place].formulas.front().writes[index] |= reset.sets;
  steps[place].access.writes[index] |= reset.sets;
}

}  // namespace

void add_resets(Plan& plan) {
  for (Steps& steps : plan.lists) {
    for (const auto& [index, op] : sums_in(steps, plan.symbols))
      add_reset(index, plan.symbols[index], op, steps);
  }
}

}  // namespace sphlume
