// The passes over a plan's lists, in the order in which they are applied. Each is in the file of its subject.
#pragma once

#include "plan/plan.hpp"

namespace sphlume {

/// Refuses a step that does not move the time on exactly once.
void require_one_advance(const Plan& plan);

/// Refuses a term that is added after the scheme has used the rate, and would be wiped before it had any
/// effect.
void check_rate_terms(const Plan& plan);

/// Drops what the presets compute for no table, and refuses a tool that would let looking change the flow.
/// `observed` are the variables that the tables read.
void prune_observers(const Touched& observed, Plan& plan);

/// Starts each rate, sum and extreme afresh, just before its first term in a pass.
void add_resets(Plan& plan);

/// Lists are then current before every sweep, and when a list of tools or the body of a block starts and
/// ends.
void add_neighbour_updates(Plan& plan);

/// Joins neighbouring launches wherever the result is the same as running one after the other.
void fuse_launches(Plan& plan);

}  // namespace sphlume
