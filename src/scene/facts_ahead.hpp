// What a set has before it, in the direction of a component's variable `heading`.
#pragma once

#include "scene/layout.hpp"

namespace sphlume {

/// Gives the components of this set that ask for `front` that fact, and with it `flank_from`, `flank_to` and
/// `distance_ahead`. The shapes are as they were written.
void find_fronts(const CaseDescription& description, size_t set, const Shapes& shapes, Variables& variables);

/// Gives each component that asks for it the fact `depth_ahead`: the depth of the heaviest fluid just beside
/// its set.
void find_depths_ahead(const CaseDescription& description, const Layout& layout, CalcServer& server);

}  // namespace sphlume
