// Starts sums afresh, once in each pass.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

/// For rates, sums over pairs and sums into scalars. The tools must not have been fused.
void add_resets(Tools& tools, Variables& variables);

}  // namespace sphlume
