#pragma once

// Tells where water would leave the walls that should hold it.
#include "scene/layout.hpp"

namespace sphlume {

std::vector<Cell> plates_in(const CellSequence& cells);
/// The cells of all ranks that are plates. With `still_only`, those of walls that do not move.
std::vector<Cell> plates_of(const Layout& layout, const Ranks& ranks, bool still_only = false);

/// The cause and the remedy, once `find_pool` has found none.
std::string why_no_pool(double level, const std::optional<Point>& seed, const Shapes& solids,
                        const std::vector<Cell>& plates, double spacing);

/// Warns if a wall has a terrain, and a fluid or an inlet's water has a way off its edge.
void warn_of_run_off(const CaseDescription& description, const Layout& layout, double spacing,
                     CalcServer& server);

}  // namespace sphlume
