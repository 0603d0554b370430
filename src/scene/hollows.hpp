// Keeps the water that a hull stands in out of that hull.
#pragma once

#include "scene/layout.hpp"

namespace sphlume {

/// A body's hollow is what the water round the body could not run into. It is taken out of each shape of
/// fluid that has some of that water, and noted in the layout. A shape with no water outside the body still
/// fills it. A wall's hollow stays full, with a warning.
void keep_hulls_dry(const CaseDescription& description, double spacing, Layout& layout, CalcServer& server);

/// The height of the densest fluid beside or under a body, if there is any. It is sought only a little way
/// over the body's top.
std::optional<double> level_round(size_t set, const Layout& layout, double spacing);

/// What the hydrostatic pressure in this shape of fluid counts through: the solids and, unless it is in one,
/// the hollows.
ShapeUnion solids_for_depth(const Shape& fluid, const Layout& layout);

/// Warns of each body that starts dry, and would be nearer to balance if it were flooded. It needs the facts.
void warn_of_doubtful_hollows(const CaseDescription& description, const Layout& layout, CalcServer& server);

}  // namespace sphlume
