#include "setup/pipeline.hpp"

#include "plan/passes.hpp"
#include "setup/tool_lists.hpp"

namespace sphlume {
namespace {

/// Gives the server a tool for each step.
void instantiate(Pipeline& pipeline, const Tools& made, const Registry& registry, CalcServer& server) {
  for (const Phase phase : phases) {
    for (const Step& step : pipeline.plan.steps(phase)) {
      const auto launch = step.formulas.empty() ? nullptr : std::make_shared<Launch>(step.formulas);
      const Element added{.name = "Tool",
                          .attributes = {{"name", {step.name, {}}}, {"type", {step.type, {}}}}};
      const std::shared_ptr<Tool> tool = launch      ? launch
                                         : step.tool ? made[*step.tool]
                                                     : registry.make({added, {}}, server);
      tool->name = step.name;
      tool->type = step.type;
      tool->where = step.where;
      tool->trigger = step.trigger;
      tool->depth = step.depth;
      tool->serves = step.serves;
      server.tools(phase).push_back(tool);
      pipeline.launches[static_cast<size_t>(phase)].push_back(launch.get());
    }
  }
}

}  // namespace

Pipeline build_pipeline(const std::vector<Declaration>& ordered, const Registry& registry,
                        const Touched& observed, CalcServer& server) {
  ToolLists lists(registry, server);
  Plan& plan = lists.plan;
  lists.add(ordered);
  if (server.level() > 0) lists.leave_to_coarser();
  if (server.host == nullptr) require_one_advance(plan);
  check_rate_terms(plan);
  prune_observers(observed, plan);
  if (!server.variables.is_validating) {
    lists.watch_fields();
    add_resets(plan);
    add_neighbour_updates(plan);
    if (!server.plain) fuse_launches(plan);
  }
  Pipeline pipeline{std::move(plan), {}};
  instantiate(pipeline, lists.made, registry, server);
  return pipeline;
}

}  // namespace sphlume
