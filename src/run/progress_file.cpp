#include "run/progress_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numbers>

#include "core/files.hpp"

namespace sphlume {

void ProgressFile::turn_to(const std::string& label, CalcServer& server) {
  server.device.finish();
  if (!running_.empty()) {
    auto account = std::ranges::find(seconds_, running_, [](const auto& row) { return row.first; });
    if (account == seconds_.end()) account = seconds_.insert(account, {running_, 0});
    account->second += since_turn_.seconds();
  }
  running_ = label;
  since_turn_ = {};
}

void ProgressFile::begin_step(CalcServer& server) {
  // A driver may still compile in the first steps. The golden ratio falls in with no tool's `every`.
  constexpr std::uint64_t untimed = 3;
  // A timed step waits for each tool, so they grow rare once there are enough.
  const double share = timed_steps_ < 32 ? 1.0 / 64 : 1.0 / 512;
  is_timing_ =
      steps_ >= untimed && std::fmod(static_cast<double>(steps_ - untimed) * std::numbers::phi, 1) < share;
  ++steps_;
  if (is_timing_) server.observer = [this, &server](const Tool& tool) { turn_to(tool.name, server); };
}

void ProgressFile::begin_output(CalcServer& server) {
  if (!is_timing_) return;
  server.observer = nullptr;
  turn_to("(tables and frames)", server);
}

void ProgressFile::end_step(CalcServer& server, const std::filesystem::path& folder) {
  if (is_timing_) {
    turn_to("", server);
    ++timed_steps_;
  }
  if (since_written_.seconds() > 5) write(server, folder);
}

void ProgressFile::write(const CalcServer& server, const std::filesystem::path& folder) {
  if (!server.device.ranks.is_first()) return;
  nlohmann::ordered_json progress{{"device", server.device.info().name},
                                  {"steps", server.clock.steps},
                                  {"t", server.clock.t},
                                  {"part_done", server.clock.over() ? 1 : server.clock.part_done()},
                                  {"lost_particles", server.particles.lost()},
                                  {"timed_steps", timed_steps_},
                                  {"tool_seconds", nlohmann::ordered_json::object()}};
  for (const auto& [tool, seconds] : seconds_) {
    if (timed_steps_ > 0) progress["tool_seconds"][tool] = seconds / static_cast<double>(timed_steps_);
  }
  replace_file(folder / "progress.json",
               progress.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  since_written_ = {};
}

}  // namespace sphlume
