// The regions in which a case is refined, and what they leave of each set on a finer level.
#pragma once

#include "scene/layout.hpp"

namespace sphlume {

/// That of an element with `place="region"`.
struct RefinedRegion {
  Location where;
  Scope scope;
  /// The solid that it moves with, if that moves.
  std::optional<size_t> host;
  /// Round its shapes, as they are written.
  Bounds box;
  /// From them, of a point that counts from the middle of that box.
  std::shared_ptr<const NodeGrid> distance;
  /// The least distance from its shapes, where they start, to an inlet or an outlet.
  double gap_to_faces = HUGE_VAL;
};

/// A place that a body has come to. Walls are filled for as long as it stays within the leeway of that.
struct BodyStop {
  size_t body = 0;
  /// The point that it turns about.
  Point pivot{};
  double leeway = 0;
};

struct RefinedRegions : std::vector<RefinedRegion> {
  /// From the nearest inlet or outlet, of a point that counts from the middle of the domain.
  std::shared_ptr<const NodeGrid> distance_to_faces = std::make_shared<NodeGrid>();
  /// There are none if the bodies are many, and all walls are then filled at once.
  std::vector<BodyStop> stops;
};

/// On the coarsest level, once its sets have their shapes.
RefinedRegions read_regions(const CaseDescription& description, const Layout& layout, CalcServer& server);
/// Gives each region's preset its facts and its function `distance_of`.
void offer_regions(const RefinedRegions& regions, Variables& variables);

/// For each set, where it has particles on the level of this server. `base` is the coarsest level's.
std::vector<Window> windows_of(const RefinedRegions& regions, const CaseDescription& description,
                               const Layout& base, CalcServer& server);

/// For a point of a solid as that is written. A fixed one is taken to meet only what it does at the start.
std::function<double(const Point&)> finest_spacing_on(size_t set, const RefinedRegions& regions,
                                                      const Layout& base, CalcServer& server);

/// Refuses levels that cannot fit, before any time or memory goes into them.
void check_level_sizes(const RefinedRegions& regions, const Layout& base, CalcServer& server);

}  // namespace sphlume
