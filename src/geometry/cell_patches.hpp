// The surface of a shape, as patches in the cells of its lattice.
#pragma once

#include <span>

#include "geometry/shape.hpp"

namespace sphlume {

struct CellPatch {
  size_t number = 0;  ///< of the cell
  Patch patch;
};

/// In the order of their cells. A cell has a patch for each axis that the surface faces there, so that plates
/// which meet leave no gap.
using PatchesByCell = std::vector<CellPatch>;

PatchesByCell patches_by_cell(const Shape& shape, const Surface& surface, const Periods& periods,
                              double size);

inline std::span<const CellPatch> patches_in(const PatchesByCell& patches, size_t number) {
  return {std::ranges::lower_bound(patches, number, {}, &CellPatch::number),
          std::ranges::upper_bound(patches, number, {}, &CellPatch::number)};
}

}  // namespace sphlume
