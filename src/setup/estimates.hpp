// What a run will need, told on the host with no kernel compiled.
#pragma once

#include "setup/pipeline.hpp"

namespace sphlume {

/// The first step's formulas are evaluated for a sample of the particles, as if these had no neighbours. It
/// is 0 if no formula sets `dt`.
double estimate_time_step(const Pipeline& pipeline, CalcServer& server);

/// The bytes that the search and the sweeps will take on the device, beside the variables' storage.
double estimate_working_memory(const Pipeline& pipeline, CalcServer& server);

}  // namespace sphlume
