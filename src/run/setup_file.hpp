// setup.json: the numbers that a case's formulas came to, for whatever draws or reports its run.
#pragma once

#include "io/output_plan.hpp"

namespace sphlume {

/// All is as it was at the start, whenever this is called.
void write_setup(const std::filesystem::path& folder, const CaseDescription& description,
                 const OutputPlan& output, CalcServer& server);

}  // namespace sphlume
