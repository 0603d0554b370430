// Forces from the particles of a solid to the pieces of its surface. All is in the solid's own axes.
#pragma once

#include "geometry/point_tree.hpp"
#include "tools/sampled_surface.hpp"

namespace sphlume {

struct ParticleLoad {
  Point at{}, normal{};
  Point total{};
  /// The parts of that which go to the surface as they are: on the side of the normal, and on the other.
  Point front{}, back{};
  /// The heat that it takes up, on those two sides.
  Point heat{};
  /// That of its level.
  double spacing = 0;
};

struct TransferredLoads {
  /// For each piece: its share of the particles' `front` and `back`, and of the sizes of their `total`.
  std::vector<Point> forces;
  Numbers weights;
  /// And of their `heat`.
  Numbers heat;
  /// Of the particles that lie under the mesh, about the origin.
  Point force{}, moment{};
  /// The share of the others in the sizes of all totals.
  double left_out = 0;
};

class LoadTransfer {
 public:
  /// On the coarsest level, no particle lies deeper under the surface than `depth`.
  LoadTransfer(std::shared_ptr<const SampledSurface> surface, double spacing, double depth);

  /// `images` are the shifts to the periodic images of a point, with 0 among them.
  [[nodiscard]] TransferredLoads spread(const std::vector<ParticleLoad>& particles,
                                        const std::vector<Point>& images) const;

  /// The least forces on the pieces, in proportion to their own and to the weights, which bring the resultant
  /// of `forces` to that of the particles.
  [[nodiscard]] std::vector<Point> balance(const std::vector<Point>& forces,
                                           const TransferredLoads& particles) const;

 private:
  /// Pieces, with parts that add up to 1.
  using Shares = std::vector<std::pair<std::uint32_t, double>>;
  [[nodiscard]] const SurfacePiece* piece_over(const ParticleLoad& particle, const Point& way) const;
  [[nodiscard]] Shares shares_of(const ParticleLoad& particle, const Point& way,
                                 const std::vector<Point>& images) const;

  std::shared_ptr<const SampledSurface> surface_;
  double spacing_, depth_;
  PointTree tree_;
};

}  // namespace sphlume
