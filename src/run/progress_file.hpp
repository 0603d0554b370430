// progress.json: how far a run has got, and where its time goes.
#pragma once

#include "core/stopwatch.hpp"
#include "server/calc_server.hpp"

namespace sphlume {

/// Times the tools in one step of 64 or so, by waiting for the device after each. The others pay nothing.
class ProgressFile {
 public:
  void begin_step(CalcServer& server);
  /// The rest of the step goes into its tables and its frame.
  void begin_output(CalcServer& server);
  /// Writes the file, if that was not done in the last seconds.
  void end_step(CalcServer& server, const std::filesystem::path& folder);
  void write(const CalcServer& server, const std::filesystem::path& folder);

 private:
  /// Closes the account of what has run so far, and opens this one.
  void turn_to(const std::string& label, CalcServer& server);

  std::uint64_t steps_ = 0, timed_steps_ = 0;
  bool is_timing_ = false;
  std::vector<std::pair<std::string, double>> seconds_;
  std::string running_;
  Stopwatch since_turn_, since_written_;
};

}  // namespace sphlume
