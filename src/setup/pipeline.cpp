#include "setup/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.hpp"
#include "launch/launch.hpp"
#include "setup/resets.hpp"

namespace sphlume {
namespace {

/// A term that is added after the scheme has used the rate would be wiped before it had any effect.
void check_rate_terms(const Tools& tools, Variables& variables) {
  Touched written;
  Touched used;
  // A scheme that reads a rate before the step's first term has kept it from the step before.
  std::set<int> carried_over;
  for (auto tool = tools.begin(); tool != tools.end(); ++tool) {
    const Access access = (*tool)->access();
    const FormulaTool* formula = formula_of(**tool);
    for (const auto& [index, sets] : access.writes) {
      if (formula == nullptr || is_shipped((*tool)->where) || !variables[index].is_rate ||
          !formula->accumulates.contains(index))
        continue;
      if (!overlap({{index, sets}}, written) || !used.contains(index)) continue;
      const auto reads_it = [rate = index](const auto& later) {
        return later->access().reads.contains(rate);
      };
      if (formula->scope.is_preset() &&
          (carried_over.contains(index) || std::any_of(tool + 1, tools.end(), reads_it)))
        continue;
      throw CaseError(
          (*tool)->where,
          fmt::format(
              R"(the tool '{}' adds to '{}' after the time scheme has used it. Give it after="rates".)",
              (*tool)->name, variables[index].name));
    }
    // A tool that only sums scalars is looking on.
    const auto is_field = [&](const auto& write) { return variables[write.first].is_field(); };
    if (formula != nullptr && formula->scope.is_preset() && std::ranges::any_of(access.writes, is_field)) {
      merge(used, access.reads);
      for (const auto& [index, sets] : access.reads) {
        if (!written.contains(index)) carried_over.insert(index);
      }
    }
    merge(written, access.writes);
  }
}

/// Formulas check each value that they store, and the host each that a hook gives it. What any other tool has
/// written is stored once more by a formula, to be checked in the same way.
void watch_fields(Tools& tools, const Registry& registry, CalcServer& server) {
  Tools watched;
  for (const auto& tool : tools) {
    watched.push_back(tool);
    const Access access = tool->access();
    if (formula_of(*tool) != nullptr || access.births || tool->type == "python" ||
        tool->type == "sphlume_callables")
      continue;
    std::string statements;
    for (const auto& [index, sets] : access.writes) {
      const Variable& field = server.variables[index];
      if (field.watch != Variable::Watch::none) statements += fmt::format("{0} = {0};", field.name);
    }
    if (statements.empty()) continue;
    const Element check{
        .name = "Tool",
        .attributes = {{"name", {"check " + tool->name, {}}}, {"type", {"each", {}}}, {"on", {"all", {}}}},
        .text = {statements, {}}};
    Tool& added = *watched.emplace_back(registry.make({check, {}}, server));
    added.trigger = tool->trigger;
    added.depth = tool->depth;
  }
  tools = std::move(watched);
}

/// Lists are current before every sweep, and when a list of tools or the body of a block starts and ends.
void keep_neighbours_current(Tools& tools, const Registry& registry, CalcServer& server) {
  const Touched moves{{server.variables["r"].index, every_set},
                      {server.variables["particle.remove"].index, every_set}};
  const Declaration renewal{
      {.name = "Tool", .attributes = {{"name", {"neighbours", {}}}, {"type", {"neighbours", {}}}}}, {}};
  Tools kept;
  bool stale = false;
  for (size_t k = 0; k < tools.size(); ++k) {
    const Tool& tool = *kept.emplace_back(tools[k]);
    const Access access = tool.access();
    if (access.sorts && tool.trigger == Trigger{}) stale = false;
    if (overlap(access.writes, moves) || access.births) stale = true;
    const Tool* next = k + 1 < tools.size() ? tools[k + 1].get() : nullptr;
    const bool can_wait = next != nullptr && next->depth == tool.depth && next->access().pairs.empty() &&
                          end_of_body(tools, k + 1) == k + 2;
    if (!stale || can_wait) continue;
    kept.emplace_back(registry.make(renewal, server))->depth = tool.depth;
    stale = false;
  }
  tools = std::move(kept);
}

/// To a table's tools, a cell is its whole column.
Touched with_columns(Touched touched, Variables& variables) {
  for (const auto& [index, sets] : Touched(touched)) {
    if (const auto column = variables[index].column) touched[*column] = every_set;
  }
  return touched;
}

/// Drops what the presets compute for no table, and refuses a tool that would let looking change the flow.
void prune_observers(Touched needed, CalcServer& server) {
  needed = with_columns(needed, server.variables);
  Touched of_the_flow;
  for (const Phase phase : {Phase::setup, Phase::steps}) {
    for (const auto& tool : server.tools(phase)) {
      merge(of_the_flow, tool->access().reads);
      merge(of_the_flow, tool->access().writes);
    }
  }
  for (const char* name : {"r", "particle.remove"}) of_the_flow[server.variables[name].index] = every_set;
  Tools& tools = server.tools(Phase::probes);
  for (size_t k = tools.size(); k-- > 0;) {
    auto& tool = tools[k];
    const Access access = tool->access();
    const FormulaTool* formula = formula_of(*tool);
    if (formula != nullptr && formula->scope.is_preset() && !overlap(access.writes, needed)) {
      tool.reset();
      continue;
    }
    merge(needed, with_columns(access.reads, server.variables));
    const auto shared = overlap(with_columns(access.writes, server.variables), of_the_flow);
    if (!shared && !access.sorts && tool->type != "advance") continue;
    throw CaseError(
        tool->where,
        fmt::format(
            R"(a tool with run="probes" must not change the flow, but '{}' changes {}.)", tool->name,
            shared ? "'" + server.variables[*shared].name + "', which other tools use" : "its course"));
  }
  std::erase(tools, nullptr);
}

void fuse(Tools& tools, CalcServer& server) {
  Tools fused;
  for (auto& tool : tools) {
    auto* last = fused.empty() ? nullptr : dynamic_cast<Launch*>(fused.back().get());
    const auto* next = dynamic_cast<Launch*>(tool.get());
    if (last == nullptr || next == nullptr || !last->absorb(*next, server)) fused.push_back(std::move(tool));
  }
  tools = std::move(fused);
}

std::string describe(const Tool& tool) {
  std::string kind = tool.type;
  if (const auto* launch = dynamic_cast<const Launch*>(&tool)) {
    const auto has = [&](FormulaTool::Form form) {
      return std::ranges::find(launch->tools(), form, &FormulaTool::form) != launch->tools().end();
    };
    kind = has(FormulaTool::Form::pairs) ? "sweep" : has(FormulaTool::Form::each) ? "each" : "set";
    if (launch->tools().front().table) kind = "rows";
    if (launch->tools().size() > 1) kind += ", fused";
  }
  const Trigger& when = tool.trigger;
  return fmt::format("  {:<16}{}{}{}\n", kind, std::string(2 * static_cast<size_t>(tool.depth), ' '),
                     tool.name,
                     when.once        ? " (once)"
                     : when.every > 1 ? fmt::format(" (every {} steps)", when.every)
                                      : "");
}

struct Depth {
  int blocks;
  int stages;  ///< which only a step has
};

void add_to_lists(const Declaration& declaration, const std::vector<Phase>& when, Depth depth,
                  const Registry& registry, CalcServer& server) {
  std::shared_ptr<Tool> tool;
  for (const Phase phase : when) {
    // Formulas are fused with others, so each phase needs its own. Any other tool keeps one state for all,
    // unless it is at another depth in each.
    if (!tool || formula_of(*tool) != nullptr || depth.stages > 0) tool = registry.make(declaration, server);
    tool->is_of_row = declaration.scope.is_row && depth.blocks > 0;
    tool->depth = depth.blocks + (phase == Phase::steps ? depth.stages : 0);
    server.tools(phase).push_back(tool);
  }
}

void add_tool(const Declaration& declaration, const std::vector<Phase>& when, Depth depth,
              const Registry& registry, CalcServer& server);

/// A table's `assert` or `warn`. The device tests all rows, and only after its alarm does the host look at
/// each.
void add_row_checks(const Declaration& check, const Table& table, const std::vector<Phase>& when, Depth depth,
                    const Registry& registry, CalcServer& server) {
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
  add_tool({test, check.scope}, when, depth, registry, server);
  Element block = tool("if");
  block.attributes["condition"] = {"alarm > 0", element.where};
  block.children = {element};
  add_to_lists({block, check.scope}, when, depth, registry, server);
  for (const Table::Row& row : table.rows) {
    Declaration own{element, row.scope};
    own.element.where = row.where;
    add_to_lists(own, when, {depth.blocks + 1, depth.stages}, registry, server);
  }
}

/// Adds a tool, and then those inside it, to the lists of these phases.
void add_tool(const Declaration& declaration, const std::vector<Phase>& when, Depth depth,
              const Registry& registry, CalcServer& server) {
  if (server.variables.number(declaration.element.get("enabled", "1"), declaration.scope) == 0) return;
  const std::string type = declaration.element.get("type", "").value;
  if (const auto table = declaration.scope.table; table && (type == "assert" || type == "warn"))
    return add_row_checks(declaration, server.variables.tables[*table], when, depth, registry, server);
  add_to_lists(declaration, when, depth, registry, server);
  Mistakes mistakes;
  for (const Element& child : declaration.element.children) {
    if (child.name != "Tool") continue;
    for (const char* attribute : {"before", "after", "run"}) {
      if (child.has(attribute))
        mistakes.add(
            {child.where,
             fmt::format("a tool inside another runs where it stands, and takes no '{}'.", attribute)});
    }
    mistakes.attempt([&] {
      add_tool({child, declaration.scope}, when, {depth.blocks + 1, depth.stages}, registry, server);
    });
  }
  mistakes.raise();
}

void add_tools(const std::vector<Declaration>& ordered, const Registry& registry, CalcServer& server) {
  std::vector<Text> open_stages;
  Mistakes mistakes;
  for (const auto& declaration : ordered) {
    const Element& element = declaration.element;
    if (element.name == "Anchor") {
      if (!open_stages.empty() && open_stages.back().value == element.at("name").value)
        open_stages.pop_back();
      continue;
    }
    mistakes.attempt([&] {
      add_tool(declaration, phases_of(element), {0, static_cast<int>(open_stages.size())}, registry, server);
      if (element.at("type").value == "stages")
        open_stages.push_back({declaration.scope.qualify(element.at("until").value), element.where});
    });
  }
  mistakes.raise();
  if (!open_stages.empty())
    throw CaseError(open_stages.back().where,
                    fmt::format("no anchor '{}' follows these stages.", open_stages.back().value));
}

}  // namespace

void build_pipeline(const std::vector<Declaration>& ordered, const Registry& registry,
                    const Touched& observed, CalcServer& server) {
  add_tools(ordered, registry, server);
  const Tools& step = server.tools(Phase::steps);
  Tools advances;
  std::ranges::copy_if(step, std::back_inserter(advances),
                       [](const auto& tool) { return tool->type == "advance"; });
  if (advances.size() != 1 || advances.front()->trigger != Trigger{} || advances.front()->depth > 0) {
    throw CaseError(
        step.empty() ? Location{"the model"} : (advances.empty() ? step : advances).back()->where,
        R"(a step needs exactly one tool of type="advance", which always runs, to move time on.)");
  }
  check_rate_terms(step, server.variables);
  prune_observers(observed, server);
  if (server.variables.is_proofreading) return;

  for (const Phase phase : phases) {
    Tools& tools = server.tools(phase);
    watch_fields(tools, registry, server);
    add_resets(tools, server.variables);
    keep_neighbours_current(tools, registry, server);
    if (!server.plain) fuse(tools, server);
  }
}

std::string describe_pipeline(CalcServer& server) {
  static constexpr std::array titles{"Before the first step:\n", "Each step:\n",
                                     "For each row of the tables:\n"};
  std::string text;
  for (const Phase phase : phases) {
    if (!server.tools(phase).empty()) text += titles[static_cast<size_t>(phase)];
    for (const auto& tool : server.tools(phase)) {
      if (!tool->is_of_row) text += describe(*tool);
    }
  }
  return text;
}

}  // namespace sphlume
