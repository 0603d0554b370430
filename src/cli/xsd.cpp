// `schema`: an XSD of the case file, made from the declarations of its elements and tools.
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/declarations.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

Element xs(const std::string& tag, const std::map<std::string, std::string>& attributes = {},
           std::vector<Element> children = {}) {
  Element element{.name = "xs:" + tag, .children = std::move(children)};
  for (const auto& [name, value] : attributes) element.attributes[name] = {value, {}};
  return element;
}

struct Offer {
  bool required = false;
  std::string help;
  /// An editor offers these. Any other is valid too, as a plug-in or a preset may add it.
  std::vector<std::string> values;
};

Element declare_attribute(const std::string& name, const Offer& offer) {
  Element attribute = xs("attribute", {{"name", name}, {"use", offer.required ? "required" : "optional"}});
  if (!offer.help.empty())
    attribute.children.push_back(
        xs("annotation", {}, {{.name = "xs:documentation", .text = {offer.help, {}}}}));
  if (offer.values.empty()) return attribute;
  Element known = xs("restriction", {{"base", "xs:string"}});
  for (const std::string& value : offer.values)
    known.children.push_back(xs("enumeration", {{"value", value}}));
  attribute.children.push_back(
      xs("simpleType", {}, {xs("union", {{"memberTypes", "xs:string"}}, {xs("simpleType", {}, {known})})}));
  return attribute;
}

std::map<std::string, Offer> offers_of(const ElementDeclaration& element, const Schema& schema) {
  std::map<std::string, Offer> offers;
  for (const AttributeDeclaration& own : element.attributes)
    offers[own.name] = {own.is_required, own.help + (own.unit.empty() ? "" : " (" + own.unit + ")"),
                        own.choices};
  // In a component, any element may have a condition.
  if (!element.takes_any_attribute &&
      (schema.find(element.tag) ||
       std::ranges::count(schema.rules().at("Component").children, element.tag) > 0))
    offers.try_emplace("when");
  if (element.tag != "Tool") return offers;
  const Registry registry(false);
  for (const ToolType& type : registry.types()) {
    offers["type"].values.push_back(type.name);
    for (const Attribute& own : type.attributes)
      offers[own.name].help += fmt::format("{}: {}.\n", type.name, own.help);
  }
  return offers;
}

Element declare_type(const ElementDeclaration& element, const Schema& schema) {
  const std::string& name = element.tag;
  ElementRule rule = schema.rules().at(name);
  for (const auto& component : schema.components()) {
    if (name == "Component" && !component->is_abstract) rule.children.push_back(component->element);
  }
  // Mixed, as a schema would otherwise refuse even blanks between the tags of an element with no children.
  Element type = xs("complexType",
                    {{"name", name}, {"mixed", rule.takes_text || rule.children.empty() ? "true" : "false"}});
  Element choice = xs("choice", {{"minOccurs", "0"}, {"maxOccurs", "unbounded"}});
  for (const std::string& child : rule.children)
    choice.children.push_back(xs("element", {{"name", child}, {"type", child}}));
  if (!rule.children.empty()) type.children.push_back(choice);
  for (const auto& [attribute, offer] : offers_of(element, schema))
    type.children.push_back(declare_attribute(attribute, offer));
  if (rule.any_attribute) type.children.push_back(xs("anyAttribute", {{"processContents", "skip"}}));
  return type;
}

}  // namespace

std::string xml_schema(const Schema& schema) {
  Element xsd = xs("schema", {{"xmlns:xs", "http://www.w3.org/2001/XMLSchema"}});
  for (const char* root : {"Case", "Preset", "Component"})
    xsd.children.push_back(xs("element", {{"name", root}, {"type", root}}));
  for (const auto& [tag, element] : element_declarations(schema))
    xsd.children.push_back(declare_type(element, schema));
  return to_xml(xsd);
}

int schema_command(const std::string& file) {
  fmt::print("{}", xml_schema(file.empty() ? Schema::shipped() : read_schema(file)));
  return 0;
}

}  // namespace sphlume
