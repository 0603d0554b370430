#pragma once

// A shape from triangles. Which way they face does not matter.
#include "geometry/forms.hpp"

namespace sphlume {

using Triangle = std::array<Point, 3>;
using Triangles = std::vector<Triangle>;

/// The middles of the edges that an odd number of triangles have. A closed mesh has none.
std::vector<Point> open_edges(const Triangles& triangles);

/// The space that a closed mesh encloses.
Form enclosed_by(Triangles triangles, double spacing);
/// The surface alone, which holds no point.
Form sheet_of(Triangles triangles, double spacing);

}  // namespace sphlume
