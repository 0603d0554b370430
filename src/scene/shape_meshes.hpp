// The surfaces of shapes as meshes. Faces may look either way, and in 2D are lines: see SampledSurface.
#pragma once

#include "geometry/triangle_mesh.hpp"
#include "scene/shapes.hpp"

namespace sphlume {

using SpacingAt = std::function<double(const Point&)>;

/// A `Mesh` element's own faces and vertices and then those `added`, before it is moved; in 2D, their
/// section.
TriangleMesh written_mesh(const Element& element, Variables& variables,
                          const std::vector<Triangle>& added = {});

/// That of a plain shape, or of its cavity if it is a vessel, in its own axes and with edges of about `size`.
/// There is none for a shape that is known only by its inside.
std::optional<TriangleMesh> plain_mesh(const Element& element, const Shape& shape, double size,
                                       Variables& variables);

/// That of any shape, in its own axes. It cuts edges and corners off by up to half a cell.
TriangleMesh contour_of(const Shape& shape);

/// With its edges halved down to about the spacing, where that is under the `coarsest`.
TriangleMesh refined(const TriangleMesh& mesh, double coarsest, const SpacingAt& spacing_at);
/// With every face cut down to about the spacing at its place.
TriangleMesh subdivided(const TriangleMesh& mesh, const SpacingAt& spacing_at);

}  // namespace sphlume
