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
};

/// The elements [first, end) of an array, of which a buffer holds those from an origin on.
struct Stretch {
  Buffer buffer;
  size_t element_bytes = 0;
  std::uint32_t first = 0, end = 0;
  /// Before it is gathered, and after.
  std::array<std::uint32_t, 2> origins{};

  /// What it takes while it is gathered in place.
  [[nodiscard]] size_t staged_bytes() const { return ((end - first) * element_bytes + 15) / 16 * 16; }
};

/// `in` and `out` must be different buffers.
class Permute {
 public:
  explicit Permute(Device& device);

  /// out[k] = in[perm[k]]
  void gather(const Buffer& in, const Permutation& perm, size_t element_bytes, const Buffer& out);
  /// out[perm[k]] = in[k]
  void scatter(const Buffer& in, const Permutation& perm, size_t element_bytes, const Buffer& out);
  /// Gathers each within its own buffer, by way of `staging`, which must have room for any one. The more that
  /// holds at once, the fewer launches it takes.
  void gather_in_place(std::span<const Stretch> stretches, const Buffer& perm, const Buffer& staging);
  /// Gathers each into its spare, all in one launch. The device must have addresses.
  void gather_into(std::span<const Stretch> stretches, const Buffer& perm, std::span<const Buffer> spares);
  void invert(const Permutation& perm, const Buffer& inverse);
  /// Whether each index below the count occurs once. Waits for the device.
  bool is_valid(const Permutation& perm);

 private:
  struct Batch;
  void move(const std::string& verb, const Buffer& in, const Permutation& perm, size_t element_bytes,
            const Buffer& out);

  Device& device_;
  Program program_;
  Buffer seen_, table_;
};

}  // namespace sphlume
