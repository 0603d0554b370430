#include "case/givens.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "case/schema.hpp"
#include "formula/syntax.hpp"

namespace sphlume {
namespace {

class Givens {
 public:
  Givens(const Element& element, int dims, std::span<const Declaration> zones = {})
      : element_(element), dims_(dims), zones_(zones) {}

  [[nodiscard]] double value(const Expr& expr) const {
    using Form = Expr::Form;
    if (expr.form == Form::number) return expr.number;
    if (expr.form == Form::name) return count(expr);
    if (expr.form == Form::member && expr.operands[0].text == "case") return count_zones(expr.text);
    if (expr.form == Form::member && expr.operands[0].form == Form::name) return has_choice(expr) ? 1 : 0;
    if (expr.text == "not") return value(expr.operands[0]) == 0 ? 1 : 0;
    if (expr.form == Form::binary) {
      const double a = value(expr.operands[0]);
      const double b = value(expr.operands[1]);
      if (expr.text == "+") return a + b;
      const std::map<std::string, bool> truths{{"and", a != 0 && b != 0},
                                               {"or", a != 0 || b != 0},
                                               {"==", a == b},
                                               {"!=", a != b},
                                               {"<", a < b},
                                               {"<=", a <= b},
                                               {">", a > b},
                                               {">=", a >= b}};
      for (const Expr& operand : expr.operands) {
        if (expr.text == "and" || expr.text == "or" || operand.form != Form::name ||
            component_of(element_).attribute(operand.text) == nullptr)
          continue;
        throw CaseError(expr.where,
                        fmt::format("here '{}' is only whether that attribute is given. To test its value, "
                                    "use <Require>, or a tool's 'enabled'.",
                                    operand.text));
      }
      if (truths.contains(expr.text)) return truths.at(expr.text) ? 1 : 0;
    }
    throw CaseError(expr.where,
                    "this condition may have only names, numbers, 'and', 'or', 'not', + and comparisons.");
  }

 private:
  [[nodiscard]] const ComponentAttribute& attribute(const Expr& name) const {
    const Component& component = component_of(element_);
    if (const ComponentAttribute* found = component.attribute(name.text)) return *found;
    std::vector<std::string> valid{"dims"};
    for (const ComponentAttribute& each : component.attributes) valid.push_back(each.name);
    throw CaseError(name.where, fmt::format("<{}> declares no attribute '{}'. {}", component.element,
                                            name.text, suggest(name.text, valid)));
  }

  [[nodiscard]] double count(const Expr& name) const {
    if (name.text == "dims") return dims_;
    if (std::isupper(static_cast<unsigned char>(name.text[0])) == 0)
      return element_.has(attribute(name).name) ? 1 : 0;
    return static_cast<double>(std::ranges::count_if(element_.children, [&](const Element& child) {
      return child.name == name.text || component_of(child).is_a(name.text);
    }));
  }

  [[nodiscard]] double count_zones(const std::string& kind) const {
    return static_cast<double>(std::ranges::count_if(
        zones_, [&](const Declaration& zone) { return component_of(zone.element).is_a(kind); }));
  }

  [[nodiscard]] bool has_choice(const Expr& member) const {
    const ComponentAttribute& asked = attribute(member.operands[0]);
    if (member.text == "is_formula")
      return element_.get(asked.name, "0").value.find_first_not_of("0123456789.eE+- ") != std::string::npos;
    if (std::ranges::count(asked.choices, member.text) == 0) {
      throw CaseError(member.where, fmt::format("'{}' has no choice '{}'. {}", asked.name, member.text,
                                                suggest(member.text, asked.choices)));
    }
    return element_.choice(asked.name, asked.choices) == member.text;
  }

  const Element& element_;
  int dims_;
  std::span<const Declaration> zones_;
};

}  // namespace

bool holds(const Text& condition, const Element& element, int dims) {
  return Givens(element, dims).value(parse_formula(condition)) != 0;
}

bool applies(const Element& child, const Element& element, int dims, std::span<const Declaration> zones) {
  return !child.has("when") || Givens(element, dims, zones).value(parse_formula(child.at("when"))) != 0;
}

void apply_defaults(Element& element, int dims) {
  for (const ComponentAttribute& attribute : component_of(element).attributes) {
    if (attribute.default_value && (!attribute.when || holds(*attribute.when, element, dims)))
      element.attributes.emplace(attribute.name, *attribute.default_value);
  }
  for (Element& child : element.children) apply_defaults(child, dims);
}

void check_givens(const Element& element, int dims) {
  const Component& component = component_of(element);
  Element named{element.name, element.where};
  std::vector<std::string> required;
  std::vector<std::string> optional;
  for (const ComponentAttribute& attribute : component.attributes) {
    if (!attribute.choices.empty())
      named.name +=
          fmt::format(R"( {}="{}")", attribute.name, element.choice(attribute.name, attribute.choices));
    if (element.has(attribute.name)) named.attributes[attribute.name] = element.at(attribute.name);
    if (!attribute.when || holds(*attribute.when, element, dims))
      (attribute.is_required ? required : optional).push_back(attribute.name);
  }
  check_attributes(named, required, optional);
}

Text spell_out_axis(const Text& direction, int dims) {
  for (int axis = 0; axis < dims; ++axis) {
    for (const std::string sign : {"", "+", "-"}) {
      if (direction.value != sign + "xyz"[axis]) continue;
      std::vector<int> parts(dims);
      parts[axis] = sign == "-" ? -1 : 1;
      return {fmt::format("{}", fmt::join(parts, ", ")), direction.where};
    }
  }
  return direction;
}

}  // namespace sphlume
