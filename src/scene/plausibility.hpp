// Set-ups that are valid, and cannot be what was meant.
#pragma once

#include "scene/layout.hpp"

namespace sphlume {

/// Refuses a mesh that dwarfs all the other shapes and would take minutes to fill, as one in millimetres
/// does.
void require_one_scale(const Shapes& shapes);

/// Refuses a body that is half a spacing or more inside another solid. `shapes` are those of each set, where
/// it starts.
void require_bodies_clear(const CaseDescription& description, const std::vector<Shapes>& shapes,
                          const Layout& layout, double spacing);

/// Once the domain is known: refuses a probe outside it, and gives the warning of each `Require` that has one
/// and does not hold.
void check_plausibility(const CaseDescription& description, const Layout& layout, CalcServer& server);

}  // namespace sphlume
