#include "setup/resets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "launch/launch.hpp"

namespace sphlume {
namespace {

/// The operation of each variable that starts afresh.
std::map<int, Op> sums_in(const Tools& tools, Variables& variables) {
  std::map<int, Op> sums;
  for (const auto& tool : tools) {
    const FormulaTool* formula = formula_of(*tool);
    if (formula == nullptr || formula->form == FormulaTool::Form::set) continue;
    for (const auto& [index, op] : formula->accumulates) {
      const Variable& target = variables[index];
      const bool lasts = target.name == "dt_limit" || target.name == "step.culprit";
      if (target.is_rate || lasts || (target.is_field() && formula->form != FormulaTool::Form::pairs))
        continue;
      if (sums.try_emplace(index, op).first->second == op) continue;
      throw CaseError(
          tool->where,
          fmt::format("an earlier tool gathers '{}' in another way. It can be a sum, a minimum or a maximum, "
                      "but not two of them.",
                      target.name));
    }
  }
  for (const Variable& variable : variables) {
    if (variable.is_rate) sums[variable.index] = Op::add;
  }
  return sums;
}

/// The tools of one pass for this variable: the body of the innermost loop that has all its terms, or all.
std::pair<size_t, size_t> pass_of(int variable, const Tools& tools) {
  std::vector<size_t> terms;
  for (size_t k = 0; k < tools.size(); ++k) {
    const FormulaTool* formula = formula_of(*tools[k]);
    if (formula != nullptr && formula->form != FormulaTool::Form::set &&
        formula->accumulates.contains(variable))
      terms.push_back(k);
  }
  for (size_t k = terms.empty() ? 0 : terms.front(); k-- > 0;) {
    const auto* block = dynamic_cast<const Block*>(tools[k].get());
    if (block != nullptr && block->repeats && end_of_body(tools, k) > terms.back())
      return {k + 1, end_of_body(tools, k)};
  }
  return {0, tools.size()};
}

/// The reset comes just before the first tool of the pass that writes the variable, on all sets on which any
/// does. If those tools are all skipped together, it keeps its value then, unless it is a rate.
void add_reset(const Variable& variable, Op op, Tools& tools) {
  const auto [begin, end] = pass_of(variable.index, tools);
  std::vector<size_t> writers;
  Reset reset{variable.index, {}, op};
  for (size_t k = begin; k < end; ++k) {
    const Touched writes = tools[k]->access().writes;
    if (!writes.contains(variable.index)) continue;
    writers.push_back(k);
    reset.sets |= writes.at(variable.index);
  }
  if (writers.empty()) return;

  int depth = tools[variable.is_rate ? begin : writers.front()]->depth;
  for (size_t k = writers.front(); k <= writers.back(); ++k) depth = std::min(depth, tools[k]->depth);
  size_t place = writers.front();
  while (tools[place]->depth > depth) --place;

  Tool& first = *tools[place];
  const bool in_step = !variable.is_rate && std::ranges::all_of(writers, [&](size_t k) {
    return tools[k]->trigger == first.trigger;
  });
  const Trigger trigger = in_step ? first.trigger : Trigger{};
  FormulaTool* formula = formula_of(first);
  if (formula != nullptr && first.trigger == trigger && formula->table == variable.table)
    return formula->add_reset(reset);

  FormulaTool bare;
  bare.table = variable.table;
  if (variable.table) bare.form = FormulaTool::Form::set;
  bare.name = "reset " + variable.name;
  bare.add_reset(reset);
  auto launch = std::make_shared<Launch>(bare);
  launch->name = bare.name;
  launch->trigger = trigger;
  launch->depth = depth;
  tools.insert(tools.begin() + static_cast<std::ptrdiff_t>(place), launch);
}

}  // namespace

void add_resets(Tools& tools, Variables& variables) {
  for (const auto& [index, op] : sums_in(tools, variables)) add_reset(variables[index], op, tools);
}

}  // namespace sphlume
