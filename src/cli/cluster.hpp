// A command on the ranks that mpirun has started, or on this process alone.
#pragma once

#include "cli/commands.hpp"

namespace sphlume {

/// Lets this rank have its share of the machine's cores, should its device be the CPU. Call it before any
/// other use of OpenCL.
void share_cores(const Ranks& ranks);

/// The ranks of a machine take its GPUs in turn.
Options with_own_device(Options options, const Ranks& ranks);
/// That device, for a case which the ranks share.
std::unique_ptr<Device> open_device(const Options& options, const Ranks& ranks);

/// Only the first rank prints, and a failure on any ends the command on all.
int on_ranks(const std::function<int(const Ranks&)>& command);

}  // namespace sphlume
