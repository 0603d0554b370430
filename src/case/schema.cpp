#include "case/schema.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "case/language.hpp"
#include "core/files.hpp"
#include "formula/syntax.hpp"

namespace sphlume {
namespace {

using Words = std::vector<std::string>;

bool contains(const Words& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

void repair_attributes(Element& element, const Words& required, const Words& optional, Mistakes& mistakes) {
  Words valid = required;
  valid.insert(valid.end(), optional.begin(), optional.end());
  for (const auto& [name, value] : std::map(element.attributes)) {
    if (contains(valid, name)) continue;
    mistakes.add({value.where,
                  fmt::format("<{}> has no attribute '{}'. {}", element.name, name, suggest(name, valid))});
    element.attributes.erase(name);
    if (const auto meant = what_was_meant(name, valid)) element.attributes.emplace(*meant, value);
  }
  for (const std::string& name : required) mistakes.attempt([&] { static_cast<void>(element.at(name)); });
}

/// The elements that must be declared before this component is: that which it extends, those that hold it,
/// and those that it holds.
Words prerequisites(const Element& root) {
  Words names;
  for (const char* attribute : {"extends", "in"}) {
    for (const Text& name : split_list(root.get(attribute, ""))) names.push_back(name.value);
  }
  for (const Element& child : root.children) names.push_back(child.name);
  return names;
}

}  // namespace

Schema::Schema() : rules_(language_rules()) {
  std::map<std::string, Element> waiting;
  for (const auto& file : std::filesystem::directory_iterator(resource_path("presets/components"))) {
    size_t nodes = 0;
    const Element root = read_xml(file.path(), {"sphlume"}, nodes);
    waiting[root.at("element").value] = root;
  }
  const std::function<void(const std::string&)> take = [&](const std::string& name) {
    auto entry = waiting.extract(name);
    if (entry.empty()) return;
    for (const std::string& earlier : prerequisites(entry.mapped())) take(earlier);
    add(std::move(entry.mapped()));
  };
  while (!waiting.empty()) take(std::string(waiting.begin()->first));
}

const Schema& Schema::shipped() {
  static const Schema schema;
  return schema;
}

std::shared_ptr<const Component> Schema::find(const std::string& element) const {
  const auto found = std::ranges::find(components_, element, &Component::element);
  return found == components_.end() ? nullptr : *found;
}

void Schema::add(Element root) {
  Mistakes mistakes;
  check_component(root, mistakes);
  mistakes.raise();
  const Text& name = root.at("element");
  if (!is_identifier(name.value) || std::isupper(static_cast<unsigned char>(name.value[0])) == 0)
    throw CaseError(name.where, "the name of an element is one word that starts with a capital letter.");
  if (rules_.contains(name.value) || find(name.value))
    throw CaseError(name.where,
                    fmt::format("there is already an element <{}>. Choose another name.", name.value));

  Words known;
  for (const auto& component : components_) known.push_back(component->element);
  const auto require_known = [&](const Text& element) {
    if (contains(known, element.value)) return;
    throw CaseError(
        element.where,
        fmt::format("no component above this one declares <{}>. If one does, include that first. {}",
                    element.value, suggest(element.value, known)));
  };
  if (root.has("extends")) require_known(root.at("extends"));
  known.insert(known.end(), {"Case", "Probes"});
  std::ranges::for_each(split_list(root.get("in", "")), require_known);
  const auto base = find(root.get("extends", "").value);
  add_rule(*components_.emplace_back(std::make_shared<Component>(Component::read(root, base.get()))));
}

void Schema::add_rule(const Component& component) {
  if (component.is_abstract) return;
  ElementRule& rule = rules_[component.element];
  for (const ComponentAttribute& attribute : component.attributes)
    (attribute.is_required && !attribute.when ? rule.required : rule.optional).push_back(attribute.name);
  if (component.has_shapes() || component.place == Component::Place::region ||
      component.place == Component::Place::hold)
    rule.children = shape_names;
  if (component.fill == Fill::volume) rule.children.emplace_back("Fill");
  if (component.fill == Fill::rigid && !component.has_nodes) rule.children.emplace_back("Copies");
  if (component.place == Component::Place::surface) rule.children.emplace_back("Mesh");

  const auto can_hold = [](const Component& parent, const Component& child) {
    return std::ranges::any_of(child.parents, [&](const std::string& name) { return parent.is_a(name); });
  };
  for (const auto& other : components_) {
    if (other->is_abstract || other.get() == &component) continue;
    if (can_hold(component, *other)) rule.children.push_back(other->element);
    if (can_hold(*other, component)) rules_.at(other->element).children.push_back(component.element);
  }
  for (const std::string& parent : component.parents) {
    if (!find(parent)) rules_.at(parent).children.push_back(component.element);
  }
}

/// Any child may have a `when`, and may be the element of another component.
void Schema::check_component(Element& root, Mistakes& mistakes) const {
  const ElementRule& rule = rules_.at(root.name);
  for (const char* hint : {"xmlns:xsi", "xsi:noNamespaceSchemaLocation"}) root.attributes.erase(hint);
  repair_attributes(root, rule.required, rule.optional, mistakes);
  for (Element& child : root.children) {
    auto when = child.attributes.extract("when");
    if ((find(child.name) && rules_.contains(child.name)) || repair_name(child, root.name, mistakes))
      repair(child, mistakes);
    for (const Element& tool : child.children) {
      if (tool.name == "Tool" && tool.has("when"))
        mistakes.add(
            {tool.where, "only a child of <Component> takes 'when'. Put it on <Tools>, round this tool."});
    }
    child.attributes.insert(std::move(when));
  }
}

/// Returns whether it could be put right.
bool Schema::repair_name(Element& child, const std::string& parent, Mistakes& mistakes) const {
  const Words& valid = rules_.at(parent).children;
  if (contains(valid, child.name)) return true;
  Words homes;
  for (const auto& [name, other] : rules_) {
    if (contains(other.children, child.name)) homes.push_back("<" + name + ">");
  }
  mistakes.add(
      {child.where, fmt::format("<{}> cannot hold <{}>. {}", parent, child.name,
                                homes.empty() ? suggest(child.name, valid)
                                              : fmt::format("It belongs in {}.", fmt::join(homes, " or ")))});
  const auto meant = homes.empty() ? what_was_meant(child.name, valid) : std::nullopt;
  child.name = meant.value_or(child.name);
  return meant.has_value();
}

bool Schema::repair(Element& element, Mistakes& mistakes) const {
  element.component = find(element.name);
  const ElementRule& rule = rules_.at(element.name);
  if (!rule.any_attribute) repair_attributes(element, rule.required, rule.optional, mistakes);
  if (element.has_text() && !rule.takes_text) {
    mistakes.add({element.where,
                  fmt::format("<{}> takes no text, but has some. Use an attribute, or <!-- a comment -->.",
                              element.name)});
  }
  bool is_repaired = true;
  for (Element& child : element.children)
    is_repaired = repair_name(child, element.name, mistakes) && repair(child, mistakes) && is_repaired;
  return is_repaired;
}

bool is_shape(const Element& element) {
  return element.name == "Fill" || contains(shape_names, element.name);
}

void check_attributes(const Element& element, const Words& required, const Words& optional) {
  Element copy{element.name, element.where, element.attributes};
  Mistakes mistakes;
  repair_attributes(copy, required, optional, mistakes);
  mistakes.raise();
}

void Schema::check(Element& root, Mistakes& mistakes) const {
  if (root.name != "Case" && root.name != "Preset") {
    throw CaseError(
        root.where,
        fmt::format("the file starts with <{}>, but a case starts with <Case>. If it is one of AQUAgpusph's, "
                    "run it with: sphlume aquagpusph -d 2|3 -i FILE",
                    root.name));
  }
  // These show an editor to the schema.
  for (const char* hint : {"xmlns:xsi", "xsi:noNamespaceSchemaLocation"}) root.attributes.erase(hint);
  if (!repair(root, mistakes)) mistakes.raise();
}

}  // namespace sphlume
