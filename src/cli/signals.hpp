// Ctrl-C and SIGTERM, which ask for a run to end after its step.
#pragma once

#include <csignal>
#include <initializer_list>

namespace sphlume {

/// Call it once the OpenCL driver has started, since its compiler installs handlers of its own. After the
/// first signal, any of `impatient` ends the process: with `status`, or else as that signal does.
void catch_signals(std::initializer_list<int> impatient, int status = 0);

/// Or 0.
int caught_signal();

}  // namespace sphlume
