// run.log, which gets everything that is logged.
#pragma once

#include <filesystem>
#include <memory>

namespace spdlog::sinks {
class sink;
}

namespace sphlume {

/// Adds to the file for as long as it lives.
class LogFile {
 public:
  LogFile(const std::filesystem::path& path, bool afresh);
  LogFile(const LogFile&) = delete;
  LogFile& operator=(const LogFile&) = delete;
  ~LogFile();

 private:
  std::shared_ptr<spdlog::sinks::sink> sink_;
};

}  // namespace sphlume
