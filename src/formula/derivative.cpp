#include "formula/derivative.hpp"

#include "formula/lower.hpp"

namespace sphlume {

namespace {

/// A node as `f`, its operands as `a` and `b`, and their derivatives as `da`, `db` and `dc`. A curve has its
/// `slope` too.
class Operands : public Names {
 public:
  std::map<std::string, NodeId> nodes;

  [[nodiscard]] int dims() const override { return 1; }
  std::optional<Value> find(const std::string& name, const Location& /*where*/) override {
    return Value::scalar(nodes.at(name));
  }
  std::optional<Value> call(const Expr& /*call*/, const std::vector<Value>& /*arguments*/) override {
    return std::nullopt;
  }
  [[nodiscard]] std::vector<std::string> variable_names() const override { return {}; }
  [[nodiscard]] std::vector<std::string> function_names() const override { return {}; }
};

std::string rule_for(const Node& node) {
  static const std::map<std::string_view, const char*> of_calls{
      {"abs", "a < 0 ? -da : da"},
      {"sqrt", "da / (2 * f)"},
      {"cbrt", "da / (3 * f^2)"},
      {"exp", "da * f"},
      {"log", "da / a"},
      {"log10", "da / (a * log(10))"},
      {"sin", "da * cos(a)"},
      {"cos", "-da * sin(a)"},
      {"tan", "da * (1 + f^2)"},
      {"asin", "da / sqrt(1 - a^2)"},
      {"acos", "-da / sqrt(1 - a^2)"},
      {"atan", "da / (1 + a^2)"},
      {"sinh", "da * cosh(a)"},
      {"cosh", "da * sinh(a)"},
      {"tanh", "da * (1 - f^2)"},
      {"erf", "da * exp(-a^2) / sqrt(atan(1))"},
      {"atan2", "(b * da - a * db) / (a^2 + b^2)"},
      {"hypot", "(a * da + b * db) / f"},
      {"pow", "da * b * pow(a, b - 1) + db * f * log(a)"}};
  static const std::map<Op, const char*> of_operators{
      {Op::add, "da + db"},
      {Op::subtract, "da - db"},
      {Op::multiply, "da * b + a * db"},
      {Op::divide, "(da - f * db) / b"},
      {Op::modulo, "da - db * floor(a / b)"},
      {Op::negate, "-da"},
      {Op::look_up, "da * slope"},
      {Op::minimum, "b < a or (b == a and db < da) ? db : da"},
      {Op::maximum, "b > a or (b == a and db > da) ? db : da"},
      {Op::select, "a ? db : dc"}};
  if (node.op != Op::call) return of_operators.contains(node.op) ? of_operators.at(node.op) : "0";
  const std::string_view name = math_functions()[node.detail].name;
  return of_calls.contains(name) ? of_calls.at(name) : "0";
}

}  // namespace

NodeId derivative(Graph& graph, NodeId root, NodeId variable) {
  const NodeId zero = graph.constant(0);
  std::map<NodeId, NodeId> rates{{-1, zero}};
  for (const NodeId id : graph.needed_by({root})) {
    const Node node = graph[id];
    const auto [a, b, c] = node.operands;
    Operands operands;
    operands.nodes = {{"f", id},           {"a", a},           {"b", b}, {"da", rates.at(a)},
                      {"db", rates.at(b)}, {"dc", rates.at(c)}};
    const bool is_steady =
        node.kind != Kind::real || (rates.at(a) == zero && rates.at(b) == zero && rates.at(c) == zero);
    if (node.op == Op::look_up && !is_steady)
      operands.nodes["slope"] = graph.look_up(node.curve, a, node.detail + 1);
    const NodeId rate = id == variable ? graph.constant(1)
                        : is_steady
                            ? zero
                            : lower(parse_formula({rule_for(node), {}}), graph, operands).parts.front();
    rates[id] = graph.known(rate) == 0 ? zero : rate;
  }
  return rates.at(root);
}

}  // namespace sphlume
