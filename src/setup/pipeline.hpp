// Makes the tools, and adds what they need between them.
#pragma once

#include "tools/registry.hpp"

namespace sphlume {

/// Fills the server's three lists: with sums started afresh, with neighbours renewed after any move, and
/// with formulas fused. `observed` are the variables that the tables read.
void build_pipeline(const std::vector<Declaration>& ordered, const Registry& registry,
                    const Touched& observed, CalcServer& server);

/// The lists as text, a launch to a line.
std::string describe_pipeline(CalcServer& server);

}  // namespace sphlume
