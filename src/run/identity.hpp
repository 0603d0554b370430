// What a checkpoint says of the case that it was made from.
#pragma once

#include "setup/simulation.hpp"

namespace sphlume {

/// Saves it; or refuses a case whose particles or fields are not those of the checkpoint, and tells of any
/// other change.
void keep_identity(const State& state, const CaseDescription& description, CalcServer& server);

/// What the set-up of a resumed run takes over.
void recall_set_up(const State& state, SetUpOptions& options);

}  // namespace sphlume
