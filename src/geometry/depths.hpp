// How far under the surface each cell of a fluid is, for its hydrostatic pressure.
#pragma once

#include "geometry/fill.hpp"

namespace sphlume {

/// See Cell::depth.
LargeArray<double> find_depths(const FluidCells& cells, const Shape& shape, const Surroundings& around);

}  // namespace sphlume
