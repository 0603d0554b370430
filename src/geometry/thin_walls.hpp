#pragma once

// The particles that a solid needs where it is thinner than the kernel. `layers` is how many cells that
// reaches.
#include "geometry/cell_patches.hpp"
#include "geometry/cut_cells.hpp"
#include "geometry/surveyor.hpp"

namespace sphlume {

/// Those on plates.
PatchesByCell thin_patches(const PatchesByCell& patches, const Surveyor& surveyor);

/// A plate may clip the corner of a cell that none of its patches is in. That sliver keeps its volume and
/// faces as the plate does, but the patches have its area already.
std::optional<Cell> sliver_of_plate(const Piece& piece, const Shape& shape, const PatchesByCell& plates,
                                    const Surveyor& surveyor);

/// A slab is thicker than a plate, but too thin to part the fluid on its two sides.
bool may_be_a_slab(const Shape& shape, int layers, double size);

/// This rank's stretch of the cores in the middle of the shape's slabs, which do part it.
std::vector<Cell> cores_of(const Shape& shape, const PatchesByCell& patches, const Surroundings& around,
                           const Surveyor& surveyor, int layers);

/// The cores that carry the plates among these cells on into the thick solids that they end on.
CellSequence roots_of(const CellSequence& cells, const Shape& shape, const Surveyor& surveyor);

}  // namespace sphlume
