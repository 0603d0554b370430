// Finds a case's mistakes before any time or memory goes into its particles, and reports them all at once.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

/// Goes through the set-up on a server that is of no use afterwards. It runs no hook and loads no plug-in,
/// and leaves meshes and files of particles unread.
void validate(const CaseDescription& description, CalcServer& server);

}  // namespace sphlume
