// The launcher that has started this process, as the environment tells of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sphlume {

struct Launcher {
  /// How many it has started. A launcher that speaks only PMIx does not say.
  std::optional<int> processes;
  /// The variables of the environment by which it is known.
  std::vector<std::string> variables;
};

std::optional<Launcher> find_launcher();

}  // namespace sphlume
