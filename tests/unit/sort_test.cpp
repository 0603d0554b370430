// Every sort, with every type of key, against the plain twin, on seeded random input.
#include "primitives/sort.hpp"

#include <algorithm>
#include <bit>

#include "on_device.hpp"
#include "primitives/plain.hpp"

namespace sphlume {
namespace {

/// Round a warp, a group, the tiles of each sort and their halves, and past several groups' stretches.
std::vector<std::uint32_t> lengths_for(const std::string& algorithm) {
  const bool is_quadratic = algorithm == "network";
  std::vector<std::uint32_t> lengths{0, 1, 2, 3, is_quadratic ? 3333U : 70'001U};
  for (const std::uint32_t block : {32, 256, 512, 1024, 2048, 4096, 8192}) {
    if (!is_quadratic || block <= 1024) lengths.insert(lengths.end(), {block - 1, block, block + 1});
  }
  return lengths;
}

template <class Key>
std::vector<Key> special_keys() {
  using Limits = std::numeric_limits<Key>;
  std::vector<Key> keys{
      0, 1, static_cast<Key>(-1), Limits::lowest(), Limits::min(), Limits::max(), Limits::max() - 1};
  if constexpr (std::is_floating_point_v<Key>) {
    for (const Key key : {Key{0}, Limits::infinity(), Limits::quiet_NaN(), Limits::denorm_min()})
      keys.insert(keys.end(), {key, -key});
  }
  return keys;
}

class Sorts : public OnDevice {
 protected:
  template <class Key>
  void expect_sorts(Sort& sort, const std::vector<Key>& keys, const char* what,
                    std::optional<int> bits = {}) {
    const Buffer sorted = device.upload(keys);
    const Buffer perm = device.allocate(keys.size() * sizeof(std::uint32_t));
    sort.run(sorted, perm, keys.size(), bits);
    const std::vector<std::uint32_t> expected = plain::sort_permutation(keys);
    EXPECT_TRUE(device.download<std::uint32_t>(perm, keys.size()) == expected) << keys.size() << what;
    // As bytes, because a NaN equals nothing.
    const std::vector<Key> in_order = plain::gather(keys, expected);
    EXPECT_TRUE(std::ranges::equal(device.download<std::byte>(sorted, sorted.bytes()),
                                   std::as_bytes(std::span(in_order))))
        << keys.size() << what;
  }

  template <class Key>
  void expect_sorts_type(const std::string& algorithm, Number number) {
    SCOPED_TRACE(Type{number}.name());
    const auto sort = make_sort(algorithm, device, number);
    const std::vector<Key> special = special_keys<Key>();
    for (const std::uint32_t length : lengths_for(algorithm)) {
      std::vector<Key> keys(length);
      for (Key& key : keys) key = std::bit_cast<std::array<Key, 8 / sizeof(Key)>>(random()).front();
      expect_sorts(*sort, keys, " keys of any bits");
      keys = plain::gather(keys, plain::sort_permutation(keys));
      expect_sorts(*sort, keys, " sorted keys");
      std::ranges::reverse(keys);
      expect_sorts(*sort, keys, " reversed keys");
      expect_sorts(*sort, std::vector<Key>(length, 7), " equal keys");
      for (Key& key : keys) key = special[random() % special.size()];
      expect_sorts(*sort, keys, " extreme keys");
    }
  }

  void expect_sorts_every_type(const std::string& algorithm) {
    expect_sorts_type<std::uint32_t>(algorithm, Number::u32);
    expect_sorts_type<std::int32_t>(algorithm, Number::i32);
    expect_sorts_type<std::uint64_t>(algorithm, Number::u64);
    expect_sorts_type<std::int64_t>(algorithm, Number::i64);
    expect_sorts_type<float>(algorithm, Number::f32);
    expect_sorts_type<double>(algorithm, Number::f64);
  }
};

TEST_P(Sorts, Radix) { expect_sorts_every_type("radix"); }
TEST_P(Sorts, Merge) { expect_sorts_every_type("merge"); }
TEST_P(Sorts, Bitonic) { expect_sorts_every_type("bitonic"); }
TEST_P(Sorts, Network) { expect_sorts_every_type("network"); }

TEST_P(Sorts, RadixIsCompleteWhenItIsToldTheBits) {
  const auto sort = make_sort("radix", device, Number::u64);
  for (const int bits : {1, 8, 9, 17, 24, 33})
    expect_sorts(*sort, draw<std::uint64_t>(5001, 0, (1ULL << bits) - 1), " keys", bits);
}

TEST_P(Sorts, RadixTakesStretchesOfSeveralTiles) {
  const size_t length = 3 * 16 * 4096 * size_t{device.info().compute_units} + 5;
  expect_sorts(*make_sort("radix", device, Number::u32), draw<std::uint32_t>(length, 0, 99'999), " keys");
}

TEST_P(Sorts, RadixMakesOnlyThePassesThatTheRangeNeeds) {
  Device counting(device.info(), GetParam(), true);
  const auto launches = [&](const std::vector<std::int64_t>& keys) {
    const Buffer perm = counting.allocate(keys.size() * sizeof(std::uint32_t));
    make_sort("radix", counting, Number::i64)->run(counting.upload(keys), perm, keys.size(), {});
    EXPECT_EQ(counting.download<std::uint32_t>(perm, keys.size()), plain::sort_permutation(keys));
    return counting.take_timings().front().second.launches;
  };
  // Two passes do for all three: across zero, far from it, and with the lowest bits alike.
  const size_t of_two_passes = launches(draw<std::int64_t>(999, -30'000, 30'000));
  std::vector<std::int64_t> far = draw<std::int64_t>(999, INT64_MAX - 60'000, INT64_MAX);
  EXPECT_EQ(launches(far), of_two_passes);
  for (std::int64_t& key : far) key = key % 60'000 << 20;
  EXPECT_EQ(launches(far), of_two_passes);
  EXPECT_EQ(launches(draw<std::int64_t>(999, INT64_MIN, INT64_MAX)) - 1, 4 * (of_two_passes - 1));
}

WITH_BOTH_LOOPS(Sorts);

}  // namespace
}  // namespace sphlume
