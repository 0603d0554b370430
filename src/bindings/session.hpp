// A run that Python drives, with its own device and log, so that several can be open at once.
#pragma once

#include <spdlog/logger.h>

#include "plugins/host_view.hpp"
#include "run/run.hpp"

namespace sphlume {

class Session {
 public:
  /// `driver` names the tool whose reads and writes are open to `view`.
  Session(const CaseDescription& description, const RunOptions& options, const std::string& device,
          const std::string& driver);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Of one level of spacing.
  [[nodiscard]] plugin::Simulation& view(size_t level) { return views_.at(level); }
  [[nodiscard]] size_t levels() const { return views_.size(); }
  [[nodiscard]] const Clock& clock() const { return run_->server().clock; }
  [[nodiscard]] bool can_step() const { return is_open_ && run_->can_step(); }
  [[nodiscard]] const std::optional<std::string>& failure() const { return run_->outcome.failure; }

  /// The first frame is taken before the first step, so it shows what was written until then.
  void step();
  /// Call it when positions have been written.
  void find_neighbours();
  /// Finishes the folder and lets go of it. The state can still be read.
  void close();

 private:
  void record_start();

  std::shared_ptr<spdlog::logger> log_;
  std::unique_ptr<Device> device_;
  std::optional<Run> run_;
  std::deque<Access> accesses_;
  std::deque<HostView> views_;
  bool is_open_ = false, has_start_ = false;
};

}  // namespace sphlume
