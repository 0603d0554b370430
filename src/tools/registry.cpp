#include "tools/registry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "case/schema.hpp"

namespace sphlume {

std::vector<ToolType> tool_types() {
  std::vector<ToolType> types = formula_types();
  types.insert(types.end(), {advance_type(), copy_type(), kernel_type(), neighbours_type(), reduction_type(),
                             sort_type(), unsort_type()});
  return types;
}

std::vector<Phase> phases_of(const Element& tool) {
  const std::string run = tool.choice("run", {"steps", "setup", "always", "probes"});
  if (run == "always") return {Phase::setup, Phase::steps};
  return {run == "steps" ? Phase::steps : run == "setup" ? Phase::setup : Phase::probes};
}

std::unique_ptr<Tool> make_tool(const Declaration& declaration, CalcServer& server) {
  const Element& element = declaration.element;
  const std::string& type_name = element.at("type").value;
  const std::vector<ToolType> types = tool_types();
  const auto type = std::ranges::find(types, type_name, &ToolType::name);
  if (type == types.end()) {
    std::vector<std::string> valid(types.size());
    std::ranges::transform(types, valid.begin(), &ToolType::name);
    throw CaseError(element.where,
                    fmt::format("unknown type of tool '{}'. {}", type_name, suggest(type_name, valid)));
  }
  std::vector<std::string> optional = type->optional;
  optional.insert(optional.end(), {"name", "type", "before", "after", "once", "every", "run"});
  check_attributes(element, type->required, optional);
  if (element.has_text() && !type->takes_text) {
    throw CaseError(element.where,
                    fmt::format("a tool of type '{}' takes no text between its tags.", type_name));
  }

  Trigger trigger{.once = element.flag("once")};
  if (element.has("every")) trigger.every = server.variables.count(element, "every", 1e15, declaration.scope);
  if (trigger.every == 0) throw CaseError(element.where, "'every' counts steps, and must be at least 1.");
  if (trigger.once && element.has("every"))
    throw CaseError(element.where, "give a tool 'once' or 'every', not both.");
  if (trigger != Trigger{} && phases_of(element) != std::vector{Phase::steps}) {
    throw CaseError(element.where, R"('once' and 'every' are for a tool with run="steps".)");
  }

  std::unique_ptr<Tool> tool = type->make(declaration, server);
  tool->name = declaration.scope.qualify(element.at("name").value);
  tool->type = type_name;
  tool->where = element.where;
  tool->trigger = trigger;
  return tool;
}

}  // namespace sphlume
