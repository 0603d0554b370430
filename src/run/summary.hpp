// summary.json: how a run went.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

struct Outcome {
  std::optional<std::string> failure;
  double startup_seconds = 0;
  /// Of all the run segment of a run that was resumed.
  double loop_seconds = 0;
};

void write_summary(const std::filesystem::path& folder, CalcServer& server, const Outcome& outcome);

/// The time and the steps at which the run in this folder finished, if it did.
std::optional<Clock> finish_of(const std::filesystem::path& folder);

}  // namespace sphlume
