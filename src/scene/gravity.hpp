// What gravity comes to over a run, in which it may change.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

/// Sets `case.drive`, and the facts that the sound speed is chosen by.
void find_gravity_facts(CalcServer& server);

/// The moves of something that falls freely from rest, up to this time.
Bounds free_fall(double duration, CalcServer& server);

}  // namespace sphlume
