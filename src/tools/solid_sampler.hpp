// What one level of spacing knows of the loads on a solid.
#pragma once

#include "geometry/shape.hpp"
#include "launch/point_sampler.hpp"
#include "server/scalar_formula.hpp"
#include "tools/load_transfer.hpp"

namespace sphlume {

/// On the first rank.
struct SolidSample {
  /// On each piece of the surface.
  Numbers pressures;
  /// Those that bear a load, in the solid's own axes.
  std::vector<ParticleLoad> particles;
};

/// It takes the attributes of `surface-loads`.
class SolidSampler : public Sampler {
 public:
  SolidSampler(const Declaration& declaration, CalcServer& server);

  [[nodiscard]] Access access() const override { return access_; }
  void prepare(CalcServer& server) override { sampler_.prepare(server); }

  /// Adds this level's share.
  void add_to(SolidSample& sample, const SampledSurface& surface, const Pose& pose, CalcServer& server);

 protected:
  [[nodiscard]] size_t set() const { return set_; }
  [[nodiscard]] Pose pose_now(CalcServer& server) const;

 private:
  [[nodiscard]] std::vector<ParticleLoad> own_particles(CalcServer& server) const;
  void take_to_own_axes(std::vector<ParticleLoad>& particles, const Pose& pose, const Bounds& mesh,
                        const PositionFrame& frame) const;
  [[nodiscard]] Numbers pressures(const PointSums& sums, const Numbers& points, CalcServer& server) const;

  Scope scope_;
  int dims_;
  size_t set_;
  PointSampler sampler_;
  Access access_;
  /// The index of the variable `point`.
  int point_;
  ScalarFormula place_, pressure_, share_;
  /// As `particle_parts` lists them.
  std::vector<const Variable*> fields_;
};

}  // namespace sphlume
