// The primitives against their plain twins, on seeded random input.
#include <cstring>

#include "on_device.hpp"
#include "primitives/permute.hpp"
#include "primitives/plain.hpp"
#include "primitives/radix_sort.hpp"
#include "primitives/reduction.hpp"

namespace sphlume {
namespace {

using Indices = std::vector<std::uint32_t>;

/// Round the sizes of a tile, of a group's stretch, and of several groups'.
constexpr std::array<std::uint32_t, 11> counts{0, 1, 2, 3, 255, 256, 257, 2049, 4096, 33'331, 200'003};

class Primitives : public OnDevice {
 protected:
  template <class Key>
  void expect_sorts(RadixSort& sort, const std::vector<Key>& keys, int bits = 64) {
    const Buffer sorted = device.upload(keys);
    const Buffer perm = device.allocate(keys.size() * sizeof(std::uint32_t));
    sort.run(sorted, perm, keys.size(), bits);
    const Indices expected = plain::sort_permutation(keys);
    EXPECT_EQ(device.download<std::uint32_t>(perm, keys.size()), expected) << keys.size() << " keys";
    // As bytes, because a NaN equals nothing.
    const std::vector<Key> in_order = plain::gather(keys, expected);
    EXPECT_TRUE(std::ranges::equal(device.download<std::byte>(sorted, sorted.bytes()),
                                   std::as_bytes(std::span(in_order))));
  }

  template <class Key>
  void expect_sorts_range(Number number, Key low, Key high) {
    RadixSort sort(device, number);
    for (const std::uint32_t count : counts) expect_sorts(sort, draw<Key>(count, low, high));
  }

  Indices shuffled(size_t count) {
    Indices perm(count);
    std::iota(perm.begin(), perm.end(), 0);
    std::ranges::shuffle(perm, random);
    return perm;
  }

  template <class T>
  T reduce(Reduction& reduction, const Reduction::Input& in) {
    const Buffer out = device.allocate(sizeof(T));
    reduction.run(in, out);
    return device.download<T>(out, 1).front();
  }
};

TEST_P(Primitives, ScanGivesTheSumBeforeEachElementAndTheTotal) {
  Scan scan(device);
  for (const std::uint32_t count : counts) {
    const Indices values = draw<std::uint32_t>(count, 0, 1000);
    const Buffer buffer = device.allocate((count + 1) * sizeof(std::uint32_t));
    device.write(buffer, std::as_bytes(std::span(values)));
    scan.run(buffer, count);
    EXPECT_EQ(device.download<std::uint32_t>(buffer, count + 1), plain::scan(values)) << count << " values";
  }
}

TEST_P(Primitives, SortTakesEveryKindOfKey) {
  expect_sorts_range<std::uint32_t>(Number::u32, 0, UINT32_MAX);
  expect_sorts_range<std::int32_t>(Number::i32, INT32_MIN, INT32_MAX);
  expect_sorts_range<std::uint64_t>(Number::u64, 0, UINT64_MAX);
  expect_sorts_range<std::int64_t>(Number::i64, INT64_MIN, INT64_MAX);
  expect_sorts_range<float>(Number::f32, -1e6, 1e6);
  expect_sorts_range<double>(Number::f64, -1e-3, 1e-3);
}

TEST_P(Primitives, SortKeepsEqualKeysInTheirOrder) {
  expect_sorts_range<std::uint64_t>(Number::u64, 7, 7);
  expect_sorts_range<std::int32_t>(Number::i32, -2, 2);
}

TEST_P(Primitives, SortOfFewBitsIsStillComplete) {
  RadixSort sort(device, Number::u64);
  for (const int bits : {1, 8, 9, 17, 24, 33})
    expect_sorts(sort, draw<std::uint64_t>(5001, 0, (1ULL << bits) - 1), bits);
}

TEST_P(Primitives, SortTiesBothZerosAndPutsNansLast) {
  RadixSort sort(device, Number::f32);
  const std::array<float, 8> special{0.0F, -0.0F, NAN, -NAN, INFINITY, -INFINITY, 1e-42F, -1};
  std::vector<float> keys;
  for (const size_t pick : draw<size_t>(999, 0, special.size() - 1)) keys.push_back(special.at(pick));
  expect_sorts(sort, keys);
}

TEST_P(Primitives, GatherAndScatterMoveElementsOfAnySize) {
  Permute permute(device);
  const auto check = [&]<size_t Size>(std::uint32_t count) {
    std::vector<std::array<std::uint8_t, Size>> values(count);
    for (auto& value : values) std::ranges::generate(value, std::ref(random));
    const Indices perm = shuffled(count);
    const Buffer out = device.allocate(count * Size);
    permute.gather(device.upload(values), {device.upload(perm), count}, Size, out);
    EXPECT_EQ((device.download<std::array<std::uint8_t, Size>>(out, count)), plain::gather(values, perm));
    permute.scatter(device.upload(values), {device.upload(perm), count}, Size, out);
    EXPECT_EQ((device.download<std::array<std::uint8_t, Size>>(out, count)), plain::scatter(values, perm));
  };
  for (const std::uint32_t count : counts) {
    check.operator()<1>(count);
    check.operator()<4>(count);
    check.operator()<8>(count);
    check.operator()<48>(count);
  }
}

TEST_P(Primitives, TheInverseIsThePermutationThatSortsAPermutation) {
  Permute permute(device);
  for (const std::uint32_t count : counts) {
    const Indices perm = shuffled(count);
    const Buffer inverse = device.allocate(count * sizeof(std::uint32_t));
    permute.invert({device.upload(perm), count}, inverse);
    EXPECT_EQ(device.download<std::uint32_t>(inverse, count), plain::sort_permutation(perm));
  }
}

TEST_P(Primitives, ARepeatedOrTooLargeIndexIsNoPermutation) {
  Permute permute(device);
  Indices perm = shuffled(4097);
  EXPECT_TRUE(permute.is_valid({device.upload(perm), 4097}));
  for (const std::uint32_t wrong : {perm[9], 4097U, UINT32_MAX}) {
    perm[4000] = wrong;
    EXPECT_FALSE(permute.is_valid({device.upload(perm), 4097})) << wrong;
  }
}

TEST_P(Primitives, ReductionOfWholeNumbersIsExactAndTakesTheNullOnce) {
  Reduction sum(device, {Number::i64}, "c = a + b;", {5});
  for (const std::uint32_t count : counts) {
    const auto values = draw<std::int64_t>(count, -1'000'000'000'000, 1'000'000'000'000);
    EXPECT_EQ(reduce<std::int64_t>(sum, {device.upload(values), count}),
              plain::reduce(values, std::int64_t{5}, std::plus()));
  }
}

TEST_P(Primitives, ASumOfFloatsIsAccurateAndRepeatsItsBits) {
  Reduction sum(device, {}, "c = a + b;", {0});
  for (const std::uint32_t count : counts) {
    const auto values = draw<float>(count, 0, 1);
    const double exact = plain::reduce(values, 0.0, std::plus());
    const auto first = reduce<float>(sum, {device.upload(values), count});
    EXPECT_NEAR(first, exact, 1e-6 * exact);
    EXPECT_EQ(reduce<float>(sum, {device.upload(values), count}), first);
  }
}

TEST_P(Primitives, ReductionOfVectorsTakesOnlyTheChosenSets) {
  using Pair = std::array<float, 2>;
  Reduction most(device, Type::vector(2), "c = fmax(a, b);", {-9, -9});
  for (const std::uint32_t count : counts) {
    const auto values = draw<float>(2 * size_t{count}, -1, 1);
    std::vector<std::uint8_t> sets;
    Pair expected{-9, -9};
    for (size_t k = 0; k < count; ++k) {
      if (sets.emplace_back(random() % 5) % 3 != 1) continue;
      expected = {std::max(expected[0], values[2 * k]), std::max(expected[1], values[2 * k + 1])};
    }
    EXPECT_EQ(reduce<Pair>(most, {device.upload(values), count, device.upload(sets), 0b10010}), expected);
  }
}

WITH_BOTH_LOOPS(Primitives);

}  // namespace
}  // namespace sphlume
