#pragma once

#include "scene/layout.hpp"

namespace sphlume {

/// Gives each component that asks for it the fact `depth_ahead`: the depth of the heaviest fluid just beside
/// its set, in the direction of its variable `heading`.
void find_depths_ahead(const CaseDescription& description, const Layout& layout, CalcServer& server);

}  // namespace sphlume
