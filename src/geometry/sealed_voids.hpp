#pragma once

// The spaces that a solid encloses, however narrow they are.
#include "geometry/shape.hpp"

namespace sphlume {

/// The cavities of meshes and of vessels, and the subtracted shapes, that have solid all round them. An
/// opening under half a spacing wide may be missed.
Shapes sealed_voids(const Shapes& solid, double spacing);

}  // namespace sphlume
