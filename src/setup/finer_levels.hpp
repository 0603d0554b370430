// What the levels of spacing are made from, which is kept so that their walls can follow the bodies.
#pragma once

#include "scene/regions.hpp"

namespace sphlume {

/// A finer level has particles of a wall only where its fluid or a body can reach them. Where a body will go
/// is not known, so more are added as it gets there.
class FinerLevels {
 public:
  /// Takes the shapes and the motions of the coarsest level's layout, but not its cells.
  FinerLevels(CaseDescription description, Layout base, RefinedRegions regions);

  /// The next level after this one, with the coarsest level's facts, domain and frame of positions, and with
  /// its particles laid out. With `earlier`, those are only what it lacked when the bodies had made those
  /// stops.
  [[nodiscard]] std::pair<std::unique_ptr<CalcServer>, Layout> lay_out_after(
      CalcServer& coarser, const std::vector<BodyStop>* earlier = nullptr) const;

  /// Between steps.
  void follow_bodies(CalcServer& coarsest);
  void serialize(const State& state);

 private:
  void add_walls(CalcServer& level, const std::vector<BodyStop>& earlier) const;

  CaseDescription description_;
  Layout base_;
  RefinedRegions regions_;
};

/// A server with the same variables and facts as another, in the same frame, that has no particles yet.
std::unique_ptr<CalcServer> server_like(CalcServer& other, int level, const CaseDescription& description);

}  // namespace sphlume
