#include "cli/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "case/gatherer.hpp"
#include "core/files.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

bool is_among(const std::string& word, std::initializer_list<const char*> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string with_default(const std::string& help, const std::string& value) {
  return with_sentence(help, fmt::format("Default: `{}`", value));
}

/// That of the attribute which a `Variable` or a `Function` takes its value from.
std::string type_of_variable(const Element& variable) {
  const std::string type = variable.get("type", variable.name == "Variable" ? "float" : "").value;
  if (type == "vec") return "vector";
  return is_among(type, {"float", "int", "uint", "long", "ulong"}) ? "number" : "value";
}

/// The types that each name has among variables.
using VariableTypes = std::map<std::string, std::set<std::string>>;

/// Adds those in a component's content, and in the shipped files that it includes.
void add_types(const std::vector<Element>& content, VariableTypes& types) {
  for (const Element& group : content) {
    if (group.name == "Include" && is_shipped(group.where)) {
      size_t nodes = 0;
      add_types(read_xml(locate_preset(group.at("file")), group.where, nodes).children, types);
    }
    if (group.name != "Variables") continue;
    for (const Element& variable : group.children)
      types[variable.get("name", "").value].insert(type_of_variable(variable));
  }
}

/// `types` are those of the component's variables of the attribute's name.
std::string type_of(const ComponentAttribute& attribute, const Component& component,
                    const std::set<std::string>& types) {
  using Check = ComponentAttribute::Check;
  const std::string& name = attribute.name;
  if (!attribute.choices.empty()) {
    const auto is_truth = [](const std::string& choice) { return is_among(choice, {"true", "false"}); };
    return std::ranges::all_of(attribute.choices, is_truth) ? "flag" : "choice";
  }
  if (attribute.is_direction) return "vector";
  if (attribute.check == Check::positive) return "number";
  if (attribute.check != Check::none) return attribute.check == Check::solids ? "names" : "name";
  // These mean the same to the engine in every component.
  if (is_among(name, {"name", "columns"})) return name == "name" ? "text" : "names";
  if (is_among(name, {"with", "around", "fluid"})) return "name";
  if (is_among(name, {"on", "lock", "fields"})) return "names";
  if (name == "file") return "file";
  // A wire's place leaves out the last axis, so in 2D it is one number.
  if (name == "at" && component.place == Component::Place::wire) return "value";

  if (types.size() == 1 && !types.contains("value")) return *types.begin();
  const bool is_scalar_quantity = is_among(
      attribute.unit, {"s", "1/s", "K", "1/K", "kg/m", "kg/m³", "m²/s", "m³/s", "N/m", "N s/m", "W/m²"});
  return is_scalar_quantity && is_shipped(attribute.where) ? "number" : "value";
}

ElementDeclaration declaration_of(const Component& component, const Schema& schema) {
  ElementDeclaration declared{.help = component.help};
  VariableTypes types;
  add_types(component.content, types);
  for (const ComponentAttribute& attribute : component.attributes) {
    std::string help = attribute.help;
    if (attribute.default_value) help = with_default(help, attribute.default_value->value);
    if (!attribute.choices.empty()) help = with_default(help, attribute.choices.front());
    if (attribute.when) {
      const char* rule = attribute.is_required ? "Required if, and allowed only if," : "Allowed only if";
      help = with_sentence(help, fmt::format("{} `{}`", rule, attribute.when->value));
    }
    declared.attributes.push_back({attribute.name, type_of(attribute, component, types[attribute.name]),
                                   attribute.unit, help, attribute.choices,
                                   attribute.is_required && !attribute.when});
  }
  for (const std::string& name : component.lineage) {
    const Location& where = schema.find(name)->where;
    if (!is_shipped(where)) declared.files.insert(declared.files.begin(), where.file);
  }
  return declared;
}

/// The attributes are in the order of their help.
ElementDeclaration declaration_of(const std::string& tag, const ElementRule& rule) {
  ElementDeclaration declared =
      language_help().contains(tag) ? language_help().at(tag) : ElementDeclaration{};
  std::vector<AttributeDeclaration>& attributes = declared.attributes;
  std::erase_if(attributes, [&](const AttributeDeclaration& each) {
    return std::ranges::count(rule.required, each.name) + std::ranges::count(rule.optional, each.name) == 0;
  });
  for (const auto* names : {&rule.required, &rule.optional}) {
    for (const std::string& name : *names) {
      auto attribute = std::ranges::find(attributes, name, &AttributeDeclaration::name);
      if (attribute == attributes.end()) attribute = attributes.insert(attribute, {name, "text"});
      attribute->is_required = names == &rule.required;
    }
  }
  return declared;
}

/// Its parts, and then its parameters. A variable with no value to start from is one that the tools work out.
std::vector<AttributeDeclaration> model_attributes() {
  const DefaultModel model = read_default_model();
  std::vector<AttributeDeclaration> attributes{
      {"preset", "preset", "", "A preset that replaces the whole model, or `none`. Default: `delta_sph`"}};
  for (const auto& [name, choices] : model.tunables) {
    if (!choices.empty())
      attributes.push_back(
          {name, "preset", "",
           fmt::format("The model's {} part: a shipped choice, or an `.xml` file of your own", name),
           choices});
  }
  std::map<std::string, AttributeDeclaration> parameters;
  for (const Declaration& each : model.content.variables) {
    const Element& variable = each.element;
    if (variable.name != "Variable" || !variable.has("value")) continue;
    const std::string& name = variable.at("name").value;
    const Element value{.text = variable.at("value")};
    const std::string help = variable.get("help", "An internal variable of the model").value;
    if (model.tunables.at(name).empty())
      parameters[name] = {name, type_of_variable(variable), "", with_default(help, value.sentence())};
  }
  for (const auto& [name, parameter] : parameters) attributes.push_back(parameter);
  return attributes;
}

std::vector<AttributeDeclaration> attributes_of(const ToolType& type) {
  std::vector<AttributeDeclaration> attributes;
  for (const auto* list : {&type.attributes, &common_attributes()}) {
    for (const Attribute& each : *list)
      attributes.push_back({each.name, each.type, "", each.help, {}, each.required});
  }
  std::stable_partition(attributes.begin(), attributes.end(),
                        [](const auto& each) { return each.name == "name"; });
  return attributes;
}

}  // namespace

std::string with_sentence(const std::string& help, const std::string& sentence) {
  return help.empty() ? sentence : help + (help.ends_with('.') ? " " : ". ") + sentence;
}

std::map<std::string, ElementDeclaration> element_declarations(const Schema& schema) {
  std::map<std::string, ElementDeclaration> all;
  for (const auto& [tag, rule] : schema.rules()) {
    const auto component = schema.find(tag);
    ElementDeclaration& declared = all[tag] =
        component ? declaration_of(*component, schema) : declaration_of(tag, rule);
    declared.tag = tag;
    declared.children = rule.children;
    declared.takes_any_attribute = rule.any_attribute;
  }
  all.at("Model").attributes = model_attributes();
  all.at("Tool").attributes = attributes_of({});
  return all;
}

std::vector<ElementDeclaration> tool_declarations(const std::vector<ToolType>& types) {
  std::vector<ElementDeclaration> all;
  for (const ToolType& type : types) {
    ElementDeclaration& declared = all.emplace_back(ElementDeclaration{.tag = "Tool",
                                                                       .help = type.summary,
                                                                       .attributes = attributes_of(type),
                                                                       .text = type.text,
                                                                       .tool_type = type.name});
    std::erase_if(declared.attributes, [](const auto& each) { return each.name == "type"; });
    if (!type.child.empty()) declared.children = {type.child};
  }
  return all;
}

}  // namespace sphlume
