// What the files of the sorts share.
#pragma once

#include "primitives/sort.hpp"

namespace sphlume {

/// Compiles a shipped file that follows `keys.cl`.
Program build_sort(Device& device, const std::string& resource, Number key, std::vector<std::string> defines);

/// For a sort whose passes go from one pair of buffers to another.
class SpareKeys {
 public:
  SpareKeys(Device& device, Number key) : device_(device), key_bytes_(Type{key}.bytes()) {}

  /// Calls `pass(number, from, to)` so many times, and leaves the last result in `home`.
  template <class Pass>
  void alternate(const Keyed& home, Keyed lent, std::uint32_t count, int passes, Pass pass) {
    Keyed& spare = lent.keys.bytes() > 0 ? lent : spare_;
    device_.reserve(spare.keys, count * key_bytes_);
    device_.reserve(spare.perm, count * sizeof(std::uint32_t));
    for (int k = 0; k < passes; ++k) k % 2 == 0 ? pass(k, home, spare) : pass(k, spare, home);
    if (passes % 2 == 0) return;
    device_.copy(spare.keys, home.keys, count * key_bytes_);
    device_.copy(spare.perm, home.perm, count * sizeof(std::uint32_t));
  }

 private:
  Device& device_;
  size_t key_bytes_;
  Keyed spare_;
};

std::unique_ptr<Sort> make_radix_sort(Device& device, Number key);
std::unique_ptr<Sort> make_comparison_sort(const std::string& algorithm, Device& device, Number key);

}  // namespace sphlume
