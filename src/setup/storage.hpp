// Decides where each variable is kept, from what the tools do with it, and puts it there.
#pragma once

#include "setup/initial.hpp"

namespace sphlume {

/// `written_out` are the fields that must be whole at the end of every step. Afterwards the tools are
/// compiled, and the server is ready to start.
void allocate_and_compile(const InitialFields& initial, const std::vector<int>& written_out,
                          CalcServer& server);

}  // namespace sphlume
