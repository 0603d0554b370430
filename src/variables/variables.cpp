#include "variables/variables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "formula/functions.hpp"
#include "variables/resolver.hpp"

namespace sphlume {
namespace {

template <class Map>
std::vector<std::string> names_in(const Map& table, const Scope& scope) {
  std::vector<std::string> names;
  for (const auto& [name, entry] : table) {
    for (const std::string& prefix : scope.prefixes) {
      // The names in a table's own scope have brackets.
      if (name.starts_with(prefix) && name.find('[', prefix.size()) == std::string::npos)
        names.push_back(name.substr(prefix.size()));
    }
  }
  return names;
}

}  // namespace

Variable::UniformValues Variable::uniform_values() const {
  UniformValues values;
  for (size_t begin = 0, end = 0; begin < uniform.size(); begin = end) {
    while (end < uniform.size() && uniform[end] == uniform[begin]) ++end;
    auto same = std::ranges::find(values, uniform[begin], &UniformValues::value_type::first);
    if (same == values.end()) same = values.insert(same, {uniform[begin], {}});
    same->second |= SetMask(SetMask::Range{begin, end});
  }
  return values;
}

std::shared_ptr<const Expr> Variables::parse(const Text& formula) {
  const Location& where = formula.where;
  auto& expr = parsed_[{where.line, where.column, formula.value, where.attribute + where.file}];
  if (!expr) expr = std::make_shared<Expr>(parse_formula(formula));
  return expr;
}

Variable& Variables::declare(Variable variable) {
  const Variable* earlier = is_declared(variable.name) ? &(*this)[variable.name] : nullptr;
  if (is_reserved(variable.name) || (earlier != nullptr && earlier->where.file.empty())) {
    throw CaseError(variable.where, fmt::format("'{}' is built in. Choose another name.", variable.name));
  }
  if (earlier != nullptr) {
    throw CaseError(variable.where, fmt::format("'{}' is already declared, at {}. Choose another name.",
                                                variable.name, to_string(earlier->where)));
  }
  if (is_double_ && variable.type.number == Number::f32) variable.type.number = Number::f64;
  return redeclare(std::move(variable));
}

Variable& Variables::redeclare(Variable variable) {
  const auto [place, is_new] = indices_.try_emplace(variable.name, static_cast<int>(all_.size()));
  variable.index = place->second;
  if (is_new && variable.is_field()) field_indices_.push_back(variable.index);
  return (is_new ? all_.emplace_back() : all_[place->second]) = std::move(variable);
}

std::vector<std::reference_wrapper<Variable>> Variables::fields() {
  std::vector<std::reference_wrapper<Variable>> fields;
  fields.reserve(field_indices_.size());
  for (const int index : field_indices_) fields.emplace_back(all_[index]);
  return fields;
}

Variable& Variables::cell(const Variable& column, size_t table, size_t row) {
  return all_[column.cells[column.table == table ? row : tables[table].rows[row].link.value_or(0)]];
}

void Variables::set_fact(const std::string& name, const Numbers& value) {
  if (recalled_.contains(name)) return;
  Variable& fact = (*this)[name];
  fact.value = value;
  fact.is_unknown = false;
}

void Variables::recall_fact(const std::string& name, const Numbers& value) {
  set_fact(name, value);
  recalled_.insert(name);
}

bool Variables::wants_fact(const Scope& scope, const std::string& name) const {
  const auto found = indices_.find(scope.qualify(name));
  return found != indices_.end() && all_[found->second].is_fact;
}

void Variables::offer_fact(const Scope& scope, const std::string& name, const Numbers& value) {
  if (!wants_fact(scope, name)) return;
  const Variable& fact = (*this)[scope.qualify(name)];
  if (std::ssize(value) != fact.type.components()) {
    throw CaseError(fact.where, fmt::format("the fact '{}' has {} components, and cannot be of the type {}.",
                                            name, value.size(), fact.type.name()));
  }
  set_fact(fact.name, value);
}

void Variables::declare_function(const std::string& name, const Function& function, const Location& where) {
  static const std::vector<std::string> built_in = built_in_function_names();
  if (std::ranges::find(built_in, name) != built_in.end() || !functions_.emplace(name, function).second) {
    throw CaseError(where, fmt::format("there is already a function '{}'. Choose another name.", name));
  }
}

Variable* Variables::find(const std::string& name, const Scope& scope) {
  if (level > 0 && (name == "spacing" || name == "h") && !scope.is_preset() && !scope.follows_level)
    return &(*this)["case." + name];
  for (const std::string& full : scope.candidates(name)) {
    if (given_up_.contains(full)) throw Unknown();
    if (const auto found = indices_.find(full); found != indices_.end()) return &all_[found->second];
  }
  return nullptr;
}

bool Variables::is_field(const std::string& name, const Scope& scope) const {
  for (const std::string& full : scope.candidates(name)) {
    if (is_declared(full)) return all_[indices_.at(full)].is_field();
  }
  return false;
}

Variable& Variables::get(const Text& name, const Scope& scope) {
  if (Variable* found = find(name.value, scope)) return *found;
  throw CaseError(name.where,
                  fmt::format("unknown variable '{}'. {}", name.value, suggest(name.value, names(scope))));
}

const Function* Variables::find_function(const std::string& name, const Scope& scope) {
  for (const std::string& full : scope.candidates(name)) {
    if (const auto found = functions_.find(full); found != functions_.end()) return &found->second;
    if (given_up_.contains(full + "()")) throw Unknown();
    if (name.find('.') == std::string::npos) continue;
    const std::string table = full.substr(0, full.rfind('.'));
    if (given_up_.contains(table + "()")) throw Unknown();
    // A column may be in another letter case, if no other one is too.
    const auto is_column = [&](const auto& each) {
      return each.second.curve && lower_case(each.first) == lower_case(full);
    };
    const auto first = functions_.lower_bound(table + "."), end = functions_.lower_bound(table + "/");
    if (std::count_if(first, end, is_column) == 1) return &std::find_if(first, end, is_column)->second;
  }
  return nullptr;
}

std::vector<Curve*> Variables::curves() const {
  std::vector<Curve*> all;
  for (const auto& [name, function] : functions_) {
    if (function.curve) all.push_back(function.curve.get());
  }
  return all;
}

std::vector<Sampled*> Variables::sampled() const {
  std::vector<Sampled*> all;
  for (const auto& [name, function] : functions_) {
    if (function.sampled) all.push_back(function.sampled.get());
  }
  return all;
}

std::vector<std::string> Variables::names(const Scope& scope) const { return names_in(indices_, scope); }

std::vector<std::string> Variables::function_names(const Scope& scope) const {
  return names_in(functions_, scope);
}

const Numbers& Variables::initial(Variable& scalar) {
  if (scalar.is_unknown) throw Unknown();
  if (!scalar.value.empty()) return scalar.value;
  if (!scalar.formula) return scalar.value = Numbers(scalar.type.components());
  const auto circle = std::ranges::find(evaluating_, scalar.name);
  if (circle != evaluating_.end()) {
    throw CaseError(scalar.where, fmt::format("'{0}' depends on itself: {1} needs {0}.", scalar.name,
                                              fmt::join(circle, evaluating_.end(), " needs ")));
  }
  if (evaluating_.size() >= limits::reference_depth) {
    throw CaseError(scalar.where,
                    fmt::format("'{}' needs a chain of over {} other variables. Give one of them a number.",
                                evaluating_.front(), limits::reference_depth));
  }
  evaluating_.push_back(scalar.name);
  try {
    // A variable of the case's own that does not vary, though it could, is one that tools go on to change.
    const bool is_first_value = scalar.varies || (scalar.is_users && scalar.may_vary);
    scalar.value = evaluate(*scalar.formula->expr, scalar.type, scalar.formula->scope, is_first_value);
  } catch (const std::exception&) {
    scalar.is_unknown = is_validating;
    evaluating_.pop_back();
    throw;
  }
  evaluating_.pop_back();
  return scalar.value;
}

double Variables::model_number(const std::string& name, const Location& wanted_at) {
  Variable* variable = find("model." + name);
  if (variable == nullptr || !variable->is_scalar()) {
    throw CaseError(
        wanted_at,
        fmt::format(
            R"(the model declares no variable '{}'. Add <Include file="parts/base.xml"/> to its preset.)",
            name));
  }
  return initial(*variable).front();
}

Numbers Variables::evaluate(const Expr& formula, const Type& type, const Scope& scope, bool is_first_value) {
  Graph graph;
  const Read read = [&](Variable& variable, Source side, const Location& where) {
    // A preset's numbers are chosen for gravity and the like as they are at the start.
    if (!is_first_value && (variable.is_time() || (variable.varies && !scope.is_preset())))
      throw cannot_vary(formula.where, variable);
    if (!is_first_value && !scope.is_preset()) note_read_once(variable, formula.where);
    return read_at_start(*this, graph)(variable, side, where);
  };
  const Value value = Resolver(*this, graph, scope, read).at_start().lower_as(formula, type);
  Numbers numbers;
  for (const NodeId part : value.parts) {
    if (!graph.known(part)) throw Unknown();
    numbers.push_back(graph[part].value);
  }
  if (std::ranges::any_of(numbers, [](double x) { return std::isnan(x); })) {
    throw CaseError(
        formula.where,
        "this formula gives no number. Look for 0 / 0, or the root or logarithm of a negative number.");
  }
  return numbers;
}

Numbers Variables::evaluate(const Text& formula, const Type& type, const Scope& scope) {
  return evaluate(*parse(formula), type, scope);
}

double Variables::positive(const Element& element, const std::string& attribute, const Scope& scope) {
  const Text& text = element.at(attribute);
  const double value = number(text, scope);
  if (value <= 0 || std::isinf(value)) {
    throw CaseError(text.where,
                    fmt::format("'{}' must be a positive number, but it is {}.", attribute, value));
  }
  return value;
}

std::uint64_t Variables::count(const Element& element, const std::string& attribute, double most,
                               const Scope& scope) {
  const Text& text = element.at(attribute);
  const double value = number(text, scope);
  if (value < 0 || value > most || std::abs(value - std::round(value)) > 1e-9 * value) {
    throw CaseError(text.where, fmt::format("'{}' must be a whole number from 0 to {:.0f}, but it is {}.",
                                            attribute, most, value));
  }
  return std::llround(value);
}

Point Variables::point(const Text& formula) {
  Point point{};
  std::ranges::copy(evaluate(formula, Type::vector(dims_)), point.begin());
  if (std::ranges::any_of(point, [](double x) { return std::isinf(x); })) {
    throw CaseError(formula.where,
                    fmt::format("'{}' is infinite. Look for a division by zero.", formula.value));
  }
  return point;
}

}  // namespace sphlume
