#pragma once

// From a `Mesh` element and its file to a form.
#include "case/description.hpp"
#include "geometry/mesh.hpp"
#include "variables/variables.hpp"

namespace sphlume {

/// As it is in the element's file, with no repair, but scaled and with any mirror image.
TriangleMesh read_mesh_file(const Element& element, Variables& variables);
/// From its attribute `plane`.
SectionPlane read_section_plane(const Element& element, Variables& variables);
/// There is one in 2D, and none in 3D.
std::optional<SectionPlane> read_plane(const Element& element, Variables& variables);

/// Says which holes it has capped. `parent` is its set, or a `Subtract`.
Form read_mesh(const Element& element, double spacing, const Element& parent, Variables& variables);

}  // namespace sphlume
