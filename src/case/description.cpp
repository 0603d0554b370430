#include "case/description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <span>
#include <utility>

#include "case/as_run.hpp"
#include "case/schema.hpp"
#include "core/files.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

template <class T>
void prepend(std::vector<T>& to, const std::vector<T>& front) {
  to.insert(to.begin(), front.begin(), front.end());
}

/// A file beside the one that names it, or else a shipped preset.
fs::path locate(const Text& name) {
  fs::path beside = path_beside(name);
  if (fs::is_regular_file(beside)) return beside;
  for (const char* suffix : {"", ".xml"}) {
    fs::path shipped = resource_path("presets/" + name.value + suffix);
    if (fs::is_regular_file(shipped)) return shipped;
  }
  return beside;
}

/// Gathers the elements of a file and of those that it includes.
class Gatherer {
 public:
  CaseDescription found;
  std::vector<Declaration> rate_templates;

  void read(const fs::path& path, const Location& wanted_at, const Scope& scope) {
    const Element root = read_xml(path, wanted_at);
    const fs::path real = fs::canonical(path);
    if (std::ranges::find(open_, real) != open_.end()) {
      throw CaseError(wanted_at, fmt::format("'{}' includes itself by way of this line. Remove an Include.",
                                             path.string()));
    }
    if (!read_.emplace(real, scope.prefixes.front()).second) return;
    check_schema(root);
    if (open_.empty() && !scope.is_preset()) found.settings = {.name = root.name, .where = root.where};
    if (scope.is_preset() && root.name != "Preset")
      throw CaseError(root.where, "a preset starts with <Preset>.");
    found.settings.attributes.insert(root.attributes.begin(), root.attributes.end());
    open_.push_back(real);
    take(root, scope);
    open_.pop_back();
  }

  void take(const Element& parent, const Scope& scope) {
    std::set<std::string> singles;
    for (const Element& child : parent.children) {
      const std::string& name = child.name;
      if (name == "Include") {
        read(locate(child.at("file")), child.where, scope);
      } else if (name == "Variables" || name == "Tools") {
        for (const Element& item : child.children)
          (name == "Tools" ? found.tools : found.variables).push_back({item, scope});
      } else if (name == "Fluid" || name == "Wall" || name == "Particles") {
        found.sets.push_back(child);
      } else if (auto* list = list_for(name)) {
        list->push_back({child, scope});
      } else {
        if (!singles.insert(name).second)
          throw CaseError(child.where, fmt::format("a file may have only one <{}>.", name));
        take_single(child);
      }
    }
  }

 private:
  std::vector<Declaration>* list_for(const std::string& name) {
    if (name == "Initial") return &found.initials;
    if (name == "Require") return &found.requirements;
    if (name == "Column") return &found.columns;
    if (name == "Periodic") return &found.periodics;
    if (name == "Plugin") return &found.plugins;
    return name == "ForEachRate" ? &rate_templates : nullptr;
  }

  /// The including file's element wins over an included one's, wherever the Include stands. Probes add up.
  void take_single(const Element& element) {
    for (const Element& probe : element.children) found.probes.push_back({probe, {}});
    const auto [depth, is_new] = single_depths_.try_emplace(element.name, open_.size());
    if (!is_new && depth->second < open_.size()) return;
    depth->second = open_.size();
    found.singles[element.name] = element;
  }

  std::vector<fs::path> open_;
  std::set<std::pair<fs::path, std::string>> read_;
  std::map<std::string, size_t> single_depths_;
};

/// Gives the preset's variables the values of the element's attributes, to be read in the case's scope.
void tune_model(std::vector<Declaration>& variables, const Element& model) {
  std::vector<std::string> tunable{"preset"};
  for (Declaration& variable : variables) {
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

/// The name and sets of a probe are text, so they are put into the preset's attributes and not its formulas.
void expand_probe(Gatherer& presets, Declaration& probe, size_t index) {
  const Element& element = probe.element;
  std::string kind = element.name;
  kind.front() = static_cast<char>(std::tolower(kind.front()));
  probe.scope = Scope().inner("probe" + std::to_string(index + 1));
  const size_t first_tool = presets.found.tools.size();
  const size_t first_column = presets.found.columns.size();
  presets.read(resource_path("presets/probes/" + kind + ".xml"), element.where, probe.scope);
  for (Declaration& tool : std::span(presets.found.tools).subspan(first_tool)) {
    if (element.has("on")) tool.element.attributes["on"] = element.at("on");
  }
  for (Declaration& column : std::span(presets.found.columns).subspan(first_column)) {
    column.element.attributes["name"] = element.at("name");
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

CaseDescription read_case(const fs::path& path, const Overrides& overrides) {
  Gatherer own;
  own.read(path, {"sphlume"}, {});
  CaseDescription description = std::move(own.found);
  const Location top = description.settings.where;
  if (description.settings.name != "Case")
    throw CaseError(top, "this is a preset. Name it in a case's <Model> or <Include>.");
  for (const char* name : {"Model", "Domain", "Probes", "Time", "Output"}) {
    description.singles.try_emplace(name, Element{.name = name, .where = top});
  }

  apply_overrides(overrides, description);
  description.flattened = flatten(description, own.rate_templates);

  const auto fluid = std::ranges::find(description.sets, "Fluid", &Element::name);
  const bool has_fluid = fluid != description.sets.end();
  const bool has_rate =
      std::ranges::any_of(description.variables, [](const auto& v) { return v.element.has("rate"); });
  const Element& model = description.singles.at("Model");
  Gatherer presets;
  presets.rate_templates = own.rate_templates;
  const fs::path preset = model.has("preset") ? locate(model.at("preset"))
                                              : resource_path(has_fluid || has_rate ? "presets/delta_sph.xml"
                                                                                    : "presets/none.xml");
  presets.read(preset, model.where, Scope().inner("model"));
  tune_model(presets.found.variables, model);
  for (Declaration& need : presets.found.requirements)
    need.element.where = has_fluid ? fluid->where : model.where;
  prepend(description.variables, std::exchange(presets.found.variables, {}));
  if (has_rate && presets.rate_templates.empty()) {
    throw CaseError(model.where, "a field has a rate, but this preset has no <ForEachRate> to integrate it.");
  }
  expand_rates(presets, description.variables);

  prepend(description.columns, std::exchange(presets.found.columns, {}));
  presets.read(resource_path("presets/probes/totals.xml"), top, Scope().inner("totals"));
  description.totals = std::exchange(presets.found.columns, {});
  for (size_t k = 0; k < description.probes.size(); ++k) expand_probe(presets, description.probes[k], k);

  description.variables.insert(description.variables.end(), presets.found.variables.begin(),
                               presets.found.variables.end());
  prepend(description.initials, presets.found.initials);
  prepend(description.requirements, presets.found.requirements);
  prepend(description.tools, presets.found.tools);
  prepend(description.plugins, presets.found.plugins);
  prepend(description.columns, presets.found.columns);
  return description;
}

}  // namespace sphlume
