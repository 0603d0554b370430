#include "aquagpusph/expression.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <deque>

namespace sphlume::aquagpusph {

struct Operand {
  const Variable* variable;
  int component;
  double value;
};

namespace {

std::int32_t whole(double value) {
  std::int32_t truncated = 0;
  Type{Number::i32}.store(reinterpret_cast<std::byte*>(&truncated), 0, value);
  return truncated;
}

void add_operators(mu::Parser& parser) {
  parser.DefineOprt(
      "%", [](double a, double b) -> double { return whole(a) % std::max(whole(b), 1); }, mu::prMUL_DIV);
  parser.DefineInfixOprt(
      "!", [](double a) -> double { return a == 0 ? 1 : 0; }, 0);
  // Older versions take it to the base 10.
  parser.DefineFun(
      "log", +[](double a) { return std::log(a); });
}

Operand find_operand(const Text& name, Variables& variables) {
  const size_t mark = name.value.rfind('_');
  for (const std::string& base : {name.value, name.value.substr(0, mark)}) {
    const Variable* variable = variables.find(base);
    for (int k = 0; variable != nullptr && variable->is_scalar() && k < variable->type.components(); ++k) {
      if (base + suffix_of(variable->type, k) == name.value) return {variable, k, 0};
    }
  }
  if (const Variable* variable = variables.find(name.value)) {
    throw CaseError(name.where,
                    fmt::format(fmt::runtime(variable->is_scalar()
                                                 ? "'{0}' is a vector. Name a component, as in {0}_x."
                                                 : "'{0}' is an array, which an expression cannot read."),
                                name.value));
  }
  throw CaseError(name.where, fmt::format("no variable '{}' has been declared so far. {}", name.value,
                                          suggest(name.value, variables.names({}))));
}

}  // namespace

struct Expression::Part {
  int component = 0;
  mu::Parser parser;
  std::deque<Operand> operands;
};

Expression::Expression(Expression&&) noexcept = default;
Expression::~Expression() = default;

std::vector<std::string> Expression::split(const std::string& text) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char letter : text) {
    depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    if (letter == ';' || (letter == ',' && depth == 0)) {
      parts.emplace_back();
    } else if (!parts.back().empty() || std::isspace(static_cast<unsigned char>(letter)) == 0) {
      parts.back() += letter;
    }
  }
  for (std::string& part : parts) part.erase(part.find_last_not_of(" \t\r\n") + 1);
  return parts;
}

Expression::Expression(const Text& text, const Type& type, CalcServer& server)
    : type_(type), server_(server), literals_(type.bytes()) {
  const std::vector<std::string> written = split(text.value);
  if (std::ssize(written) < type.components()) {
    throw CaseError(text.where, fmt::format("a {} needs {} values, and '{}' has {}.", name_of(type),
                                            type.components(), text.value, written.size()));
  }
  for (int k = 0; k < type.components(); ++k) {
    if (!written[k].empty() && convert(written[k], type, k, literals_.data()) == written[k].size()) continue;
    Part& part = *parts_.emplace_back(std::make_unique<Part>());
    part.component = k;
    bind(part, {written[k], text.where});
  }
}

void Expression::bind(Part& part, const Text& text) {
  try {
    add_operators(part.parser);
    part.parser.SetExpr(text.value);
    for (const auto& [name, unset] : mu::varmap_type(part.parser.GetUsedVar())) {
      Operand& operand = part.operands.emplace_back(find_operand({name, text.where}, server_.variables));
      part.parser.DefineVar(name, &operand.value);
      reads_[operand.variable->index] = every_set;
    }
    part.parser.Eval();
  } catch (const mu::ParserError& error) {
    throw CaseError(text.where, fmt::format("'{}' is no expression: {}", text.value, error.GetMsg()));
  }
}

Bytes Expression::value() const {
  Bytes bytes = literals_;
  for (const auto& part : parts_) {
    for (Operand& operand : part->operands)
      operand.value = server_.value_of(*operand.variable)[operand.component];
    convert(part->parser.Eval(), type_, part->component, bytes.data());
  }
  return bytes;
}

std::string Expression::describe_operands() const {
  std::string text;
  for (const auto& [index, sets] : reads_) {
    const Variable& scalar = server_.variables[index];
    text += fmt::format(", {}{} = {:.9g}", text.empty() ? "with " : "", scalar.name,
                        fmt::join(server_.value_of(scalar), ", "));
  }
  return text;
}

}  // namespace sphlume::aquagpusph
