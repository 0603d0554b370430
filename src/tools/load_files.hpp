// The loads on a surface at one time, as a mesh and as a table.
#pragma once

#include <filesystem>

#include "tools/sampled_surface.hpp"

namespace sphlume {

class LoadFrame {
 public:
  /// `forces` and `balance` are on the surface's pieces, in its own axes. `pose` takes those to the world.
  /// `heat` may be empty.
  LoadFrame(const SampledSurface& surface, int dims, const Pose& pose, const std::vector<Point>& forces,
            const std::vector<Point>& balance, const Numbers& heat);

  void write_mesh(const std::filesystem::path& path, double t, Number real) const;
  void write_table(const std::filesystem::path& path, double t) const;

 private:
  /// For each face, the means over it.
  struct Side {
    Numbers pressure, heat_flux;
    std::vector<Point> shear;
  };
  [[nodiscard]] Numbers in_world(const std::vector<Point>& vectors) const;

  const SampledSurface& surface_;
  int dims_;
  Pose pose_;
  /// The front, and then the back if any face has one.
  std::vector<Side> sides_;
  /// For each vertex. The first includes the second.
  std::vector<Point> forces_, balance_;
};

}  // namespace sphlume
