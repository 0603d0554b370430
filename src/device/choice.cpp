#include "device/choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <mutex>
#include <tuple>

#include "core/error.hpp"
#include "device/cache_folders.hpp"
#include "device/drivers.hpp"
#include "device/fork_guard.hpp"
#include "device/opencl.hpp"

namespace sphlume {
namespace {

std::vector<cl::Platform> platforms() {
  claim_opencl();
  prepare_caches();
  static std::once_flag started;
  std::call_once(started, [] {
    const AllDrivers drivers;
    cl_uint count = 0;
    clGetPlatformIDs(0, nullptr, &count);
  });
  std::vector<cl::Platform> found;
  try {
    cl::Platform::get(&found);
  } catch (const cl::Error& error) {
    if (error.err() != CL_PLATFORM_NOT_FOUND_KHR) throw;
  }
  return found;
}

std::vector<cl::Device> devices_of(const cl::Platform& platform) {
  std::vector<cl::Device> found;
  platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
  return found;
}

/// A simulator such as Oclgrind claims every type, and runs on the CPU.
DeviceKind kind_of(const cl::Device& device) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return DeviceKind::cpu;
  return (type & CL_DEVICE_TYPE_GPU) != 0 ? DeviceKind::gpu : DeviceKind::accelerator;
}

/// A card of its own beats one in the processor, whatever their counts of compute units say. All CPU drivers
/// have the same cores, though under mpirun PoCL is told to use fewer.
auto strength(const DeviceInfo& device) {
  const bool is_cpu = device.kind == DeviceKind::cpu;
  return std::tuple(device.kind, is_cpu ? device.platform_name == pocl : !device.shares_host_memory,
                    is_cpu ? 0 : device.compute_units * device.megahertz);
}

}  // namespace

std::string DeviceInfo::known_fault() const {
  return name.starts_with("llvmpipe")
             ? "llvmpipe ends a kernel's loops after 65,535 rounds, so all but small cases may be wrong"
             : "";
}

std::string to_string(DeviceKind kind) {
  return std::array{"accelerator", "cpu", "gpu"}.at(static_cast<size_t>(kind));
}

cl::Device opencl_device(const DeviceInfo& info) {
  return devices_of(platforms().at(info.platform)).at(info.index);
}

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> all;
  int platform_index = 0;
  for (const cl::Platform& platform : platforms()) {
    int index = 0;
    for (const cl::Device& device : devices_of(platform)) {
      all.push_back({.platform = platform_index,
                     .index = index++,
                     .name = device.getInfo<CL_DEVICE_NAME>(),
                     .platform_name = platform.getInfo<CL_PLATFORM_NAME>(),
                     .kind = kind_of(device),
                     .shares_host_memory = device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != 0,
                     .has_double = device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0,
                     .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
                     .megahertz = device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(),
                     .vector_width = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>(),
                     .memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
                     .largest_buffer = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
                     .local_memory = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
                     .argument_bytes = device.getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>(),
                     .address_bits = device.getInfo<CL_DEVICE_ADDRESS_BITS>()});
    }
    ++platform_index;
  }
  if (all.empty()) {
    if (const auto fault = pocl_cache_fault())
      throw CaseError("No OpenCL device was found. The CPU's driver offers none without its cache: " +
                      *fault);
    throw CaseError("No OpenCL device was found. Install your GPU's OpenCL driver, or for the CPU: " +
                    cpu_driver_remedy());
  }
  return all;
}

DeviceInfo choose_device(const std::vector<DeviceInfo>& devices, const std::string& wish, size_t turn) {
  std::vector<DeviceInfo> best;
  std::vector<std::string> offered;
  std::string fault;
  for (const DeviceInfo& device : devices) {
    const std::string address = fmt::format("{}:{}", device.platform, device.index);
    const std::string kind = to_string(device.kind);
    offered.push_back(fmt::format("{} ({}, {})", address, kind, device.name));
    const bool is_of_kind = wish.empty() || wish == kind;
    if (is_of_kind && !device.known_fault().empty()) fault = device.known_fault();
    const bool fits = wish == address || (is_of_kind && device.known_fault().empty());
    if (!fits) continue;
    if (!best.empty() && strength(device) > strength(best.front())) best.clear();
    if (best.empty() || (device.name == best.front().name && device.platform == best.front().platform))
      best.push_back(device);
  }
  if (best.empty() && !fault.empty()) {
    throw CaseError(
        fmt::format("No reliable OpenCL device was found: {}. For the CPU: {}. "
                    "Or name it with --device all the same. This machine has {}.",
                    fault, cpu_driver_remedy(), fmt::join(offered, ", ")));
  }
  if (best.empty()) {
    throw CaseError(fmt::format("--device {}: there is no such device. This machine has {}.", wish,
                                fmt::join(offered, ", ")));
  }
  return best[turn % best.size()];
}

}  // namespace sphlume
