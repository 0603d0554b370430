#include "setup/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "launch/launch.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

using Form = FormulaTool::Form;

/// Before fusion, a launch has one tool.
FormulaTool* formula_of(const std::unique_ptr<Tool>& tool) {
  auto* launch = dynamic_cast<Launch*>(tool.get());
  return launch != nullptr ? &launch->first_tool() : nullptr;
}

/// The operation of each variable that starts afresh: rates, sums over pairs, and sums into scalars.
std::map<int, Op> sums_in(const Tools& tools, Variables& variables) {
  std::map<int, Op> sums;
  for (const auto& tool : tools) {
    const FormulaTool* formula = formula_of(tool);
    if (formula == nullptr || formula->form == Form::set) continue;
    for (const auto& [index, op] : formula->accumulates) {
      const Variable& target = variables[index];
      if (target.is_rate || target.name == "dt_limit" || (target.is_field() && formula->form != Form::pairs))
        continue;
      if (sums.try_emplace(index, op).first->second == op) continue;
      throw CaseError(
          tool->where,
          fmt::format("an earlier tool gathers '{}' in another way. It can be a sum, a minimum or a maximum, "
                      "but not two of them.",
                      target.name));
    }
  }
  for (const Variable& variable : variables) {
    if (variable.is_rate) sums[variable.index] = Op::add;
  }
  return sums;
}

/// Each is reset just before the first tool that writes it, on all sets on which any does. If those
/// tools all skip the same steps, it keeps its value on those steps, unless it is a rate.
void add_resets(Tools& tools, CalcServer& server) {
  for (const auto& [index, op] : sums_in(tools, server.variables)) {
    std::vector<size_t> writers;
    Reset reset{index, 0, op};
    for (size_t k = 0; k < tools.size(); ++k) {
      const Touched writes = tools[k]->access().writes;
      if (!writes.contains(index)) continue;
      writers.push_back(k);
      reset.sets |= writes.at(index);
    }
    if (writers.empty()) continue;
    const auto& first = tools[writers.front()];
    const bool in_step = !server.variables[index].is_rate && std::ranges::all_of(writers, [&](size_t k) {
      return tools[k]->trigger == first->trigger;
    });
    const Trigger trigger = in_step ? first->trigger : Trigger{};
    if (FormulaTool* formula = formula_of(first); formula != nullptr && first->trigger == trigger) {
      formula->add_reset(reset);
      continue;
    }
    FormulaTool bare;
    bare.name = "reset " + server.variables[index].name;
    bare.add_reset(reset);
    auto launch = std::make_unique<Launch>(bare);
    launch->name = bare.name;
    launch->trigger = trigger;
    tools.insert(tools.begin() + static_cast<std::ptrdiff_t>(writers.front()), std::move(launch));
  }
}

/// A term that is added after the scheme has used the rate would be wiped before it had any effect.
void check_rate_terms(const Tools& tools, Variables& variables) {
  Touched written;
  Touched used;
  for (const auto& tool : tools) {
    const Access access = tool->access();
    const FormulaTool* formula = formula_of(tool);
    for (const auto& [index, sets] : access.writes) {
      if (formula == nullptr || formula->scope.is_preset() || !variables[index].is_rate ||
          !formula->accumulates.contains(index))
        continue;
      if (!overlap({{index, sets}}, written) || !used.contains(index)) continue;
      throw CaseError(
          tool->where,
          fmt::format(
              R"(the tool '{}' adds to '{}' after the time scheme has used it. Give it after="rates".)",
              tool->name, variables[index].name));
    }
    merge(written, access.writes);
    if (formula != nullptr && formula->scope.is_preset()) merge(used, access.reads);
  }
}

std::unique_ptr<Tool> neighbours_tool(CalcServer& server) {
  return make_tool(
      {{.name = "Tool", .attributes = {{"name", {"neighbours", {}}}, {"type", {"neighbours", {}}}}}, {}},
      server);
}

/// Lists are current when a list of tools starts and ends, and before every sweep.
void keep_neighbours_current(Tools& tools, CalcServer& server) {
  const Touched moves{{server.variables["r"].index, every_set},
                      {server.variables["particle.remove"].index, every_set}};
  bool stale = false;
  for (auto tool = tools.begin(); tool != tools.end(); ++tool) {
    if (stale && !(*tool)->access().pairs.empty()) tool = tools.insert(tool, neighbours_tool(server));
    const Access access = (*tool)->access();
    if (access.sorts && (*tool)->trigger == Trigger{}) stale = false;
    if (overlap(access.writes, moves)) stale = true;
  }
  if (stale) tools.push_back(neighbours_tool(server));
}

/// Drops what the presets compute for no table, and refuses a tool that would let looking change the flow.
void prune_observers(Touched needed, CalcServer& server) {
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
    const FormulaTool* formula = formula_of(tool);
    if (formula != nullptr && formula->scope.is_preset() && !overlap(access.writes, needed)) {
      tool.reset();
      continue;
    }
    merge(needed, access.reads);
    const auto shared = overlap(access.writes, of_the_flow);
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
    const auto has = [&](Form form) {
      return std::ranges::find(launch->tools(), form, &FormulaTool::form) != launch->tools().end();
    };
    kind = has(Form::pairs) ? "sweep" : has(Form::each) ? "each" : "set";
    if (launch->tools().size() > 1) kind += ", fused";
  }
  const Trigger& when = tool.trigger;
  return fmt::format("  {:<14}{}{}\n", kind, tool.name,
                     when.once        ? " (once)"
                     : when.every > 1 ? fmt::format(" (every {} steps)", when.every)
                                      : "");
}

}  // namespace

void build_pipeline(const std::vector<Declaration>& ordered, const Touched& observed, CalcServer& server) {
  for (const Declaration& declaration : ordered) {
    if (declaration.element.name == "Anchor") continue;
    for (const Phase phase : phases_of(declaration.element))
      server.tools(phase).push_back(make_tool(declaration, server));
  }
  const Tools& step = server.tools(Phase::steps);
  if (std::ranges::count_if(step, [](const auto& tool) {
        return tool->type == "advance" && tool->trigger == Trigger{};
      }) != 1) {
    throw CaseError(step.empty() ? Location{"the model"} : step.back()->where,
                    R"(a step needs exactly one tool of type="advance", to move time on.)");
  }
  check_rate_terms(step, server.variables);
  prune_observers(observed, server);

  for (const Phase phase : phases) {
    Tools& tools = server.tools(phase);
    add_resets(tools, server);
    keep_neighbours_current(tools, server);
    if (!server.plain) fuse(tools, server);
  }
}

std::string describe_pipeline(CalcServer& server) {
  static constexpr std::array titles{"Before the first step:\n", "Each step:\n",
                                     "For each row of the tables:\n"};
  std::string text;
  for (const Phase phase : phases) {
    if (!server.tools(phase).empty()) text += titles[static_cast<size_t>(phase)];
    for (const auto& tool : server.tools(phase)) text += describe(*tool);
  }
  return text;
}

}  // namespace sphlume
