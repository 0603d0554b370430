// Which OpenCL devices there are, and which one to use.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace sphlume {

/// In rising order of preference. An accelerator is whatever OpenCL calls neither of the others, such as an
/// FPGA or the emulator of one.
enum class DeviceKind { accelerator, cpu, gpu };

/// As `--device` takes it.
std::string to_string(DeviceKind kind);

struct DeviceInfo {
  int platform = 0;
  int index = 0;
  std::string name;
  std::string platform_name;
  DeviceKind kind = DeviceKind::cpu;
  bool shares_host_memory = false;
  bool has_double = false;
  unsigned compute_units = 0;
  unsigned megahertz = 0;
  unsigned vector_width = 0;  ///< floats in a native vector
  size_t memory = 0;
  size_t largest_buffer = 0;
  size_t local_memory = 0;
  size_t argument_bytes = 0;  ///< of one kernel
  unsigned address_bits = 0;

  /// Why it may give wrong results, or nothing. Such a device is taken only by its address.
  [[nodiscard]] std::string known_fault() const;
};

/// Every device of every platform. Throws, saying what to install, if there is none.
std::vector<DeviceInfo> list_devices();

/// `wish` is a kind, "PLATFORM:DEVICE", or empty for the strongest GPU and failing that the CPU. Where
/// several are equal, each `turn` gets the next.
DeviceInfo choose_device(const std::vector<DeviceInfo>& devices, const std::string& wish, size_t turn = 0);

}  // namespace sphlume
