// Finds the bed under wire gauges.
#pragma once

#include "scene/layout.hpp"

namespace sphlume {

/// The attribute `at` of a wire or the like, which leaves out the last axis.
Point place_in_plan(const Element& element, Variables& variables);

/// Gives each of the `feet`, which has its place in the plan, its height. They are as written for a solid
/// that has since been moved to `start`.
void find_feet(std::vector<Numbers*> feet, const Pose& start, const Layout& layout, CalcServer& server);

}  // namespace sphlume
