// Stable sorts on the device. All algorithms give the same result.
#pragma once

#include <optional>

#include "core/types.hpp"
#include "device/device.hpp"

namespace sphlume {

/// Keys, and the permutation that has made them so far.
struct Keyed {
  Buffer keys, perm;
};

class Sort {
 public:
  virtual ~Sort() = default;

  /// Sorts `keys` in place, rising; `perm[k]` becomes the former index of the key now at k. Unsigned keys
  /// may be known to fit in `bits`. Otherwise the radix sort measures them, and waits for the device. With
  /// two buffers that are `lent`, it keeps no spare ones of its own.
  void run(const Buffer& keys, const Buffer& perm, std::uint32_t count, std::optional<int> bits,
           const Keyed& lent = {}) {
    sort(keys, perm, count, bits, lent);
  }

 private:
  virtual void sort(const Buffer& keys, const Buffer& perm, std::uint32_t count, std::optional<int> bits,
                    const Keyed& lent) = 0;
};

/// The first is the default.
inline const std::vector<std::string> sort_algorithms{"radix", "merge", "bitonic", "network"};

/// The most keys that an algorithm takes.
std::uint32_t longest_sort(const std::string& algorithm);
/// Refuses more than that.
void check_sort_length(const Text& algorithm, std::uint32_t count);

/// `key` is any 32- or 64-bit number.
std::unique_ptr<Sort> make_sort(const std::string& algorithm, Device& device, Number key);

}  // namespace sphlume
