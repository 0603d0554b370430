// The Khronos bindings, which only this folder includes, and what its files share.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <string>

#include "device/choice.hpp"

namespace sphlume {

cl::Device opencl_device(const DeviceInfo& info);

/// Compiles a program, or throws a BuildError.
cl::Program compile(const cl::Context& context, const std::string& source, const std::string& options);

/// The same through the cache on disk, whose key is the source, the options, the device and its driver.
cl::Program compile_cached(const cl::Context& context, const std::string& source, const std::string& options);

}  // namespace sphlume
