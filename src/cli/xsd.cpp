// `schema`: an XSD of the case file, made from the declarations of its elements and tools.
#include <fmt/format.h>

#include "case/rules.hpp"
#include "cli/commands.hpp"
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

std::map<std::string, Offer> offers_of(const std::string& element, const ElementRule& rule) {
  std::map<std::string, Offer> offers;
  for (const std::string& name : rule.required) offers[name].required = true;
  for (const std::string& name : rule.optional) offers[name].required = false;
  if (element == "Model") {
    for (const auto& [name, choices] : model_attributes()) offers[name].values = choices;
  }
  if (element != "Tool") return offers;
  for (const auto& [name, help, required] : common_attributes()) offers[name] = {required, help};
  const Registry registry(false);
  for (const ToolType& type : registry.types()) {
    offers["type"].values.push_back(type.name);
    for (const Attribute& own : type.attributes)
      offers[own.name].help += fmt::format("{}: {}.\n", type.name, own.help);
  }
  return offers;
}

Element declare_type(const std::string& name, const ElementRule& rule) {
  // Mixed, as a schema would otherwise refuse even blanks between the tags of an element with no children.
  Element type = xs("complexType",
                    {{"name", name}, {"mixed", rule.takes_text || rule.children.empty() ? "true" : "false"}});
  Element choice = xs("choice", {{"minOccurs", "0"}, {"maxOccurs", "unbounded"}});
  for (const std::string& child : rule.children)
    choice.children.push_back(xs("element", {{"name", child}, {"type", child}}));
  if (!rule.children.empty()) type.children.push_back(choice);
  for (const auto& [attribute, offer] : offers_of(name, rule))
    type.children.push_back(declare_attribute(attribute, offer));
  if (rule.any_attribute) type.children.push_back(xs("anyAttribute", {{"processContents", "skip"}}));
  return type;
}

}  // namespace

std::string xml_schema() {
  Element schema = xs("schema", {{"xmlns:xs", "http://www.w3.org/2001/XMLSchema"}});
  for (const char* root : {"Case", "Preset"})
    schema.children.push_back(xs("element", {{"name", root}, {"type", root}}));
  for (const auto& [name, rule] : element_rules()) schema.children.push_back(declare_type(name, rule));
  return to_xml(schema);
}

int schema_command() {
  fmt::print("{}", xml_schema());
  return 0;
}

}  // namespace sphlume
