// From a case's description to a server that is ready to step.
#pragma once

#include "io/output_plan.hpp"
#include "server/calc_server.hpp"

namespace sphlume {

struct Simulation {
  std::unique_ptr<CalcServer> server;
  OutputPlan output;
};

/// Throws a CaseError for anything that is wrong with the case. The set-up phase has been run.
Simulation set_up(const CaseDescription& description, Device& device, bool plain = false);

}  // namespace sphlume
