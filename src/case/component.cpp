#include "case/component.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <iterator>
#include <sstream>

namespace sphlume {
namespace {

const std::vector<std::string> fill_names{"none", "file", "volume", "shell", "rigid", "face", "zone"};

/// The choices are in the order of the enumerators. `value` stays if the attribute is not given.
template <class Enum>
void read_choice(const Element& element, const char* attribute, const std::vector<std::string>& choices,
                 Enum& value) {
  if (!element.has(attribute)) return;
  value = static_cast<Enum>(std::ranges::find(choices, element.choice(attribute, choices)) - choices.begin());
}

std::vector<std::string> words_of(const Text& list) {
  std::vector<std::string> words;
  for (const Text& word : split_list(list)) words.push_back(word.value);
  return words;
}

ComponentAttribute read_attribute(const Element& element) {
  ComponentAttribute attribute{.name = element.at("name").value,
                               .where = element.where,
                               .help = element.sentence(),
                               .unit = element.get("unit", "").value,
                               .is_required = element.flag("required") && !element.has("default"),
                               .when = element.find("when"),
                               .choices = words_of(element.get("choices", "")),
                               .default_value = element.find("default"),
                               .is_direction = element.flag("direction"),
                               .sees_functions = element.flag("functions")};
  read_choice(element, "check", {"none", "positive", "solid", "any_solid", "solids"}, attribute.check);
  return attribute;
}

bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

bool is_scope_pattern(std::string pattern) {
  for (const char* placeholder : {"{element}", "{number}", "{name}"}) replace_all(pattern, placeholder, "_");
  return std::ranges::all_of(pattern, [](char c) { return is_in_word(c) || c == '.'; });
}

/// The attributes that the engine's geometric services read, for a component that asks for these.
std::string read_by_services(const Component& component) {
  std::string names = "name on with";
  if (component.fill != Fill::none) names += " density viscosity sound_speed surface_tension slip roughness";
  if (component.fill == Fill::volume) names += " velocity pressure";
  if (component.fill == Fill::shell) names += " velocity";
  if (component.fill == Fill::rigid) names += " lock hinge axis";
  if (component.fill == Fill::face) names += " direction min max center radius fluid";
  if (component.place == Component::Place::course) names += " translate rotate about axis file columns";
  if (component.place == Component::Place::point || component.place == Component::Place::wire) names += " at";
  if (component.place == Component::Place::surface) names += " within";
  if (component.place == Component::Place::region) names += " around spacing";
  return names;
}

std::set<std::string> find_direct_uses(const Component& component) {
  std::string text = read_by_services(component);
  for (const Element& child : component.content) {
    for (const char* attribute : {"when", "to"}) text += " " + child.get(attribute, "").value;
    if (child.name == "Given") text += " " + child.at("that").value;
    for (const Element& tool : child.children) text += " " + tool.get("takes", "").value;
  }
  std::ranges::replace_if(text, std::not_fn(is_in_word), ' ');
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

void read_settings(const Element& root, Component& component) {
  component.element = root.at("element").value;
  component.where = root.where;
  component.help.clear();
  component.lineage.insert(component.lineage.begin(), component.element);
  component.is_abstract = root.flag("abstract");
  if (root.has("in")) component.parents = words_of(root.at("in"));
  read_choice(root, "fill", fill_names, component.fill);
  read_choice(root, "place", {"none", "point", "wire", "course", "surface", "region", "hold"},
              component.place);
  if (root.has("nodes")) component.has_nodes = root.flag("nodes");
  if (root.has("whole")) component.whole_when = root.at("whole");
  if (root.has("solid")) component.counts_as_solid = root.flag("solid");
  if (root.has("facing")) component.faces_direction = root.choice("facing", {"back", "forth"}) == "forth";
  if (const auto rows = root.find("rows"))
    component.rows_when = {rows->value == "true"    ? "1"
                           : rows->value == "false" ? "0"
                                                    : rows->value,
                           rows->where};
  if (root.has("reads")) component.reads_moordyn = root.choice("reads", {"none", "moordyn"}) == "moordyn";
  if (root.has("levels"))
    component.is_coarsest_only = root.choice("levels", {"each", "coarsest"}) == "coarsest";
  if (root.has("scope")) component.scope = root.at("scope").value;
  if (!is_scope_pattern(component.scope))
    throw CaseError(root.at("scope").where,
                    "a scope has letters, digits, dots, {element}, {number} and {name}.");
  if (root.has("table")) component.table = root.choice("table", {"probes", "totals", "bodies"});
}

}  // namespace

Component Component::read(const Element& root, const Component* base) {
  Component component = base != nullptr ? *base : Component();
  read_settings(root, component);
  if (component.parents.empty() && !component.is_abstract)
    throw CaseError(root.where, R"(say which element holds this one, as in="Case" or in="Probes" does.)");
  const bool is_set = component.fill != Fill::none;
  if (component.has_nodes && component.fill != Fill::rigid)
    throw CaseError(root.where, R"(a component with nodes needs fill="rigid".)");
  if (is_set && !component.is_abstract && component.parents != std::vector<std::string>{"Case"})
    throw CaseError(root.where, R"(a component with a 'fill' is a set of particles, and needs in="Case".)");
  if ((is_set || std::ranges::count(component.parents, "Probes") > 0) &&
      component.attribute("name") == nullptr)
    component.attributes.insert(component.attributes.begin(),
                                {.name = "name", .help = "A unique name", .is_required = true});
  std::set<std::string> own;
  for (const Element& child : root.children) {
    if (child.name == "Help") {
      component.help = child.sentence();
    } else if (child.name == "Attribute") {
      const ComponentAttribute attribute = read_attribute(child);
      if (!own.insert(attribute.name).second)
        throw CaseError(child.where,
                        fmt::format("the attribute '{}' is declared twice. Remove one.", attribute.name));
      std::erase_if(component.attributes, [&](const auto& old) { return old.name == attribute.name; });
      component.attributes.push_back(attribute);
    } else {
      component.content.push_back(child);
    }
  }
  for (const Element& link : root.children) {
    const auto is_declared = [&](const Text& name) { return component.attribute(name.value) != nullptr; };
    if (link.name == "Link" && std::ranges::none_of(split_list(link.at("to")), is_declared))
      throw CaseError(link.at("to").where, "'to' must name an <Attribute> of this component.");
  }
  component.direct_uses = find_direct_uses(component);
  return component;
}

bool Component::is_a(const std::string& name) const { return std::ranges::count(lineage, name) > 0; }

const ComponentAttribute* Component::attribute(const std::string& name) const {
  const auto found = std::ranges::find(attributes, name, &ComponentAttribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

Family Component::family() const {
  if (fill == Fill::file || fill == Fill::zone) return Family::others;
  return fill == Fill::volume ? Family::fluids : Family::solids;
}

std::string name_of(Fill fill) { return fill_names[static_cast<size_t>(fill)]; }

const Component& component_of(const Element& element) {
  static const Component of_the_language;
  static const Component from_file{.element = "Particles", .fill = Fill::file};
  if (element.component) return *element.component;
  return element.name == from_file.element ? from_file : of_the_language;
}

}  // namespace sphlume
