#include "session.hpp"

#include <utility>

#include "cli/commands.hpp"
#include "warnings.hpp"

namespace sphlume {

Session::Session(const CaseDescription& description, const RunOptions& options, const std::string& device,
                 const std::string& driver)
    : log_(make_python_logger()) {
  const LoggingTo logging(log_);
  const Stopwatch since_start;
  check_output_folder(options.folder, options.earlier);
  device_ = open_device({.device = device});
  for (CalcServer* level : run_.emplace(description, *device_, options).server().levels()) {
    Access& access = accesses_.emplace_back();
    for (const Tool* tool : level->all_tools()) {
      if (tool->name == driver) access = tool->access();
    }
    views_.emplace_back(*level, Scope(), access);
  }
  is_open_ = !run_->is_done_already();
  if (is_open_) run_->prepare();
  run_->outcome.startup_seconds = since_start.seconds();
}

Session::~Session() {
  const LoggingTo logging(log_);
  views_.clear();
  run_.reset();
}

void Session::record_start() {
  if (std::exchange(has_start_, true)) return;
  const Stopwatch watch;
  run_->record_start();
  run_->outcome.startup_seconds += watch.seconds();
}

void Session::step() {
  const LoggingTo logging(log_);
  record_start();
  if (!can_step()) return;
  run_->step();
  run_->wait_for_rows();
}

void Session::find_neighbours() {
  const LoggingTo logging(log_);
  for (CalcServer* level : run_->server().levels()) {
    if (level->particles.rebuilds() > 0) level->particles.update_neighbours(level->scalars);
  }
}

void Session::close() {
  if (!std::exchange(is_open_, false)) return;
  const LoggingTo logging(log_);
  record_start();
  run_->close();
  run_->release();
}

}  // namespace sphlume
