// A stable radix sort on the device.
#pragma once

#include "core/types.hpp"
#include "primitives/scan.hpp"

namespace sphlume {

class RadixSort {
 public:
  /// `key` is any 32- or 64-bit number.
  RadixSort(Device& device, Number key);

  /// Sorts `keys` in place, rising; `perm[k]` becomes the former index of the key now at k.
  /// Unsigned keys that are known to fit in fewer `bits` take fewer passes.
  void run(const Buffer& keys, const Buffer& perm, std::uint32_t count, int bits = 64);

 private:
  Device& device_;
  size_t key_bytes_;
  Program program_;
  Scan scan_;
  Buffer counts_, spare_keys_, spare_perm_;
};

}  // namespace sphlume
