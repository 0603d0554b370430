#include "session.hpp"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <utility>

namespace sphlume {
namespace {

std::shared_ptr<spdlog::logger> make_log() {
  auto console = std::make_shared<spdlog::sinks::stderr_sink_mt>();
  console->set_level(spdlog::level::warn);
  console->set_pattern("%v");
  auto log = std::make_shared<spdlog::logger>("sphlume", console);
  log->set_level(spdlog::level::debug);
  log->flush_on(spdlog::level::debug);
  return log;
}

/// The engine writes to spdlog's default logger. A hook of one session may step another.
class LoggingTo {
 public:
  explicit LoggingTo(const std::shared_ptr<spdlog::logger>& log) { spdlog::set_default_logger(log); }
  LoggingTo(const LoggingTo&) = delete;
  LoggingTo& operator=(const LoggingTo&) = delete;
  ~LoggingTo() { spdlog::set_default_logger(former_); }

 private:
  std::shared_ptr<spdlog::logger> former_ = spdlog::default_logger();
};

}  // namespace

Session::Session(const CaseDescription& description, const RunOptions& options, const std::string& device,
                 const std::string& driver)
    : log_(make_log()) {
  const LoggingTo logging(log_);
  const Stopwatch since_start;
  check_output_folder(options.folder, options.earlier);
  const DeviceInfo info = choose_device(list_devices(), device);
  device_ = std::make_unique<Device>(info, info.is_gpu ? Loops::gpu : Loops::cpu);
  CalcServer& server = run_.emplace(description, *device_, options).server();
  for (const Tool* tool : server.all_tools()) {
    if (tool->name == driver) access_ = tool->access();
  }
  view_.emplace(server, Scope(), access_);
  is_open_ = !run_->is_done_already();
  if (is_open_) run_->prepare();
  run_->outcome.startup_seconds = since_start.seconds();
}

Session::~Session() {
  const LoggingTo logging(log_);
  view_.reset();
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
  if (can_step()) run_->step();
}

void Session::find_neighbours() {
  const LoggingTo logging(log_);
  CalcServer& server = run_->server();
  if (server.particles.rebuilds() > 0) server.particles.update_neighbours(server.scalars);
}

void Session::close() {
  if (!std::exchange(is_open_, false)) return;
  const LoggingTo logging(log_);
  record_start();
  run_->close();
  run_->release();
}

}  // namespace sphlume
