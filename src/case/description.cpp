#include "case/description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <span>
#include <utility>

#include "case/as_run.hpp"
#include "case/gatherer.hpp"
#include "case/schema.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

template <class T>
void prepend(std::vector<T>& to, const std::vector<T>& front) {
  to.insert(to.begin(), front.begin(), front.end());
}

/// Gives the preset's variables the values of the element's attributes, to be read in the case's scope.
void tune_model(Gatherer& presets) {
  const Element& model = presets.model;
  std::vector<std::string> tunable = presets.choices;
  tunable.emplace_back("preset");
  for (Declaration& variable : presets.found.variables) {
    const std::string name = variable.element.at("name").value;
    if (variable.element.name != "Variable") continue;
    tunable.push_back(name);
    if (!model.has(name)) continue;
    variable.element.attributes["value"] = model.at(name);
    variable.value_scope = Scope();
  }
  check_attributes(model, {}, tunable);
}

void expand_rates(Gatherer& presets, const std::vector<Declaration>& variables) {
  for (const Declaration& field : variables) {
    if (!field.element.has("rate")) continue;
    const std::string name = field.scope.qualify(field.element.at("name").value);
    for (const Declaration& pattern : presets.rate_templates) {
      Scope scope = pattern.scope.inner("rate_of." + name);
      scope.aliases = {{"field", name}, {"rate", field.scope.qualify(field.element.at("rate").value)}};
      presets.take(pattern.element, scope);
    }
  }
}

/// Names of sets and probes are text, so they go into a preset's attributes and not its formulas. Returns the
/// tools that were added.
std::span<Declaration> read_for(const Element& element, const std::string& preset, const Scope& scope,
                                const std::optional<Text>& sets, Gatherer& presets) {
  const size_t first = presets.found.tools.size();
  presets.read(resource_path("presets/" + preset + ".xml"), element.where, scope);
  for (auto* list : {&presets.found.tools, &presets.found.initials}) {
    for (Declaration& each : *list) {
      if (sets && each.scope.prefixes == scope.prefixes && each.element.get("on", "").value == "these")
        each.element.attributes["on"] = *sets;
    }
  }
  return std::span(presets.found.tools).subspan(first);
}

void expand_wall(Gatherer& presets, const Element& wall, size_t index) {
  if (const Element* motion = motion_of(wall)) {
    Element& course =
        read_for(*motion, "walls/motion", motion_scope(index), wall.at("name"), presets).front().element;
    course.where = motion->where;
    for (const char* name : {"translate", "rotate", "file"}) {
      if (motion->has(name)) course.attributes[name] = motion->at(name);
    }
  }
  if (wall.name != "Wall" || !wall.has("velocity")) return;
  const Scope scope = Scope().inner("sliding" + std::to_string(index + 1));
  const Element given{"Function", wall.where, {{"name", {"given", wall.where}}}, wall.at("velocity")};
  presets.found.variables.push_back({given, scope, Scope()});
  read_for(wall, "walls/sliding", scope, wall.at("name"), presets);
}

/// A probe that is with a moving wall gets that motion's functions, and any other those of standing still.
void expand_probe(Gatherer& presets, Declaration& probe, size_t index, const std::vector<Element>& sets) {
  Element& element = probe.element;
  probe.scope = Scope().inner("probe" + std::to_string(index + 1));
  const std::string with = element.find("with").value_or(element.get("on", "")).value;
  const auto host = std::ranges::find(sets, with, [](const Element& set) { return set.at("name").value; });
  if (const Element* motion = host != sets.end() ? motion_of(*host) : nullptr) {
    for (const char* name : {"turned", "carried", "acceleration_of"})
      probe.scope.aliases[name] = motion_scope(host - sets.begin()).qualify(name);
    if (element.name == "Force" && motion->has("about"))
      element.attributes.emplace("about", motion->at("about"));
  } else {
    read_for(element, "walls/still", probe.scope, std::nullopt, presets);
  }
  const size_t first_column = presets.found.columns.size();
  read_for(element, "probes/" + lower_case(element.name), probe.scope, element.find("on"), presets);
  for (Declaration& column : std::span(presets.found.columns).subspan(first_column)) {
    Text name = element.at("name");
    if (column.element.has("name")) name.value += "." + column.element.at("name").value;
    column.element.attributes["name"] = name;
  }
}

}  // namespace

std::vector<std::string> Scope::candidates(const std::string& name) const {
  if (const auto alias = aliases.find(name); alias != aliases.end()) return {alias->second};
  std::vector<std::string> names;
  for (const std::string& prefix : prefixes) names.push_back(prefix + name);
  return names;
}

Scope Scope::inner(const std::string& name) const {
  Scope scope = *this;
  scope.prefixes.insert(scope.prefixes.begin(), qualify(name) + ".");
  return scope;
}

Scope motion_scope(size_t set) { return Scope().inner("motion" + std::to_string(set + 1)); }

const Element* motion_of(const Element& set) {
  const Element* found = nullptr;
  for (const Element& child : set.children) {
    if (child.name != "Motion") continue;
    if (found != nullptr)
      throw CaseError(child.where, "a wall may have only one <Motion>. That can both translate and rotate.");
    found = &child;
  }
  return found;
}

namespace {

void check_counts(const CaseDescription& description) {
  const auto check = [](const std::vector<Declaration>& list, size_t most, const char* what) {
    if (list.size() > most)
      throw CaseError(list[most].element.where, fmt::format("a case may have {} {}.", most, what));
  };
  check(description.variables, limits::variables, "variables");
  check(description.tools, limits::tools, "tools");
  check(description.probes, limits::probes, "probes");
}

CaseDescription gather_case(const fs::path& path, const Overrides& overrides, Mistakes& mistakes) {
  Gatherer own(mistakes);
  own.read(path, {"sphlume"}, {});
  CaseDescription description = std::move(own.found);
  const Location top = description.settings.where;
  if (description.settings.name != "Case")
    throw CaseError(top, "this is a preset. Name it in a case's <Model> or <Include>.");
  for (const char* name : {"Model", "Domain", "Probes", "Time", "Output"}) {
    description.singles.try_emplace(name, Element{.name = name, .where = top});
  }

  check_counts(description);
  apply_overrides(overrides, description);
  description.flattened = flatten(description, own.rate_templates);

  const auto fluid = std::ranges::find(description.sets, "Fluid", &Element::name);
  const bool has_fluid = fluid != description.sets.end();
  const bool has_rate =
      std::ranges::any_of(description.variables, [](const auto& v) { return v.element.has("rate"); });
  const Element& model = description.singles.at("Model");
  Gatherer presets(mistakes);
  presets.rate_templates = own.rate_templates;
  presets.model = model;
  const fs::path preset = model.has("preset") ? locate_preset(model.at("preset"))
                                              : resource_path(has_fluid || has_rate ? "presets/delta_sph.xml"
                                                                                    : "presets/none.xml");
  presets.read(preset, model.where, Scope().inner("model"));
  mistakes.attempt([&] { tune_model(presets); });
  for (Declaration& need : presets.found.requirements)
    need.element.where = has_fluid ? fluid->where : model.where;
  prepend(description.variables, std::exchange(presets.found.variables, {}));
  if (has_rate && presets.rate_templates.empty()) {
    throw CaseError(model.where, "a field has a rate, but this preset has no <ForEachRate> to integrate it.");
  }
  expand_rates(presets, description.variables);
  for (size_t k = 0; k < description.sets.size(); ++k) expand_wall(presets, description.sets[k], k);

  prepend(description.columns, std::exchange(presets.found.columns, {}));
  presets.read(resource_path("presets/probes/totals.xml"), top, Scope().inner("totals"));
  description.totals = std::exchange(presets.found.columns, {});
  for (size_t k = 0; k < description.probes.size(); ++k)
    expand_probe(presets, description.probes[k], k, description.sets);

  description.variables.insert(description.variables.end(), presets.found.variables.begin(),
                               presets.found.variables.end());
  prepend(description.initials, presets.found.initials);
  prepend(description.requirements, presets.found.requirements);
  prepend(description.tools, presets.found.tools);
  prepend(description.plugins, presets.found.plugins);
  prepend(description.columns, presets.found.columns);
  return description;
}

}  // namespace

CaseDescription read_case(const fs::path& path, const Overrides& overrides) {
  Mistakes mistakes;
  CaseDescription description;
  if (!mistakes.attempt([&] { description = gather_case(path, overrides, mistakes); })) mistakes.raise();
  description.mistakes = mistakes;
  return description;
}

}  // namespace sphlume
