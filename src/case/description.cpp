#include "case/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "case/as_run.hpp"
#include "case/copies.hpp"
#include "case/expand.hpp"
#include "case/from_text.hpp"
#include "case/givens.hpp"
#include "case/moordyn.hpp"
#include "case/schema.hpp"
#include "case/solvers.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "formula/syntax.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

template <class T>
void prepend(std::vector<T>& to, std::vector<T> front) {
  std::ranges::move(to, std::back_inserter(front));
  to = std::move(front);
}

std::map<std::string, std::vector<std::string>> tunables_of(const Gatherer& presets) {
  std::map<std::string, std::vector<std::string>> tunables{{"preset", {}}};
  for (const Element& choice : presets.choices) tunables[choice.at("name").value] = shipped_parts(choice);
  for (const Declaration& variable : presets.found.variables) {
    if (variable.element.name == "Variable") tunables.try_emplace(variable.element.at("name").value);
  }
  return tunables;
}

/// Gives the preset's variables the values of the element's attributes, to be read in the case's scope.
void tune_model(Gatherer& presets) {
  const Element& model = presets.model;
  for (Declaration& variable : presets.found.variables) {
    const std::string name = variable.element.at("name").value;
    if (variable.element.name != "Variable" || !model.has(name)) continue;
    variable.element.attributes["value"] = model.at(name);
    variable.value_scope = Scope{.follows_level = true};
  }
  std::vector<std::string> names;
  for (const auto& [name, choices] : tunables_of(presets)) names.push_back(name);
  check_attributes(model, {}, names);
}

/// `variables` may be those of `presets`, which grow meanwhile.
void expand_rates(Gatherer& presets, const std::vector<Declaration>& variables) {
  std::vector<Declaration> fields;
  std::ranges::copy_if(variables, std::back_inserter(fields),
                       [](const auto& each) { return each.element.has("rate"); });
  if (!fields.empty() && presets.rate_templates.empty())
    throw CaseError(presets.model.where,
                    "a field has a rate, but this preset has no <ForEachRate> to integrate it.");
  for (const Declaration& field : fields) {
    const std::string name = field.scope.qualify(field.element.at("name").value);
    for (const Declaration& pattern : presets.rate_templates) {
      Scope scope = pattern.scope.inner("rate_of." + name);
      scope.aliases = {{"field", name}, {"rate", field.scope.qualify(field.element.at("rate").value)}};
      presets.take(pattern.element, scope);
    }
  }
}

}  // namespace

std::vector<std::string> Scope::candidates(const std::string& name) const {
  if (const auto alias = aliases.find(name); alias != aliases.end()) return {alias->second};
  std::vector<std::string> names;
  for (const std::string& prefix : prefixes) names.push_back(prefix + name);
  names.push_back(common_prefix + name);
  return names;
}

Scope Scope::inner(const std::string& name) const {
  Scope scope = *this;
  scope.prefixes.insert(scope.prefixes.begin(), qualify(name) + ".");
  return scope;
}

Scope Scope::of_model() {
  Scope scope = Scope().inner("model");
  scope.is_models = true;
  return scope;
}

Scope scope_of(const Element& element, size_t number, const Scope& parent) {
  std::string pattern = component_of(element).scope;
  if (pattern.empty()) return parent;
  const std::string name = element.get("name", "").value;
  const bool is_plain = is_identifier(name) && name[0] != '_';
  replace_all(pattern, "{element}", lower_case(element.name));
  replace_all(pattern, "{number}", std::to_string(number + 1));
  replace_all(pattern, "{name}", is_plain ? name : fmt::format("_{}", number));
  Scope scope = parent.inner(pattern);
  scope.is_coarsest_only |= component_of(element).is_coarsest_only;
  return scope;
}

size_t fluid_of(const Element& face, const std::vector<Element>& sets) {
  std::vector<std::string> fluids;
  std::optional<size_t> found;
  for (size_t k = 0; k < sets.size(); ++k) {
    if (fill_of(sets[k]) != Fill::volume) continue;
    const std::string& name = fluids.emplace_back(sets[k].at("name").value);
    if (!found && face.get("fluid", name).value == name) found = k;
  }
  if (fluids.empty()) {
    throw CaseError(
        face.where,
        fmt::format("this <{}> needs a fluid. One that only comes in later has no shape.", face.name));
  }
  if (!found) {
    const Text& name = face.at("fluid");
    throw CaseError(name.where,
                    fmt::format("there is no fluid '{}'. {}", name.value, suggest(name.value, fluids)));
  }
  if (component_of(face).faces_direction && fluids.size() > 1 && !face.has("fluid"))
    throw CaseError(face.where,
                    fmt::format("say which 'fluid' comes in here: {}.", fmt::join(fluids, " or ")));
  return *found;
}

std::vector<Declaration> tools_on_nodes_of(const std::string& set, const CaseDescription& description) {
  std::vector<Declaration> tools;
  std::ranges::copy_if(description.tools, std::back_inserter(tools),
                       [&](const Declaration& tool) { return tool.element.get("nodes", "").value == set; });
  return tools;
}

const Element* motion_of(const Element& set) {
  const Element* found = nullptr;
  for (const Element& child : set.children) {
    if (component_of(child).place != Component::Place::course) continue;
    if (found != nullptr) {
      throw CaseError(child.where,
                      fmt::format("this gives '{}' a second motion, beside that at {}. Keep one of them: a "
                                  "motion can both translate and rotate.",
                                  set.get("name", set.name).value, to_string(found->where)));
    }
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

CaseDescription gather_case(const fs::path& path, const std::string* text, const Overrides& overrides,
                            Mistakes& mistakes) {
  Schema schema = Schema::shipped();
  Gatherer own(schema, mistakes);
  own.read(path, {"sphlume"}, {}, text);
  CaseDescription description = std::move(own.found);
  const Location top = description.settings.where;
  if (description.settings.name != "Case")
    throw CaseError(top, description.settings.name == "Preset"
                             ? "this is a preset. Name it in a case's <Model> or <Include>."
                             : "this is a component. Name it in a case's <Include>.");
  for (const char* name : {"Model", "Domain", "Probes", "Time", "Output"}) {
    description.singles.try_emplace(name, Element{.name = name, .where = top});
  }

  check_counts(description);
  for (auto* list : {&description.tools, &description.initials, &description.variables}) {
    for (Declaration& each : *list) each.scope.follows_level = each.element.name != "Variable";
  }
  apply_overrides(overrides, description);
  description.flattened = flatten(description, own.component_files, own.rate_templates);
  const int dims = own.dims == "2" ? 2 : 3;
  for (Element& set : description.sets) {
    read_moordyn_files(set, dims);
    apply_defaults(set, dims);
  }
  for (auto* list : {&description.zones, &description.probes}) {
    for (Declaration& each : *list) apply_defaults(each.element, dims);
  }
  make_copies(description.sets, dims);

  const auto fluid = std::ranges::find(description.sets, Fill::volume, fill_of);
  const bool has_fluid = fluid != description.sets.end();
  const bool has_rate =
      std::ranges::any_of(description.variables, [](const auto& v) { return v.element.has("rate"); });
  const Element& model = description.singles.at("Model");
  Gatherer presets(schema, mistakes);
  presets.rate_templates = own.rate_templates;
  presets.model = model;
  presets.dims = own.dims == "2" ? "2" : "3";
  const bool has_body = std::ranges::count(description.sets, Fill::rigid, fill_of) > 0;
  const fs::path preset =
      model.has("preset")
          ? locate_preset(model.at("preset"))
          : resource_path(has_fluid || has_body || has_rate ? "presets/delta_sph.xml" : "presets/none.xml");
  presets.read(preset, model.where, Scope::of_model());
  mistakes.attempt([&] { tune_model(presets); });
  for (Declaration& need : presets.found.requirements)
    need.element.where = has_fluid ? fluid->where : model.where;
  prepend(description.variables, std::exchange(presets.found.variables, {}));
  expand_rates(presets, description.variables);
  prepend(description.columns, std::exchange(presets.found.columns, {}));
  expand_elements(description, schema, presets);
  expand_rates(presets, presets.found.variables);

  std::ranges::move(presets.found.variables, std::back_inserter(description.variables));
  prepend(description.initials, std::move(presets.found.initials));
  prepend(description.requirements, std::move(presets.found.requirements));
  prepend(description.tools, std::move(presets.found.tools));
  prepend(description.plugins, std::move(presets.found.plugins));
  expand_solvers(description);
  description.xml_files.merge(presets.found.xml_files);
  return description;
}

CaseDescription describe_case(const fs::path& path, const std::string* text, const Overrides& overrides) {
  Mistakes mistakes;
  CaseDescription description;
  if (!mistakes.attempt([&] { description = gather_case(path, text, overrides, mistakes); }))
    mistakes.raise();
  description.mistakes = mistakes;
  return description;
}

}  // namespace

CaseDescription read_case(const fs::path& path, const Overrides& overrides) {
  return describe_case(path, nullptr, overrides);
}

CaseDescription read_case_text(const std::string& text, const fs::path& path, const Overrides& overrides) {
  return describe_case(path, &text, overrides);
}

Schema read_schema(const fs::path& path) {
  Schema schema = Schema::shipped();
  Mistakes mistakes;
  Gatherer(schema, mistakes).read(path, {"sphlume"}, {});
  return schema;
}

DefaultModel read_default_model() {
  Schema schema = Schema::shipped();
  Mistakes mistakes;
  Gatherer presets(schema, mistakes);
  presets.dims = "3";
  presets.read(resource_path("presets/delta_sph.xml"), {"sphlume"}, Scope::of_model());
  return {presets.found, tunables_of(presets)};
}

}  // namespace sphlume
