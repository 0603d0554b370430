#pragma once

// A `Mesh` element's file.
#include "core/error.hpp"
#include "geometry/mesh.hpp"

namespace sphlume {

/// STL, OBJ or PLY, by the end of its name.
Triangles read_mesh_file(const Text& name);

}  // namespace sphlume
