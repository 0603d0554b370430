#include "variables/resolver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/limits.hpp"
#include "formula/derivative.hpp"

namespace sphlume {
namespace {

using Action = Statement::Action;

const std::map<std::string, std::pair<double, Kind>> constants{{"pi", {std::numbers::pi, Kind::real}},
                                                               {"deg", {std::numbers::pi / 180, Kind::real}},
                                                               {"inf", {HUGE_VAL, Kind::real}},
                                                               {"true", {1, Kind::boolean}},
                                                               {"false", {0, Kind::boolean}}};

bool is_kernel_value(const std::string& name) {
  return name == "W_ij" || name == "F_ij" || name == "gradW_ij";
}

/// The name without its `_i`, `_j` or `_ij`, and that suffix, which is empty if there is none.
std::pair<std::string, std::string> split_suffix(const std::string& name) {
  for (const std::string suffix : {"_i", "_j", "_ij"}) {
    if (name.ends_with(suffix)) return {name.substr(0, name.size() - suffix.size()), suffix};
  }
  return {name, ""};
}

/// Spreads a number over the shape where that is harmless, and otherwise demands the same shape.
Value fit(Value value, const Value& shape, bool spread, const Graph& graph, const Expr& formula) {
  if (value.rank == TensorRank::scalar && (spread || graph.known(value.parts[0]) == 0)) {
    return {shape.rank, std::vector<NodeId>(shape.parts.size(), value.parts[0])};
  }
  if (value.same_shape(shape)) return value;
  const bool decimal_comma = formula.text == "vec" && value.parts.size() > shape.parts.size();
  throw CaseError(
      formula.where,
      fmt::format(
          "expected {}, but this is {}.{}", shape.describe(), value.describe(),
          decimal_comma ? " A comma separates components; a number takes a decimal point, as in 0.55." : ""));
}

NodeId apply_action(Action action, NodeId former, NodeId operand, Graph& graph) {
  static const std::map<Action, Op> operations{
      {Action::add, Op::add},       {Action::subtract, Op::subtract}, {Action::multiply, Op::multiply},
      {Action::divide, Op::divide}, {Action::minimum, Op::minimum},   {Action::maximum, Op::maximum}};
  return action == Action::assign ? operand : graph.binary(operations.at(action), former, operand);
}

}  // namespace

bool is_reserved(const std::string& name) { return constants.contains(name) || is_kernel_value(name); }

CaseError cannot_vary(const Location& where, const Variable& read) {
  return {where,
          fmt::format("this is worked out once, before the first step, so it cannot depend on '{}'{}. Give "
                      "it a fixed value.",
                      read.name, read.varies ? ", which changes with t" : "")};
}

Value constant_value(const Numbers& numbers, const Type& type, Graph& graph) {
  Value value{type.rank, {}};
  for (const double number : numbers)
    value.parts.push_back(graph.constant(number, type.is_integer() ? Kind::integer : Kind::real));
  return value;
}

Value parameter_value(const Variable& variable, const Numbers& numbers, Graph& graph, size_t set) {
  if (variable.type.is_integer()) return constant_value(numbers, variable.type, graph);
  constexpr size_t most_components = 9;
  Value value{variable.type.rank, {}};
  for (size_t k = 0; k < numbers.size(); ++k)
    value.parts.push_back(
        graph.parameter(numbers[k], (variable.index * max_sets + set) * most_components + k));
  return value;
}

Value input_value(const Variable& variable, Source side, Graph& graph) {
  Value value{variable.type.rank, {}};
  for (int k = 0; k < variable.type.components(); ++k) {
    const Input input{variable.is_field() || side == kRow ? side : kScalar, variable.index, k};
    value.parts.push_back(variable.is_position() ? graph.coordinate(graph.input(input, Kind::fixed), k)
                                                 : graph.input(input, variable.kind()));
  }
  return value;
}

Read read_at_start(Variables& variables, Graph& graph) {
  return [&](Variable& variable, Source side, const Location& where) {
    if (variable.is_field()) {
      throw CaseError(
          where, fmt::format("'{}' has a value for each particle, and cannot be read here.", variable.name));
    }
    if (variable.is_unknown && !variables.is_validating) {
      throw CaseError(where,
                      fmt::format("'{}' is not known until the particles have been made.", variable.name));
    }
    try {
      return parameter_value(variable, variables.initial(variable), graph);
    } catch (const Unknown&) {
      // The formula's names and shapes can still be checked.
      return input_value(variable, side, graph);
    }
  };
}

std::optional<Op> Assignment::accumulation() const {
  if (action == Action::add || action == Action::subtract) return Op::add;
  if (action == Action::minimum) return Op::minimum;
  if (action == Action::maximum) return Op::maximum;
  return std::nullopt;
}

NodeId Assignment::result(NodeId former, NodeId operand, Graph& graph) const {
  return graph.convert(apply_action(action, former, operand, graph), variable.kind());
}

Resolver::Resolver(Variables& variables, Graph& graph, Scope scope, Read read, bool in_pair)
    : variables_(variables),
      graph_(graph),
      scope_(std::move(scope)),
      read_(std::move(read)),
      in_pair_(in_pair) {}

Value Resolver::lower_as(const Expr& formula, const Type& type) {
  Value value =
      fit(lower(formula), constant_value(Numbers(type.components()), type, graph_), false, graph_, formula);
  for (NodeId& part : value.parts)
    part = graph_.convert(part, type.is_integer() ? Kind::integer : Kind::real);
  return value;
}

Value Resolver::difference(Variable& field, const Location& where) {
  const Value own = read_(field, kSelf, where);
  const Value other = read_(field, kOther, where);
  if (!field.is_position()) return apply_operator("-", own, other, graph_, where);
  return zip(own, other, where, [&](NodeId a, NodeId b) { return graph_.separation(a, b); });
}

/// A difference changes its sign where i and j are swapped.
Value Resolver::as_seen(Value difference) {
  for (NodeId& part : difference.parts) part = is_swapped_ ? graph_.negate(part) : part;
  return difference;
}

Value Resolver::swapped(const Expr& call) {
  if (!in_pair_ || call.operands.size() != 1) return Names::swapped(call);
  Resolver other = *this;
  other.is_swapped_ = !is_swapped_;
  return other.lower(call.operands.front());
}

NodeId Resolver::square_distance(const Location& where) {
  const Value separation = difference(variables_["r"], where);
  return dot(separation, separation, graph_);
}

Value Resolver::kernel_value(const std::string& name, const Location& where) {
  const Expr function{.text = name == "W_ij" ? "model.W" : "model.F", .where = where};
  const auto value = call(function, {Value::scalar(graph_.call("sqrt", square_distance(where)))});
  if (!value)
    throw CaseError(where, fmt::format("{} needs the function {}, which the model does not declare.", name,
                                       function.text));
  if (name != "gradW_ij") return *value;
  return apply_operator("*", *value, as_seen(difference(variables_["r"], where)), graph_, where);
}

std::optional<Value> Resolver::find_in_pair(const std::string& name, const Location& where) {
  const auto [base, suffix] = split_suffix(name);
  Variable* field = variables_.find(base, scope_);
  if (!is_kernel_value(name) && (suffix.empty() || field == nullptr || !field->is_field()))
    return std::nullopt;
  if (!in_pair_) {
    throw CaseError(
        where,
        fmt::format(R"('{}' belongs to a pair of particles, so only a tool of type="pairs" can read it.)",
                    name));
  }
  if (is_kernel_value(name)) return kernel_value(name, where);
  if (suffix == "_ij") return as_seen(difference(*field, where));
  return read_(*field, (suffix == "_i") != is_swapped_ ? kSelf : kOther, where);
}

std::optional<Value> Resolver::find(const std::string& name, const Location& where) {
  if (const auto local = locals_.find(name); local != locals_.end()) return local->second;
  Variable* variable = variables_.find(name, scope_);
  // A user's variable called `u_j` can be read in the case, but must not change what a preset means.
  if (variable == nullptr || (in_pair_ && scope_.is_preset())) {
    if (auto of_pair = find_in_pair(name, where)) return of_pair;
  }
  if (variable != nullptr) {
    if (variable->extent == Variable::Extent::array) {
      throw CaseError(
          where,
          fmt::format("'{}' is a plain array, which a formula cannot read. Copy it to a field.", name));
    }
    if (variable->varies && variable->formula && !is_at_start_)
      return nested(*variable->formula, name, where).lower_as(*variable->formula->expr, variable->type);
    const Source side = is_swapped_ && variable->is_field() ? kOther : kSelf;
    return (variable->is_constant ? read_at_start(variables_, graph_) : read_)(*variable, side, where);
  }
  if (const auto found = constants.find(name); found != constants.end()) {
    return Value::scalar(graph_.constant(found->second.first, found->second.second));
  }
  return std::nullopt;
}

Value Resolver::nearest_image(const Expr& call, const std::vector<Value>& arguments) {
  const Value period =
      read_at_start(variables_, graph_)(variables_.get({"case.period", call.where}, {}), kScalar, call.where);
  if (arguments.size() != 1 || !arguments.front().same_shape(period)) {
    throw CaseError(call.where, fmt::format("'image' takes one argument, {}.", period.describe()));
  }
  return zip(arguments.front(), period, call.where, [&](NodeId part, NodeId length) {
    if (graph_.known(length) == 0) return part;
    return graph_.subtract(part, graph_.multiply(length, graph_.call("round", graph_.divide(part, length))));
  });
}

Value Resolver::time_derivative(const Expr& call, const std::vector<Value>& arguments) {
  if (arguments.size() != 1) throw CaseError(call.where, "'ddt' takes one argument, a formula of t.");
  Value rate = arguments.front();
  for (NodeId& part : rate.parts) {
    const NodeId t = read_(variables_["t"], kScalar, call.where).parts.front();
    if (graph_.known(t)) throw cannot_vary(call.where, variables_["t"]);
    part = derivative(graph_, part, t);
  }
  return rate;
}

/// For the body of a function, or of a scalar that varies.
Resolver Resolver::nested(const ScopedFormula& body, const std::string& name, const Location& where) {
  if (std::ranges::find(calls_, &body) != calls_.end())
    throw CaseError(where, fmt::format("'{}' calls itself, which a formula cannot.", name));
  if (calls_.size() >= limits::reference_depth)
    throw CaseError(where, fmt::format("functions may call one another {} deep.", limits::reference_depth));
  Resolver inner(variables_, graph_, body.scope, read_, in_pair_);
  inner.is_at_start_ = is_at_start_;
  inner.is_swapped_ = is_swapped_;
  inner.calls_ = calls_;
  inner.calls_.push_back(&body);
  return inner;
}

std::optional<Value> Resolver::call(const Expr& call, const std::vector<Value>& arguments) {
  const Function* function = variables_.find_function(call.text, scope_);
  if (function == nullptr) {
    if (call.text == "ddt") return time_derivative(call, arguments);
    return call.text == "image" ? std::optional(nearest_image(call, arguments)) : std::nullopt;
  }
  if (arguments.size() != function->parameters.size()) {
    throw CaseError(call.where, fmt::format("'{}' takes {} argument(s), not {}.", call.text,
                                            function->parameters.size(), arguments.size()));
  }
  if (function->make_number) return Value::scalar(graph_.constant(function->make_number()));
  if (function->sampled) return Value::scalar(graph_.interpolate(function->sampled, arguments.front().parts));
  if (function->make_curve && !function->curve)
    function->curve = std::make_shared<Curve>(Curve{function->make_curve()});
  if (function->curve) {
    Value result = arguments.front();
    for (NodeId& part : result.parts) part = graph_.look_up(function->curve, part);
    return result;
  }
  Resolver body = nested(function->body, call.text, call.where);
  for (size_t k = 0; k < arguments.size(); ++k) body.define(function->parameters[k], arguments[k]);
  return function->type ? body.lower_as(*function->body.expr, *function->type)
                        : body.lower(*function->body.expr);
}

std::vector<std::string> Resolver::variable_names() const {
  std::vector<std::string> names;
  for (const auto& [name, value] : locals_) names.push_back(name);
  for (const std::string& name : variables_.names(scope_)) {
    names.push_back(name);
    if (in_pair_ && variables_.is_field(name, scope_))
      names.insert(names.end(), {name + "_i", name + "_j", name + "_ij"});
  }
  for (const auto& [name, value] : constants) names.push_back(name);
  if (in_pair_) names.insert(names.end(), {"W_ij", "F_ij", "gradW_ij"});
  return names;
}

std::vector<std::string> Resolver::function_names() const {
  std::vector<std::string> names = variables_.function_names(scope_);
  names.insert(names.end(), {"image", "ddt"});
  return names;
}

Variable* Resolver::find_target(const std::string& name) {
  if (Variable* exact = variables_.find(name, scope_)) return exact;
  const auto [base, suffix] = split_suffix(name);
  return in_pair_ && suffix == "_i" ? variables_.find(base, scope_) : nullptr;
}

void Resolver::assign_to(const Statement& statement, const std::function<void(const Assignment&)>& assign) {
  const Expr& target = statement.target;
  const auto exists = [&](const std::string& name) {
    return locals_.contains(name) || find_target(name) != nullptr;
  };
  const bool is_component = !exists(dotted_name(target)) && target.form == Expr::Form::member;
  const std::string name = name_of(is_component ? target.operands.front() : target);
  if (!exists(name)) {
    const bool of_neighbour = find_target(split_suffix(name).first) != nullptr;
    throw CaseError(target.where,
                    of_neighbour
                        ? fmt::format("cannot write '{}': a tool changes only its own particle.", name)
                        : fmt::format("unknown variable '{}'. {} For a local value, write 'let' before it.",
                                      name, suggest(name, variables_.names(scope_))));
  }
  Variable* variable = locals_.contains(name) ? nullptr : find_target(name);
  if (variable != nullptr && (variable->read_only || variable->extent == Variable::Extent::array)) {
    throw CaseError(target.where, fmt::format("a formula cannot change '{}'.", name));
  }
  const Value whole = variable != nullptr
                          ? constant_value(Numbers(variable->type.components()), variable->type, graph_)
                          : locals_.at(name);
  const int first = is_component ? component_index(whole, target) : 0;
  const bool scales = statement.action == Action::multiply || statement.action == Action::divide;
  const bool bounds = statement.action == Action::minimum || statement.action == Action::maximum;
  const Value operand = scales ? lower_as(statement.value, {}) : lower(statement.value);
  const Value value =
      fit(operand, is_component ? Value::scalar(0) : whole, scales || bounds, graph_, statement.value);

  std::vector<std::pair<int, NodeId>> parts;
  for (const NodeId part : value.parts) parts.emplace_back(first + parts.size(), part);
  if (variable != nullptr) return assign({*variable, statement.action, parts, target.where});
  for (const auto& [component, part] : parts) {
    NodeId& held = locals_.at(name).parts[component];
    held = apply_action(statement.action, held, part, graph_);
  }
}

std::string Resolver::name_of(const Expr& target) {
  return target.form == Expr::Form::item ? item_name(target, graph_, *this) : dotted_name(target);
}

void Resolver::unroll(const Statement& loop, const std::function<void(const Assignment&)>& assign) {
  const int first = whole_constant(loop.value, graph_, *this);
  const int last = whole_constant(loop.last, graph_, *this);
  auto hidden = locals_.extract(loop.target.text);
  for (int counter = first; counter <= last; ++counter) {
    // Lowering counts each round towards the limit on a formula's size.
    define(loop.target.text, lower({.number = static_cast<double>(counter), .where = loop.target.where}));
    execute(loop.body, assign);
  }
  locals_.erase(loop.target.text);
  locals_.insert(std::move(hidden));
}

void Resolver::execute(const std::vector<Statement>& statements,
                       const std::function<void(const Assignment&)>& assign) {
  for (const Statement& statement : statements) {
    if (statement.action == Action::let) {
      define(name_of(statement.target), lower(statement.value));
    } else if (statement.action == Action::loop) {
      unroll(statement, assign);
    } else {
      assign_to(statement, assign);
    }
  }
}

}  // namespace sphlume
