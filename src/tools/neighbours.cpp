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

ToolType neighbours_type() { return {.name = "neighbours", .make = construct<NeighboursTool>}; }

}  // namespace sphlume
