#include "server/scalar_formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formula/derivative.hpp"
#include "variables/resolver.hpp"

namespace sphlume {

Read read_scalars(Graph& graph, Touched& reads) {
  return [&](Variable& variable, Source side, const Location& where) {
    if (variable.is_field()) {
      throw CaseError(
          where, fmt::format("'{0}' has a value for each particle, and cannot be read here. Gather it into a "
                             "Variable first, with a statement such as 'most max= {0};'.",
                             variable.name));
    }
    reads.emplace(variable.index, every_set);
    return input_value(variable, side, graph);
  };
}

std::string format_value(const Numbers& value, int digits) {
  const std::string parts = fmt::format("{:.{}g}", fmt::join(value, ", "), digits);
  return value.size() > 1 ? "(" + parts + ")" : parts;
}

ScalarFormula::ScalarFormula(const Text& formula, const Scope& scope, Variables& variables,
                             const std::optional<Type>& type)
    : text_(formula.value) {
  Resolver resolver(variables, *graph_, scope, read_scalars(*graph_, reads_));
  const Expr expr = parse_formula(formula);
  result_ = type ? resolver.lower_as(expr, *type) : resolver.lower(expr);
  evaluator_ = std::make_shared<Evaluator>(*graph_, result_.parts);
  for (NodeId id = 0; id < graph_->size(); ++id) {
    if ((*graph_)[id].op == Op::input) inputs_.push_back(id);
  }
}

ScalarFormula ScalarFormula::condition(const Text& formula, const Scope& scope, Variables& variables) {
  ScalarFormula made(formula, scope, variables);
  as_condition(made.result_, *made.graph_, formula.where);
  return made;
}

ScalarFormula ScalarFormula::rate(Variables& variables) const {
  ScalarFormula made = *this;
  made.graph_ = std::make_shared<Graph>(*graph_);
  const NodeId t = input_value(variables["t"], kScalar, *made.graph_).parts.front();
  for (NodeId& part : made.result_.parts) part = derivative(*made.graph_, part, t);
  made.evaluator_ = std::make_shared<Evaluator>(*made.graph_, made.result_.parts);
  return made;
}

Numbers ScalarFormula::at(double t, CalcServer& server) const {
  Evaluator& evaluator = *evaluator_;
  for (const NodeId id : inputs_) {
    const Input& input = (*graph_)[id].input;
    const Variable& scalar = server.variables[input.index];
    evaluator[id] = scalar.name == "t" ? t : server.value_of(scalar)[input.component];
  }
  evaluator.run();
  Numbers numbers(result_.parts.size());
  std::ranges::transform(result_.parts, numbers.begin(), [&](NodeId part) { return evaluator[part]; });
  return numbers;
}

std::string ScalarFormula::describe(CalcServer& server) const {
  std::string text = fmt::format("'{}'", text_);
  for (const auto& [index, sets] : reads_) {
    const Variable& scalar = server.variables[index];
    text += fmt::format(", {}{} = {}", index == reads_.begin()->first ? "with " : "", scalar.name,
                        format_value(server.value_of(scalar), 9));
  }
  return text;
}

}  // namespace sphlume
