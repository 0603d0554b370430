// Finds the bed under wire gauges.
#pragma once

#include "scene/layout.hpp"

namespace sphlume {

/// Gives each of the `feet`, which has its place in the plan, its height. They are as written for a solid
/// that has since been moved to `start`.
void find_feet(std::vector<Numbers*> feet, const Pose& start, const Layout& layout, CalcServer& server);

}  // namespace sphlume
