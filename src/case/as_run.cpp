#include "case/as_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.hpp"
#include "formula/syntax.hpp"

namespace sphlume {
namespace {

void assign(const std::string& assignment, CaseDescription& description) {
  const Location where{"--set " + assignment};
  const size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw CaseError(where, "write it as NAME=VALUE.");
  const std::string name = assignment.substr(0, equals);
  const Text value{assignment.substr(equals + 1), where};

  const std::string model = "model.";
  if (name == "h" || name.starts_with(model)) {
    description.singles.at("Model").attributes[name == "h" ? name : name.substr(model.size())] = value;
    return;
  }
  if (name == "spacing" || name == "g") {
    description.settings.attributes[name == "g" ? "gravity" : name] = value;
    return;
  }
  std::vector<std::string> valid{"spacing", "g", "h"};
  for (Declaration& variable : description.variables) {
    if (variable.element.name != "Variable") continue;
    valid.push_back(variable.element.at("name").value);
    if (valid.back() != name) continue;
    variable.element.attributes["value"] = value;
    return;
  }
  throw CaseError(where, fmt::format("the case has no scalar variable '{}'. {}", name, suggest(name, valid)));
}

bool names_input(const Element& element, const std::string& attribute) {
  const Text& value = element.at(attribute);
  // The `file` of any other tool is one that it writes.
  const bool reads_file = element.name != "Tool" || element.get("type", "").value == "motion";
  return (attribute == "path" || attribute == "preset" || (attribute == "file" && reads_file) ||
          (element.name == "Model" && value.value.ends_with(".xml"))) &&
         std::filesystem::is_regular_file(path_beside(value));
}

/// Files are named relative to the file that names them, which the flat case no longer is.
void make_paths_absolute(Element& element) {
  for (auto& [name, value] : element.attributes) {
    if (names_input(element, name)) value.value = std::filesystem::absolute(path_beside(value)).string();
  }
  for (Element& child : element.children) make_paths_absolute(child);
}

void add_inputs(const Element& element, std::set<std::filesystem::path>& files) {
  for (const auto& [name, value] : element.attributes) {
    if (names_input(element, name)) files.insert(path_beside(value));
  }
  for (const Element& child : element.children) add_inputs(child, files);
}

/// Directly, or through the values of variables.
bool depends_on(const Expr& formula, const std::set<std::string>& names, std::vector<Declaration> variables) {
  if (names.contains(formula.text)) return true;
  const auto named = std::ranges::find(
      variables, formula.text, [](const Declaration& each) { return each.element.get("name", "").value; });
  if (named != variables.end() && named->element.has("value")) {
    const Expr value = parse_formula(named->element.at("value"));
    variables.erase(named);
    if (depends_on(value, names, variables)) return true;
  }
  return std::ranges::any_of(formula.operands,
                             [&](const Expr& operand) { return depends_on(operand, names, variables); });
}

}  // namespace

std::set<std::filesystem::path> input_files(const CaseDescription& description) {
  std::set<std::filesystem::path> files = description.xml_files;
  for (const Element& set : description.sets) add_inputs(set, files);
  for (const auto* list : {&description.variables, &description.tools, &description.plugins,
                           &description.zones, &description.probes}) {
    for (const Declaration& each : *list) add_inputs(each.element, files);
  }
  return files;
}

void apply_overrides(const Overrides& overrides, CaseDescription& description) {
  const std::optional<Text> written = description.settings.find("spacing");
  std::set<std::string> assigned;
  for (const std::string& assignment : overrides.assignments) {
    assign(assignment, description);
    assigned.insert(assignment.substr(0, assignment.find_first_of(" =")));
  }
  for (Declaration& zone : description.zones) {
    const bool is_region = component_of(zone.element).place == Component::Place::region;
    if (!is_region || !written || !assigned.contains("spacing") || !zone.element.has("spacing")) continue;
    // It keeps its number of levels.
    Text& spacing = zone.element.attributes.at("spacing");
    if (!depends_on(parse_formula(spacing), assigned, description.variables))
      spacing.value = fmt::format("({}) * spacing / ({})", spacing.value, written->value);
  }
  auto& time = description.singles.at("Time").attributes;
  if (overrides.end || overrides.steps) {
    // The set-up stays that of the whole run, of which this one is then the beginning.
    if (time.contains("end")) time.emplace("horizon", time.at("end"));
    time.erase("end");
    time.erase("steps");
  }
  if (overrides.end) time["end"] = {*overrides.end, {"--end " + *overrides.end}};
  if (overrides.steps) time["steps"] = {*overrides.steps, {"--steps " + *overrides.steps}};
}

Element flatten(const CaseDescription& description, const std::vector<Declaration>& component_files,
                const std::vector<Declaration>& rate_templates) {
  Element flat = description.settings;
  const auto append = [](Element& parent, const std::vector<Declaration>& declarations) {
    for (const Declaration& declaration : declarations) parent.children.push_back(declaration.element);
  };
  const auto keep_if_used = [&](const Element& element) {
    if (!element.attributes.empty() || !element.children.empty()) flat.children.push_back(element);
  };
  const auto wrap = [&](Element parent, const std::vector<Declaration>& declarations) {
    parent.children.clear();
    append(parent, declarations);
    keep_if_used(parent);
  };
  append(flat, component_files);
  wrap({.name = "Variables"}, description.variables);
  for (const Element& set : description.sets) keep_if_used(set);
  for (const auto* list :
       {&description.periodics, &description.zones, &description.plugins, &description.initials,
        &description.requirements, &description.columns, &rate_templates}) {
    append(flat, *list);
  }
  wrap({.name = "Tools"}, description.tools);
  wrap(description.singles.at("Probes"), description.probes);
  for (const char* name : {"Model", "Domain", "Time", "Output"}) keep_if_used(description.singles.at(name));
  make_paths_absolute(flat);
  return flat;
}

}  // namespace sphlume
