// Decides where each variable is kept, from what the tools do with it, and puts it there.
#pragma once

#include "launch/launch.hpp"
#include "setup/initial.hpp"

namespace sphlume {

/// `written_out` are the fields that must be whole at the end of every step.
void allocate_storage(const InitialFields& initial, const std::vector<int>& written_out, CalcServer& server);

/// Which fields take memory, and in which particles.
std::string describe_storage(CalcServer& server);

/// Writes the kernels of all launches, once the variables have their storage. They are yet to be compiled.
std::shared_ptr<GeneratedProgram> generate_kernels(CalcServer& server);

}  // namespace sphlume
