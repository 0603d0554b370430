// Lays the particles out, and tells the presets what the geometry is like.
#pragma once

#include "geometry/fill.hpp"
#include "server/calc_server.hpp"

namespace sphlume {

struct Layout {
  /// For each set, in the order of the case.
  std::vector<std::vector<Cell>> cells;
  Shapes fluids;
  Shapes solids;
  /// The axis that is most nearly against gravity.
  Point up{};
  /// The range of the fluid's velocities at the start.
  Bounds velocities;
};

/// Fills in the server's sets and counts, and declares the `case.` facts.
Layout lay_out(const CaseDescription& description, CalcServer& server);

/// Gives each probe's preset its `at`.
void place_probes(const CaseDescription& description, const Layout& layout, CalcServer& server);

/// Fills in the domain, the frame and the reach of the neighbour search.
void choose_domain(const CaseDescription& description, const Layout& layout, CalcServer& server);

}  // namespace sphlume
