#include "formula/evaluate.hpp"

#include <algorithm>
#include <cmath>

namespace sphlume {

const std::vector<MathFunction>& math_functions() {
  static const std::vector<MathFunction> table{
      {"abs", "fabs", 1, [](double a, double) { return std::abs(a); }},
      {"sqrt", "sqrt", 1, [](double a, double) { return std::sqrt(a); }},
      {"cbrt", "cbrt", 1, [](double a, double) { return std::cbrt(a); }},
      {"exp", "exp", 1, [](double a, double) { return std::exp(a); }},
      {"log", "log", 1, [](double a, double) { return std::log(a); }},
      {"log10", "log10", 1, [](double a, double) { return std::log10(a); }},
      {"sin", "sin", 1, [](double a, double) { return std::sin(a); }},
      {"cos", "cos", 1, [](double a, double) { return std::cos(a); }},
      {"tan", "tan", 1, [](double a, double) { return std::tan(a); }},
      {"asin", "asin", 1, [](double a, double) { return std::asin(a); }},
      {"acos", "acos", 1, [](double a, double) { return std::acos(a); }},
      {"atan", "atan", 1, [](double a, double) { return std::atan(a); }},
      {"sinh", "sinh", 1, [](double a, double) { return std::sinh(a); }},
      {"cosh", "cosh", 1, [](double a, double) { return std::cosh(a); }},
      {"tanh", "tanh", 1, [](double a, double) { return std::tanh(a); }},
      {"erf", "erf", 1, [](double a, double) { return std::erf(a); }},
      {"floor", "floor", 1, [](double a, double) { return std::floor(a); }},
      {"ceil", "ceil", 1, [](double a, double) { return std::ceil(a); }},
      {"round", "round", 1, [](double a, double) { return std::round(a); }},
      {"sign", "sign", 1, [](double a, double) { return (a > 0 ? 1.0 : 0.0) - (a < 0 ? 1.0 : 0.0); }},
      {"atan2", "atan2", 2, [](double a, double b) { return std::atan2(a, b); }},
      {"hypot", "hypot", 2, [](double a, double b) { return std::hypot(a, b); }},
      {"pow", "pow", 2, [](double a, double b) { return std::pow(a, b); }},
  };
  return table;
}

double Graph::compute(const Node& node, const std::array<double, 3>& operands) const {
  const auto [a, b, c] = operands;
  switch (node.op) {
    case Op::constant:
    case Op::input:
      return node.value;
    case Op::add:
      return a + b;
    case Op::subtract:
      return a - b;
    case Op::difference:
      return node.detail == 0 ? a - b : std::remainder(a - b, node.detail * frame_.quantum / frame_.unit());
    case Op::multiply:
      return a * b;
    case Op::divide:
      return a / b;
    case Op::modulo:
      return b == 0 && node.kind == Kind::integer ? 0 : a - b * std::floor(a / b);
    case Op::negate:
      return -a;
    case Op::minimum:
      return b < a ? b : a;
    case Op::maximum:
      return b > a ? b : a;
    case Op::less:
      return a < b ? 1 : 0;
    case Op::less_equal:
      return a <= b ? 1 : 0;
    case Op::equal:
      return a == b ? 1 : 0;
    case Op::both:
      return a != 0 && b != 0 ? 1 : 0;
    case Op::either:
      return a != 0 || b != 0 ? 1 : 0;
    case Op::invert:
      return a == 0 ? 1 : 0;
    case Op::select:
      return a != 0 ? b : c;
    case Op::to_real:
      return a;
    case Op::to_integer:
      return std::isnan(a) ? 0 : std::trunc(a);
    case Op::call:
      return math_functions()[node.detail].compute(a, b);
    case Op::look_up:
      return node.curve->spline.at(a)[node.detail];
    case Op::interpolate:
      return node.sampled->grid->at(operands);
    case Op::fast_reciprocal:
      return 1 / a;
    case Op::fast_root:
      return std::sqrt(a);
    case Op::coordinate:
      return frame_.decode(a, node.detail);
    case Op::local:
      return a * frame_.unit();
    case Op::shift:
      break;
  }
  return a + std::nearbyint(b);
}

Evaluator::Evaluator(const Graph& graph, const std::vector<NodeId>& roots)
    : graph_(graph), needed_(graph.needed_by(roots)), values_(graph.size()) {
  for (const NodeId id : needed_) {
    values_[id] = graph[id].value;
    if (graph[id].op != Op::constant && graph[id].op != Op::input) computed_.push_back(id);
  }
}

bool Evaluator::needs(NodeId id) const { return std::ranges::binary_search(needed_, id); }

void Evaluator::run(std::vector<double>& values) const {
  for (const NodeId id : computed_) {
    const Node& node = graph_[id];
    const auto operand = [&](int k) { return node.operands[k] < 0 ? 0 : values[node.operands[k]]; };
    values[id] = graph_.compute(node, {operand(0), operand(1), operand(2)});
  }
}

}  // namespace sphlume
