// The command line, and the exit status.
#pragma once

#include <string>
#include <vector>

namespace sphlume {

/// Takes the words after the program's name, prints any error, and returns the exit status.
int command_line(const std::vector<std::string>& arguments);

}  // namespace sphlume
