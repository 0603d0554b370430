// Makes the tools, plans their lists, and gives those to the server.
#pragma once

#include "launch/launch.hpp"
#include "tools/registry.hpp"

namespace sphlume {

struct Pipeline {
  Plan plan;
  /// For each phase, the launch that each step is, or null. The server owns them.
  std::array<std::vector<Launch*>, phases.size()> launches;
};

/// Fills the server's three lists. `observed` are the variables that the tables read.
Pipeline build_pipeline(const std::vector<Declaration>& ordered, const Registry& registry,
                        const Touched& observed, CalcServer& server);

}  // namespace sphlume
