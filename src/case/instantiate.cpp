#include "case/instantiate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "case/givens.hpp"
#include "core/files.hpp"
#include "formula/syntax.hpp"

namespace sphlume {
namespace {

/// Names of sets are text, so they go into a tool's attributes and not its formulas.
void name_sets(Element& tool, const Text& sets) {
  for (const char* attribute : {"on", "from", "into", "nodes"}) {
    if (tool.get(attribute, "").value == "these") tool.attributes[attribute] = sets;
  }
  for (Element& child : tool.children) name_sets(child, sets);
}

/// A tool or a table with `takes` gets those attributes of the element, and is then blamed on that. So are
/// checks and signals. `a=b` gives it the attribute b as its a.
void pass_attributes(Element& tool, const Element& element) {
  const auto takes = tool.attributes.extract("takes");
  const std::string type = tool.get("type", "").value;
  if (!takes.empty() || type == "assert" || type == "warn" || tool.name == "Signal")
    tool.where = element.where;
  for (const Text& name : takes.empty() ? std::vector<Text>() : split_list(takes.mapped())) {
    const size_t equals = name.value.find('=');
    if (const auto given = element.find(name.value.substr(equals == std::string::npos ? 0 : equals + 1)))
      tool.attributes[name.value.substr(0, equals)] = *given;
  }
}

/// Takes a `ForEachField` once for each of the case's own fields.
void repeat_for_fields(const Declaration& pattern, Gatherer& presets) {
  const std::string wanted = pattern.element.choice("of", {"all", "reals", "integers"});
  for (const Element& field : presets.own_fields) {
    const std::string& name = field.at("name").value;
    bool is_integer = false;
    Mistakes told_elsewhere;
    told_elsewhere.attempt(
        [&] { is_integer = Type::parse(field.get("type", "float"), std::stoi(presets.dims)).is_integer(); });
    if (wanted == (is_integer ? "reals" : "integers")) continue;
    Scope scope = pattern.scope.inner("field_of." + name);
    scope.aliases = {{"field", name}};
    presets.take(pattern.element, scope);
  }
}

}  // namespace

std::span<Declaration> instantiate(const Element& preset, const Element& element, const Scope& scope,
                                   const std::optional<Text>& sets, Gatherer& presets) {
  CaseDescription& found = presets.found;
  const size_t variables = found.variables.size();
  const size_t tools = found.tools.size();
  const size_t initials = found.initials.size();
  const size_t templates = presets.field_templates.size();
  const size_t needs = found.requirements.size();
  presets.take(preset, scope);
  for (const Declaration& pattern : std::span(presets.field_templates).subspan(templates))
    repeat_for_fields(pattern, presets);
  for (const auto added :
       {std::span(found.tools).subspan(tools), std::span(found.initials).subspan(initials)}) {
    for (Declaration& each : added) {
      if (sets) name_sets(each.element, *sets);
      pass_attributes(each.element, element);
    }
  }
  for (Declaration& each : std::span(found.variables).subspan(variables))
    pass_attributes(each.element, element);
  for (Declaration& need : std::span(found.requirements).subspan(needs)) {
    need.element.where = element.where;
    need.element.attributes["subject"] = element.find("copy_of").value_or(element.get("name", element.name));
  }
  return std::span(found.variables).subspan(variables);
}

void bind_attributes(const Element& element, std::span<Declaration> variables, int dims) {
  for (auto& [own, scope, value_scope] : variables) {
    const std::string name = own.at("name").value;
    if (name.starts_with("has_") && element.has(name.substr(4))) own.attributes["value"] = {"1", own.where};
    const ComponentAttribute* attribute = component_of(element).attribute(name);
    if (!element.has(name) || own.get("kind", "").value == "fact") continue;
    Text value = element.at(name);
    if (attribute != nullptr && attribute->is_direction) value = spell_out_axis(value, dims);
    if (attribute != nullptr && !attribute->choices.empty())
      value.value =
          std::to_string(std::ranges::find(attribute->choices, value.value) - attribute->choices.begin());
    (own.name == "Function" ? own.text : own.attributes["value"]) = value;
    value_scope = attribute != nullptr && attribute->sees_functions ? with_functions_of(scope) : Scope();
  }
}

void require_used(const Element& element, std::span<const Declaration> variables) {
  const Component& component = component_of(element);
  if (is_shipped(component.where)) return;
  for (const ComponentAttribute& attribute : component.attributes) {
    const auto is_its_variable = [&](const Declaration& variable) {
      const std::string& name = variable.element.at("name").value;
      return name == attribute.name || name == "has_" + attribute.name;
    };
    if (!element.has(attribute.name) || is_shipped(attribute.where) || !is_identifier(attribute.name) ||
        component.direct_uses.contains(attribute.name) || std::ranges::any_of(variables, is_its_variable))
      continue;
    throw CaseError(
        attribute.where,
        fmt::format("nothing uses the attribute '{}'. Declare a <Variable> or a <Function> of that name.",
                    attribute.name));
  }
}

}  // namespace sphlume
