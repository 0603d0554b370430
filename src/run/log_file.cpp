#include "run/log_file.hpp"

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/spdlog.h>

namespace sphlume {

LogFile::LogFile(const std::filesystem::path& path, bool afresh)
    : sink_(std::make_shared<spdlog::sinks::basic_file_sink_mt>(path.string(), afresh)) {
  sink_->set_pattern("%Y-%m-%d %H:%M:%S  %v");
  spdlog::default_logger()->sinks().push_back(sink_);
  // On a full disk it is the run's own files that report.
  spdlog::default_logger()->set_error_handler([](const std::string&) {});
}

LogFile::~LogFile() { std::erase(spdlog::default_logger()->sinks(), sink_); }

}  // namespace sphlume
