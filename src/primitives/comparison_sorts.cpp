// The merge, bitonic and odd-even sorts.
#include <fmt/format.h>

#include <bit>

#include "primitives/sort_kernels.hpp"

namespace sphlume {
namespace {

constexpr std::uint32_t tile = 1024;

std::uint32_t parts(std::uint32_t count, std::uint32_t each) { return (count + each - 1) / each; }

class ComparisonSort : public Sort {
 public:
  ComparisonSort(std::string algorithm, Device& device, Number key)
      : algorithm_(std::move(algorithm)),
        device_(device),
        chunk_(device.loops() == Loops::gpu ? 4 : tile),
        program_(build_sort(device, "kernels/comparison_sorts.cl", key,
                            {fmt::format("TILE={}", tile), fmt::format("CHUNK={}", chunk_)})),
        spare_(device, key) {}

  void sort(const Buffer& keys, const Buffer& perm, std::uint32_t count, std::optional<int> /*bits*/,
            const Keyed& lent) override {
    if (count == 0) return;
    if (algorithm_ == "network") return odd_even({keys, perm}, count);
    bitonic_tiles({keys, perm}, count, true);
    algorithm_ == "merge" ? merge_tiles({keys, perm}, lent, count) : bitonic_merges({keys, perm}, count);
  }

 private:
  void bitonic_tiles(const Keyed& data, std::uint32_t count, bool whole) {
    device_.launch(program_.at("bitonic_tiles").with(data.keys, data.perm, count, std::uint32_t{whole}),
                   parts(count, tile));
  }

  void bitonic_merges(const Keyed& data, std::uint32_t count) {
    const std::uint32_t pairs = std::bit_ceil(count) / 2;
    for (std::uint32_t widest = tile; widest < count; widest *= 2) {
      for (std::uint32_t gap = widest; gap >= tile; gap /= 2) {
        const std::uint32_t flip = gap == widest ? 2 * gap - 1 : gap;
        device_.launch_items(program_.at("bitonic_step").with(data.keys, data.perm, count, pairs, gap, flip),
                             pairs);
      }
      bitonic_tiles(data, count, false);
    }
  }

  void merge_tiles(const Keyed& data, const Keyed& lent, std::uint32_t count) {
    const auto passes = static_cast<int>(std::bit_width(parts(count, tile) - 1));
    spare_.alternate(data, lent, count, passes, true, [&](int pass, const Keyed& from, const Keyed& to) {
      device_.launch_items(
          program_.at("merge_runs").with(from.keys, from.perm, count, tile << pass, to.keys, to.perm),
          count / 4);
    });
  }

  /// Half tiles take the place of keys in the same network: sorting a tile is their exchange.
  void odd_even(const Keyed& data, std::uint32_t count) {
    const std::uint32_t rounds = count <= tile ? 1 : parts(count, tile / 2);
    for (std::uint32_t round = 0; round < rounds; ++round) {
      const std::uint32_t offset = round % 2 * tile / 2;
      device_.launch(
          program_.at("odd_even_tiles").with(data.keys, data.perm, count, offset, std::uint32_t{round == 0}),
          parts(count - offset, tile));
    }
  }

  std::string algorithm_;
  Device& device_;
  std::uint32_t chunk_;
  Program program_;
  SpareKeys spare_;
};

}  // namespace

std::unique_ptr<Sort> make_comparison_sort(const std::string& algorithm, Device& device, Number key) {
  return std::make_unique<ComparisonSort>(algorithm, device, key);
}

}  // namespace sphlume
