// Renews the neighbours after particles have moved, as late as can be.
#include "plan/passes.hpp"

namespace sphlume {

void add_neighbour_updates(Plan& plan) {
  const Touched moves{{plan.index_of("r"), every_set}, {plan.index_of("particle.remove"), every_set}};
  for (Steps& steps : plan.lists) {
    Steps kept;
    bool is_stale = false;
    for (size_t k = 0; k < steps.size(); ++k) {
      const Step& step = steps[k];
      kept.push_back(step);
      if (step.access.sorts && step.trigger == Trigger{}) is_stale = false;
      if (overlap(step.access.writes, moves) || step.access.births) is_stale = true;
      const bool can_wait = k + 1 < steps.size() && steps[k + 1].depth == step.depth &&
                            steps[k + 1].access.pairs.empty() && end_of_body(steps, k + 1) == k + 2;
      if (!is_stale || can_wait) continue;
      kept.push_back(
          {.name = "neighbours", .type = "neighbours", .depth = step.depth, .access = {.sorts = true}});
      is_stale = false;
    }
    steps = std::move(kept);
  }
}

}  // namespace sphlume
