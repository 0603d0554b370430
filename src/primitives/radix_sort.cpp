#include "primitives/radix_sort.hpp"

#include <algorithm>

#include "core/files.hpp"

namespace sphlume {
namespace {

constexpr int digit_bits = 8;

std::vector<std::string> key_defines(Number key) {
  std::vector<std::string> defines{Type{key}.bytes() == 4 ? "KEY=uint" : "KEY=ulong"};
  if (!Type{key}.is_integer()) defines.emplace_back("FLOATING");
  if (key == Number::i32 || key == Number::i64) defines.emplace_back("SIGNED");
  return defines;
}

}  // namespace

RadixSort::RadixSort(Device& device, Number key)
    : device_(device),
      key_bytes_(Type{key}.bytes()),
      program_(device.build(read_resource("kernels/radix_sort.cl"), key_defines(key))),
      scan_(device) {}

void RadixSort::run(const Buffer& keys, const Buffer& perm, std::uint32_t count, int bits) {
  if (count == 0) return;
  const size_t groups = device_.groups_for(count / 8);
  const auto counters = static_cast<std::uint32_t>(groups << digit_bits);
  device_.reserve(counts_, (counters + 1) * sizeof(std::uint32_t));
  device_.reserve(spare_keys_, count * key_bytes_);
  device_.reserve(spare_perm_, count * sizeof(std::uint32_t));

  std::pair from{keys, perm};
  std::pair to{spare_keys_, spare_perm_};
  const std::uint32_t end = std::clamp(bits, 1, static_cast<int>(8 * key_bytes_));
  for (std::uint32_t shift = 0; shift < end; shift += digit_bits) {
    device_.launch(program_.at("count_digits").with(from.first, count, shift, counts_), groups);
    scan_.run(counts_, counters);
    device_.launch(program_.at("scatter_digits")
                       .with(from.first, from.second, count, shift, counts_, to.first, to.second),
                   groups);
    std::swap(from, to);
  }
  device_.copy(from.first, keys, count * key_bytes_);
  device_.copy(from.second, perm, count * sizeof(std::uint32_t));
}

}  // namespace sphlume
