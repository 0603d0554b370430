// `devices`, and the opening of the device that a command asks for.
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "cli/commands.hpp"

namespace sphlume {

std::unique_ptr<Device> open_device(const Options& options) {
  const DeviceInfo info = choose_device(list_devices(), options.device);
  spdlog::info("Device: {} ({})", info.name, info.platform_name);
  if (!info.known_fault().empty()) spdlog::warn("{}.", info.known_fault());
  const bool gpu_loops = options.loops.empty() ? info.kind != DeviceKind::cpu : options.loops == "gpu";
  return std::make_unique<Device>(info, gpu_loops ? Loops::gpu : Loops::cpu, options.profile);
}

int devices_command() {
  const std::vector<DeviceInfo> devices = list_devices();
  // If none is reliable, this says so and lists them.
  const DeviceInfo chosen = choose_device(devices, "");
  for (const DeviceInfo& device : devices) {
    const bool is_default = device.platform == chosen.platform && device.index == chosen.index;
    fmt::print("{}:{}  {}  {} ({}), {} compute units, {:.1f} GB{}\n", device.platform, device.index,
               to_string(device.kind), device.name, device.platform_name, device.compute_units,
               1e-9 * static_cast<double>(device.memory), is_default ? "  [default]" : "");
  }
  return 0;
}

}  // namespace sphlume
