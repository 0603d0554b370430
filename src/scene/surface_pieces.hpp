// Cuts a mesh on a solid into pieces, and finds which side of each the fluid can touch.
#pragma once

#include "scene/shape_meshes.hpp"
#include "tools/sampled_surface.hpp"

namespace sphlume {

/// How a mesh is meant to lie on a solid.
struct SurfaceFit {
  int dims = 3;
  /// The case's, and the finest that a point of the mesh may meet.
  double spacing = 0;
  SpacingAt spacing_at;
  Inside is_solid;
  /// How far a face may be from the solid's surface, along its normal.
  double reach = 0;
  /// Whether a face at this point, with no solid within reach, is a plate.
  Inside may_be_sheet;
  /// Whether a piece is out of the fluid's reach for good, or is another's already.
  std::function<bool(const SurfacePiece&)> is_covered;
  /// Whether faces that are not on the solid's surface stay in the mesh, and so all keep their numbers.
  bool keeps_faces = false;
};

/// Adds the mesh to the surface, with each face that has one wet side turned to that.
void add_to_surface(const TriangleMesh& mesh, const SurfaceFit& fit, SampledSurface& surface);

}  // namespace sphlume
