// Reduction of an array to one value on the device, with the same bits every time.
#pragma once

#include "core/types.hpp"
#include "device/device.hpp"

namespace sphlume {

class Reduction {
 public:
  struct Input {
    Buffer values;
    std::uint32_t count = 0;
    /// If given, the set of each element: only those in `mask` take part.
    Buffer sets;
    SetMask mask = every_set;
  };

  /// `statement` is OpenCL C that sets `c` from `a` and `b`; for matrices it acts on each row.
  /// `null` has a number for each component, and takes part once.
  Reduction(Device& device, const Type& type, const std::string& statement, const std::vector<double>& null);

  /// The result goes `offset` bytes into `out`.
  void run(const Input& in, const Buffer& out, std::uint32_t offset = 0);

 private:
  Device& device_;
  size_t item_bytes_;
  Program program_;
  Buffer null_, partials_;
};

}  // namespace sphlume
