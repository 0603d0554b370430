// Compiling programs, and keeping their binaries between runs.
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <cstdlib>

#include "core/files.hpp"
#include "device/device.hpp"
#include "device/opencl.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

fs::path cache_folder() {
  if (const char* own = std::getenv("SPHLUME_CACHE")) return own;
  if (const char* xdg = std::getenv("XDG_CACHE_HOME")) return fs::path(xdg) / "sphlume";
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : ".") / ".cache" / "sphlume";
}

std::string checksum(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>{}(bytes));
}

/// An entry is its whole key, the binary's checksum and the binary: drivers crash on a damaged one.
std::vector<unsigned char> binary_in(const fs::path& entry, const std::string& key) {
  std::error_code ignored;
  if (!fs::is_regular_file(entry, ignored)) return {};
  const std::string content = read_file(entry, {"the program cache"});
  const size_t start = key.size() + checksum("").size();
  if (content.size() <= start) return {};
  const std::string_view binary = std::string_view(content).substr(start);
  if (!content.starts_with(key + checksum(binary))) return {};
  return {binary.begin(), binary.end()};
}

}  // namespace

cl::Program compile(const cl::Context& context, const std::string& source, const std::string& options) {
  cl::Program program(context, source);
  try {
    program.build(options.c_str());
  } catch (const cl::BuildError& error) {
    throw BuildError(error.getBuildLog().front().second);
  }
  return program;
}

cl::Program compile_cached(const cl::Context& context, const std::string& source,
                           const std::string& options) {
  const cl::Device device = context.getInfo<CL_CONTEXT_DEVICES>().front();
  const std::string key =
      fmt::format("{}\n{}\n{}\n{}\n{}\n", device.getInfo<CL_DEVICE_NAME>(),
                  device.getInfo<CL_DEVICE_VERSION>(), device.getInfo<CL_DRIVER_VERSION>(), options, source);
  const fs::path entry = cache_folder() / (checksum(key) + ".bin");
  if (const auto binary = binary_in(entry, key); !binary.empty()) {
    cl::Program program(context, {device}, {binary});
    program.build(options.c_str());
    spdlog::debug("Program {} came from the cache", entry.string());
    return program;
  }
  cl::Program program = compile(context, source, options);
  const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>();
  const std::string binary(binaries.front().begin(), binaries.front().end());
  try {
    fs::create_directories(entry.parent_path());
    replace_file(entry, key + checksum(binary) + binary);
    spdlog::debug("Program {} was compiled", entry.string());
  } catch (const std::runtime_error& error) {
    spdlog::debug("A program was compiled but not cached: {}", error.what());
  }
  return program;
}

}  // namespace sphlume
