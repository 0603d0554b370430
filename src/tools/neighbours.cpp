// `neighbours`: bins and reorders the particles and renews their lists, when they have moved far enough.
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class NeighboursTool : public Tool {
 public:
  NeighboursTool(const Declaration& /*declaration*/, CalcServer& /*server*/) {}

  [[nodiscard]] Access access() const override { return {.sorts = true}; }
  void run(CalcServer& server) override { server.particles.update_neighbours(server.scalars); }
};

}  // namespace

ToolType neighbours_type() {
  return {.name = "neighbours",
          .summary =
              "Sorts the particles into cells and rebuilds their neighbour lists, if they have moved far "
              "enough. It is inserted automatically after any tool that moves particles. `<Case binning>` "
              "chooses the sorting algorithm.",
          .make = construct<NeighboursTool>};
}

}  // namespace sphlume
