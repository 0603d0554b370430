#include "setup/tool_lists.hpp"

#include <fmt/format.h>

namespace sphlume {

namespace {

/// A hook is called on the finer levels only if it writes what those do not inherit. The one that a
/// `Simulation` has in the set-up stands for all use between steps.
bool is_idle_hook(const Declaration& declaration, CalcServer& server) {
  const std::string type = declaration.element.get("type", "").value;
  if (type != "python" && (type != "sphlume_callables" || declaration.element.has("run"))) return false;
  const auto is_own = [&](const auto& written) { return !server.variables[written.first].is_inherited(); };
  return std::ranges::none_of(server.coarser->all_tools(), [&](const Tool* tool) {
    return tool->name == declaration.scope.qualify(declaration.element.at("name").value) &&
           std::ranges::any_of(tool->access().writes, is_own);
  });
}

}  // namespace

ToolLists::ToolLists(const Registry& registry, CalcServer& server) : registry_(registry), server_(server) {
  for (const Variable& variable : server.variables) {
    plan.symbols.push_back({.name = variable.name,
                            .is_field = variable.is_field(),
                            .components = variable.type.components(),
                            .bytes = variable.type.bytes(),
                            .is_rate = variable.is_rate,
                            .is_models = variable.is_models,
                            .is_built_in = variable.where.file.empty(),
                            .table = variable.table,
                            .column = variable.column});
  }
  for (int family = 0; family < family_count; ++family)
    plan.families[family] = server.particles.sets.mask_of(families[family]);
}

Step ToolLists::make_step(const Declaration& declaration) {
  const std::shared_ptr<Tool> tool = registry_.make(declaration, server_);
  Step step{.name = tool->name,
            .type = tool->type,
            .where = tool->where,
            .trigger = tool->trigger,
            .repeats = tool->repeats,
            .access = tool->access(),
            .formulas = {tool->formulas().begin(), tool->formulas().end()},
            .is_sampler = dynamic_cast<const Sampler*>(tool.get()) != nullptr};
  if (!step.formulas.empty()) return step;
  step.tool = made.size();
  made.push_back(tool);
  return step;
}

void ToolLists::add_to_lists(const Declaration& declaration, const std::vector<Phase>& when,
                             const Depth& depth) {
  std::optional<Step> step;
  for (const Phase phase : when) {
    // A tool keeps one state for all phases, unless it is at another depth in each.
    if (!step || !depth.stages.empty()) step = make_step(declaration);
    const int stages = static_cast<int>(std::ranges::count(depth.stages, phase, &OpenStages::phase));
    if (step->is_sampler && (phase != Phase::probes || depth.blocks + stages > 0)) {
      throw CaseError(step->where,
                      R"(this tool keeps its own times. Give it run="probes", and put it in no other tool.)");
    }
    step->is_of_row = declaration.scope.is_row && depth.blocks > 0;
    step->depth = depth.blocks + stages;
    plan.steps(phase).push_back(*step);
  }
}

/// A table's `assert` or `warn`. The device tests all rows, and only after its alarm does the host look at
/// each.
void ToolLists::add_row_checks(const Declaration& check, const Table& table, const std::vector<Phase>& when,
                               const Depth& depth) {
  const Element& element = check.element;
  const Text& condition = element.at("condition");
  const auto tool = [&](const char* type) {
    Element made{.name = "Tool",
                 .where = element.where,
                 .attributes = {{"name", element.at("name")}, {"type", {type, element.where}}}};
    for (const char* name : {"every", "once"}) {
      if (element.has(name)) made.attributes[name] = element.at(name);
    }
    return made;
  };
  Element test = tool("set");
  test.text = {fmt::format("alarm max= ({}) ? {};", condition.value,
                           element.at("type").value == "warn" ? "1 : 0" : "0 : 1"),
               condition.where};
  add_tool({test, check.scope}, when, depth);
  Element block = tool("if");
  block.attributes["condition"] = {"alarm > 0", element.where};
  block.children = {element};
  add_to_lists({block, check.scope}, when, depth);
  for (const Table::Row& row : table.rows) {
    Declaration own{element, row.scope};
    own.element.where = row.where;
    add_to_lists(own, when, {depth.blocks + 1, depth.stages});
  }
}

/// Adds a tool, and then those inside it, to the lists of these phases.
void ToolLists::add_tool(const Declaration& declaration, const std::vector<Phase>& when, const Depth& depth) {
  if (server_.variables.number(declaration.element.get("enabled", "1"), declaration.scope) == 0) return;
  if (server_.level() > 0 && declaration.scope.is_coarsest_only) return;
  const std::string type = declaration.element.get("type", "").value;
  if (server_.level() > 0 &&
      (registry_.type_of(declaration.element).is_coarsest_only || is_idle_hook(declaration, server_)))
    return;
  if (const auto table = declaration.scope.table; table && (type == "assert" || type == "warn"))
    return add_row_checks(declaration, server_.variables.tables[*table], when, depth);
  add_to_lists(declaration, when, depth);
  Mistakes mistakes;
  for (const Element& child : declaration.element.children) {
    if (child.name != "Tool") continue;
    for (const char* attribute : {"before", "after", "run"}) {
      if (child.has(attribute))
        mistakes.add(
            {child.where,
             fmt::format("a tool inside another runs where it stands, and takes no '{}'.", attribute)});
    }
    mistakes.attempt([&] { add_tool({child, declaration.scope}, when, {depth.blocks + 1, depth.stages}); });
  }
  mistakes.raise();
}

void ToolLists::add(const std::vector<Declaration>& ordered) {
  std::vector<OpenStages> open;
  Mistakes mistakes;
  for (const auto& declaration : ordered) {
    const Element& element = declaration.element;
    if (element.name == "Anchor") {
      if (!open.empty() && open.back().until.value == element.at("name").value) open.pop_back();
      continue;
    }
    mistakes.attempt([&] {
      add_tool(declaration, phases_of(element), {0, open});
      const std::string type = element.get("type", "").value;
      if ((type != "stages" && type != "repeat") || !element.has("until")) return;
      if (phases_of(element).size() > 1)
        throw CaseError(element.where, R"(stages are for one phase, and cannot have run="always".)");
      const Text until{declaration.scope.qualify(element.at("until").value), element.where};
      open.push_back({phases_of(element).front(), until});
    });
  }
  mistakes.raise();
  if (!open.empty())
    throw CaseError(open.back().until.where,
                    fmt::format("no anchor '{}' follows these stages.", open.back().until.value));
}

void ToolLists::leave_to_coarser() {
  Variables& variables = server_.variables;
  for (const Steps& steps : plan.lists) {
    for (size_t loop = 0; loop < steps.size(); ++loop) {
      for (size_t k = loop; steps[loop].type == "while" && k < end_of_body(steps, loop); ++k) {
        for (const auto& [index, sets] : steps[k].access.writes) {
          if (variables[index].is_inherited()) variables[index].from_coarser.reset();
        }
      }
    }
  }
  const auto is_inherited = [&](const auto& written) { return variables[written.first].is_inherited(); };
  for (Steps& steps : plan.lists) {
    std::erase_if(steps, [&](const Step& step) {
      return !step.access.writes.empty() && std::ranges::all_of(step.access.writes, is_inherited);
    });
  }
}

void ToolLists::watch_fields() {
  for (Steps& steps : plan.lists) {
    Steps watched;
    for (const Step& step : steps) {
      watched.push_back(step);
      if (!step.formulas.empty() || step.access.births || step.type == "finer" || step.type == "python" ||
          step.type == "sphlume_callables")
        continue;
      std::string statements;
      for (const auto& [index, sets] : step.access.writes) {
        const Variable& field = server_.variables[index];
        if (field.watch != Variable::Watch::none) statements += fmt::format("{0} = {0};", field.name);
      }
      if (statements.empty()) continue;
      const Element check{
          .name = "Tool",
          .attributes = {{"name", {"check " + step.name, {}}}, {"type", {"each", {}}}, {"on", {"all", {}}}},
          .text = {statements, {}}};
      Step& added = watched.emplace_back(make_step({check, {}}));
      added.trigger = step.trigger;
      added.depth = step.depth;
      added.serves = step.serves;
    }
    steps = std::move(watched);
  }
}

}  // namespace sphlume
