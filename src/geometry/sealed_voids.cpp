#include "geometry/sealed_voids.hpp"

namespace sphlume {
namespace {

/// Only the patches of `space.surface` that have the space on one side count.
bool is_sealed(const Shape& space, const Shapes& solid, double spacing) {
  if (!space.surface) return false;
  bool leaks = false;
  space.surface(spacing / 2, [&](const Patch& patch) {
    if (leaks) return;
    const Point front = space.pose.to_world(along(patch.centre, patch.normal, 1e-4 * spacing));
    const Point back = space.pose.to_world(along(patch.centre, patch.normal, -1e-4 * spacing));
    const bool has_front = space.covers(front);
    leaks = has_front != space.covers(back) && !contains(solid, has_front ? back : front);
  });
  return !leaks;
}

}  // namespace

Shapes sealed_voids(const Shapes& solid, double spacing) {
  // All the shapes of a solid have the same holes subtracted.
  Shapes voids = solid.front().holes;
  for (const Shape& shape : solid) {
    if (shape.cavity) voids.push_back(shape.cavity->space);
    if (shape.repair && shape.repair->in_cavity) {
      voids.push_back({.lattice = shape.lattice,
                       .pose = shape.pose,
                       .inside = shape.repair->in_cavity,
                       .surface = shape.surface});
    }
  }
  std::erase_if(voids, [&](const Shape& space) { return !is_sealed(space, solid, spacing); });
  return voids;
}

}  // namespace sphlume
