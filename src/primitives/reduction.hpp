// Reduction of an array to one value on the device, with the same bits every time.
#pragma once

#include "primitives/combination.hpp"

namespace sphlume {

class Reduction {
 public:
  struct Input {
    Buffer values;
    std::uint32_t count = 0;
    /// If given, the set of each element: only those in the bitmap `chosen` take part.
    Buffer sets, chosen;
    /// Whether each rank has a part of the elements.
    bool is_spread = false;
  };

  /// The null takes part once, so it need not be an identity.
  Reduction(Device& device, const Combination& how);

  /// The result goes `offset` bytes into `out`.
  void run(const Input& in, const Buffer& out, std::uint32_t offset = 0);

 private:
  Device& device_;
  size_t item_bytes_, alignment_;
  Program program_;
  Buffer null_, partials_;
};

}  // namespace sphlume
