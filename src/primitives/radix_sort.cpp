// The radix sort, which makes a pass for each 8 bits of the keys' range.
#include <algorithm>
#include <bit>

#include "primitives/scan.hpp"
#include "primitives/sort_kernels.hpp"

namespace sphlume {
namespace {

constexpr int digit_bits = 8;

class RadixSort : public Sort {
 public:
  // Either size of key then fits a tile into 48 KB of local memory, or into the 32 that all devices have.
  RadixSort(Device& device, Number key)
      : device_(device),
        items_((device.info().local_memory >= 48 << 10 ? 64 : 32) / Type{key}.bytes()),
        program_(build_sort(device, "kernels/radix_sort.cl", key, {"ITEMS=" + std::to_string(items_)})),
        scan_(device),
        spare_(device, key) {}

  void sort(const Buffer& keys, const Buffer& perm, std::uint32_t count, std::optional<int> bits,
            const Keyed& lent) override {
    if (count == 0) return;
    const Stretches cut = stretches_for(count);
    const Range range = bits ? Range{0, 0, *bits} : measure(keys, count, cut);
    const std::uint32_t counters = cut.groups << digit_bits;
    device_.reserve(counts_, (counters + 1) * sizeof(std::uint32_t));
    const int passes = std::max(1, (range.bits + digit_bits - 1) / digit_bits);
    const std::uint32_t is_scanned = device_.loops() == Loops::cpu || cut.groups > 96 ? 1 : 0;
    spare_.alternate(
        {keys, perm}, lent, count, passes, false, [&](int pass, const Keyed& from, const Keyed& to) {
          const std::uint32_t shift = range.lowest_bit + pass * digit_bits;
          device_.launch(program_.at("count_digits")
                             .with(from.keys, count, cut.length, range.least, shift, is_scanned, counts_),
                         cut.groups);
          if (is_scanned != 0) scan_.to_offsets(counts_, counters);
          device_.launch(program_.at("scatter_digits")
                             .with(from.keys, pass == 0 ? Buffer() : from.perm, count, cut.length,
                                   range.least, shift, is_scanned, counts_, to.keys, to.perm),
                         cut.groups);
        });
  }

 private:
  struct Stretches {
    std::uint32_t groups, length;
  };

  /// The keys' distances from the least differ only in so many bits from the lowest on.
  struct Range {
    std::uint64_t least;
    int lowest_bit, bits;
  };

  [[nodiscard]] Stretches stretches_for(std::uint32_t count) const {
    const bool gpu = device_.loops() == Loops::gpu;
    const std::uint32_t tile = gpu ? items_ * device_.group_size() : 8192;
    const std::uint32_t most_groups = device_.info().compute_units * (gpu ? 16 : 4);
    const std::uint32_t length = ((count - 1) / tile / most_groups + 1) * tile;
    return {(count - 1) / length + 1, length};
  }

  Range measure(const Buffer& keys, std::uint32_t count, const Stretches& cut) {
    using Extremes = std::array<std::uint64_t, 3>;
    device_.reserve(counts_, cut.groups * sizeof(Extremes));
    device_.launch(program_.at("find_range").with(keys, count, cut.length, counts_), cut.groups);
    std::uint64_t least = UINT64_MAX;
    std::uint64_t most = 0;
    std::uint64_t differing = 0;
    for (const auto& [low, high, bits] : device_.download<Extremes>(counts_, cut.groups)) {
      least = std::min(least, low);
      most = std::max(most, high);
      differing |= bits;
    }
    const int lowest_bit = differing == 0 ? 0 : std::countr_zero(differing);
    return {least, lowest_bit, static_cast<int>(std::bit_width(most - least)) - lowest_bit};
  }

  Device& device_;
  std::uint32_t items_;
  Program program_;
  Scan scan_;
  SpareKeys spare_;
  Buffer counts_;
};

}  // namespace

std::unique_ptr<Sort> make_radix_sort(Device& device, Number key) {
  return std::make_unique<RadixSort>(device, key);
}

}  // namespace sphlume
