// Exclusive prefix sums on the device.
#pragma once

#include <cstdint>

#include "device/device.hpp"

namespace sphlume {

class Scan {
 public:
  explicit Scan(Device& device);
  /// Turns `count` uints into count + 1 in place: the sum before each, then the total.
  void run(const Buffer& values, std::uint32_t count);

 private:
  Device& device_;
  Program program_;
  Buffer sums_;
};

}  // namespace sphlume
