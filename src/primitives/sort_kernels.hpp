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

  /// Calls `pass(number, from, to)` so many times, and leaves the last result in `home`. Only if it
  /// `has_perm` does the first read a permutation.
  template <class Pass>
  void alternate(const Keyed& home, Keyed lent, std::uint32_t count, int passes, bool has_perm, Pass pass) {
    Keyed& spare = lent.keys.bytes() > 0 ? lent : spare_;
    device_.reserve(spare.keys, count * key_bytes_);
    device_.reserve(spare.perm, count * sizeof(std::uint32_t));
    if (passes % 2 != 0) device_.copy(home.keys, spare.keys, count * key_bytes_);
    if (passes % 2 != 0 && has_perm) device_.copy(home.perm, spare.perm, count * sizeof(std::uint32_t));
    for (int k = 0; k < passes; ++k) (passes - k) % 2 == 0 ? pass(k, home, spare) : pass(k, spare, home);
  }

 private:
  Device& device_;
  size_t key_bytes_;
  Keyed spare_;
};

std::unique_ptr<Sort> make_radix_sort(Device& device, Number key);
std::unique_ptr<Sort> make_comparison_sort(const std::string& algorithm, Device& device, Number key);

}  // namespace sphlume
