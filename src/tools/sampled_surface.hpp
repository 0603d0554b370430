// A mesh on a solid, cut into pieces that are no larger than the particles.
#pragma once

#include "geometry/triangle_mesh.hpp"

namespace sphlume {

/// One side of a small part of a face, which fluid may touch.
struct SurfacePiece {
  /// On the solid's own surface, and the way out of that.
  Point at{}, normal{};
  double area = 0;
  std::uint32_t face = 0;
  /// Of the face's corners in its centroid.
  Point shares{};
  /// Whether it looks against the face's normal, on the far side of a plate.
  bool is_back = false;
  /// The spacing that it was cut to.
  double size = 0;
};

/// All is where the solid was written.
struct SampledSurface {
  /// In 2D a face is a line from its first corner to its second, with the outside on the right. Its third
  /// corner repeats the second.
  TriangleMesh mesh;
  std::vector<SurfacePiece> pieces;
  bool moves = false;
  /// Whether the mesh is that of the solid's shapes, and not one that the case names for its loads.
  bool is_own = true;
};

/// Along the normal, and as long as the face is large.
inline Point vector_area(const Triangle& face, int dims) {
  return dims == 3 ? vector_area(face) : cross(between(face[0], face[1]), {0, 0, 1});
}

inline Point point_in(const Triangle& face, const Point& shares) {
  return along(along(scaled(face[0], shares[0]), face[1], shares[1]), face[2], shares[2]);
}

}  // namespace sphlume
