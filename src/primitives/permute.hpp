// Moving elements of any size by a permutation, on the device.
#pragma once

#include <array>
#include <cstdint>

#include "device/device.hpp"

namespace sphlume {

/// `count` uints on the device.
struct Permutation {
  Buffer indices;
  std::uint32_t count = 0;
  /// A gather or a scatter leaves out those before this one.
  std::uint32_t first = 0;
  /// The indices of the first elements of `in` and of `out`, if those hold only a stretch.
  std::array<std::uint32_t, 2> origins{};
};

/// `in` and `out` must be different buffers.
class Permute {
 public:
  explicit Permute(Device& device);

  /// out[k] = in[perm[k]]
  void gather(const Buffer& in, const Permutation& perm, size_t element_bytes, const Buffer& out);
  /// out[perm[k]] = in[k]
  void scatter(const Buffer& in, const Permutation& perm, size_t element_bytes, const Buffer& out);
  void invert(const Permutation& perm, const Buffer& inverse);
  /// Whether each index below the count occurs once. Waits for the device.
  bool is_valid(const Permutation& perm);

 private:
  void move(const std::string& verb, const Buffer& in, const Permutation& perm, size_t element_bytes,
            const Buffer& out);

  Device& device_;
  Program program_;
  Buffer seen_;
};

}  // namespace sphlume
