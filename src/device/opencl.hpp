// The Khronos bindings, which only this folder includes, and what its files share.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <string>

#include "device/device.hpp"

namespace sphlume {

constexpr std::string_view pocl = "Portable Computing Language";

cl::Device opencl_device(const DeviceInfo& info);

// The bindings' move assignment checks a release, which cannot fail.
// NOLINTNEXTLINE(bugprone-exception-escape)
struct Compiled {
  cl::Program program;
  /// By kernel, if it was built with -cl-kernel-arg-info. A binary does not keep them.
  std::map<std::string, std::vector<Parameter>> parameters;
};

/// Keeps other processes from building the same program while it lives. They then find it in a cache, and
/// PoCL 5 fails when two build one at once.
class BuildLock {
 public:
  explicit BuildLock(const ProgramSource& source);
  BuildLock(const BuildLock&) = delete;
  BuildLock& operator=(const BuildLock&) = delete;
  ~BuildLock();

 private:
  int file_ = -1;
};

/// Compiles a program, or throws a BuildError.
Compiled compile(const cl::Context& context, const ProgramSource& source);

/// The same through the cache on disk, whose key is all of the source, the device and its driver.
Compiled compile_cached(const cl::Context& context, const ProgramSource& source);

/// Shares kernels out among programs, each of which starts with `head`: those that earlier cases have had
/// them in, and one more for the rest. A driver that caches by the source then compiles only the kernels that
/// are new. Gives the text of each program, with the names to take from it.
std::map<std::string, std::vector<std::string>> find_programs(
    const ProgramSource& head, const std::map<std::string, std::string>& kernels);

}  // namespace sphlume
