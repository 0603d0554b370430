#include "tools/registry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "case/schema.hpp"
#include "core/files.hpp"
#include "plugins/library.hpp"

namespace sphlume {

namespace {

void check_element(const Element& element, const ToolType& type) {
  std::vector<std::string> required;
  std::vector<std::string> optional;
  for (const auto* attributes : {&type.attributes, &common_attributes()}) {
    for (const Attribute& attribute : *attributes)
      (attribute.required ? required : optional).push_back(attribute.name);
  }
  check_attributes(element, required, optional);
  if (element.has_text() && type.text.empty()) {
    throw CaseError(element.where,
                    fmt::format("a tool of type '{}' takes no text between its tags.", type.name));
  }
  for (const Element& child : element.children) {
    if (child.name == type.child) continue;
    throw CaseError(child.where, fmt::format("a tool of type '{}' cannot hold <{}>.", type.name, child.name));
  }
}

Trigger trigger_of(const Declaration& declaration, Variables& variables) {
  const Element& element = declaration.element;
  Trigger trigger{.once = element.flag("once")};
  if (element.has("every")) trigger.every = variables.count(element, "every", 1e15, declaration.scope);
  if (trigger.every == 0) throw CaseError(element.where, "'every' counts steps, and must be at least 1.");
  if (trigger.once && element.has("every"))
    throw CaseError(element.where, "give a tool 'once' or 'every', not both.");
  if (trigger != Trigger{} && phases_of(element) != std::vector{Phase::steps}) {
    throw CaseError(element.where, R"('once' and 'every' are for a tool with run="steps".)");
  }
  return trigger;
}

}  // namespace

const std::vector<Attribute>& common_attributes() {
  static const std::vector<Attribute> all{
      {"name", "text", "A unique name", true},
      {"type", "text",
       "The type of tool: a [built-in one](tools.md), or one from a [plug-in](extending.md#plug-ins)", true},
      {"before", "name",
       "The tool or anchor that this tool runs before. See [the pipeline](formulas.md#the-pipeline)"},
      {"after", "name", "The tool or anchor that this tool runs after. Default: `end`"},
      {"once", "flag", "Whether the tool runs in the first time step only. Default: `false`"},
      {"every", "number",
       "The number of time steps between runs of the tool, starting with the first step. Default: 1"},
      {"nodes", "name", "The set on whose [nodes](components.md#nodes) the tool runs"},
      {"enabled", "number",
       "A formula of scalars that is evaluated at the start. If it is 0 or false, the tool is left out"},
      {"help", "text", "A one-line description, for the [reference](elements.md#the-models-interface)"},
      {"run", "text",
       "When the tool runs: `steps`, in the time steps; `setup`, once before the first step; `always`, in "
       "both; or `probes`, before each row of the output tables, where it may not change anything that the "
       "flow reads. Default: `steps`"}};
  return all;
}

Registry::Registry(bool trusted) : trusted_(trusted), types_(formula_types()) {
  std::ranges::copy(block_types(), std::back_inserter(types_));
  types_.insert(types_.end(),
                {solve_type(), assert_type(), warn_type(), report_type(), reduction_type(), scan_type(),
                 sort_type(), unsort_type(), copy_type(), pair_histogram_type(), average_type(),
                 surface_loads_type(), polyline_type(), kernel_type(), python_type(trusted), emit_type(),
                 motion_type(), neighbours_type(), advance_type()});
  std::ranges::copy(level_types(), std::back_inserter(types_));
  types_.push_back(nodes_type());
}

void Registry::load(const Element& plugin) {
  has_unknown_types_ = !trusted_;
  const std::filesystem::path library = existing_path(plugin.at("file"));
  if (!trusted_) return;
  for (const ToolType& type : load_plugin(library, plugin.where)) {
    if (std::ranges::find(types_, type.name, &ToolType::name) != types_.end()) {
      throw CaseError(
          plugin.where,
          fmt::format("this plug-in adds the type of tool '{}', which there is already.", type.name));
    }
    types_.push_back(type);
  }
}

ToolType Registry::type_of(const Element& tool) const {
  const std::string& name = tool.at("type").value;
  if (const auto type = std::ranges::find(types_, name, &ToolType::name); type != types_.end()) {
    check_element(tool, *type);
    return *type;
  }
  if (has_unknown_types_) return {.name = name, .make = make_untrusted};
  std::vector<std::string> valid(types_.size());
  std::ranges::transform(types_, valid.begin(), &ToolType::name);
  throw CaseError(tool.where, fmt::format("unknown type of tool '{}'. {}", name, suggest(name, valid)));
}

std::vector<Phase> phases_of(const Element& tool) {
  const std::string run = tool.choice("run", {"steps", "setup", "always", "probes"});
  if (run == "always") return {Phase::setup, Phase::steps};
  return {run == "steps" ? Phase::steps : run == "setup" ? Phase::setup : Phase::probes};
}

std::shared_ptr<Tool> Registry::make(const Declaration& declaration, CalcServer& server) const {
  const ToolType type = type_of(declaration.element);
  const Trigger trigger = trigger_of(declaration, server.variables);
  std::shared_ptr<Tool> tool = type.make(declaration, server);
  tool->name = declaration.scope.qualify(declaration.element.at("name").value);
  tool->type = type.name;
  tool->where = declaration.element.where;
  tool->trigger = trigger;
  return tool;
}

}  // namespace sphlume
