// The scan, the reduction and the permutations against their plain twins, on seeded random input.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "on_device.hpp"
#include "primitives/permute.hpp"
#include "primitives/plain.hpp"
#include "primitives/reduction.hpp"
#include "primitives/scan.hpp"

namespace sphlume {
namespace {

using Indices = std::vector<std::uint32_t>;

/// Round the sizes of a tile, of a group's stretch, and of several groups'.
constexpr std::array<std::uint32_t, 11> counts{0, 1, 2, 3, 255, 256, 257, 2049, 4096, 33'331, 200'003};

class Primitives : public OnDevice {
 protected:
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
    scan.to_offsets(buffer, count);
    EXPECT_EQ(device.download<std::uint32_t>(buffer, count + 1), plain::scan(values, 0U, std::plus()))
        << count << " values";
  }
}

TEST_P(Primitives, ScanGivesARunningMinimumWithOrWithoutEachElement) {
  Scan scan(device, Combination::named("min", {}));
  for (const std::uint32_t count : counts) {
    std::vector<float> values = draw<float>(count, -99, 99);
    for (size_t k = 0; k < count; ++k) values[k] -= static_cast<float>(k);
    const auto totals = plain::scan(values, HUGE_VALF, [](float a, float b) { return std::min(a, b); });
    const Buffer out = device.allocate(count * sizeof(float));
    scan.run(device.upload(values), count, Scan::Form::inclusive, out);
    EXPECT_EQ(device.download<float>(out, count), std::vector(totals.begin() + 1, totals.end()));
    scan.run(device.upload(values), count, Scan::Form::exclusive, out);
    EXPECT_EQ(device.download<float>(out, count), std::vector(totals.begin(), totals.end() - 1));
  }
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

TEST_P(Primitives, ManyStretchesAreGatheredInPlaceThroughAnyRoomOrIntoSpares) {
  Permute permute(device);
  // The elements from 100 on are shuffled among themselves, and come to lie 3 earlier.
  constexpr std::uint32_t count = 5000, first = 97, former = 100;
  Indices perm = shuffled(count);
  for (std::uint32_t& each : perm) each += former;
  perm.insert(perm.begin(), first, 0);
  for (const size_t room : {size_t{48} * count, size_t{600} * count}) {
    std::vector<Stretch> stretches;
    std::vector<std::vector<std::uint8_t>> expected;
    for (size_t k = 0; k < 30; ++k) {
      const size_t size = std::array{1, 2, 4, 8, 12, 16, 48}[k % 7];
      std::vector<std::uint8_t> values(count * size);
      std::ranges::generate(values, std::ref(random));
      stretches.push_back({device.upload(values), size, first, first + count, {former, first}});
      expected.emplace_back();
      for (const std::uint32_t from : std::span(perm).subspan(first))
        std::copy_n(&values[(from - former) * size], size, std::back_inserter(expected.back()));
    }
    std::vector<Buffer> spares(device.has_addresses() ? stretches.size() : 0);
    for (size_t k = 0; k < spares.size(); ++k) spares[k] = device.allocate(expected[k].size());
    if (!spares.empty()) permute.gather_into(stretches, device.upload(perm), spares);
    for (size_t k = 0; k < spares.size(); ++k)
      EXPECT_EQ(device.download<std::uint8_t>(spares[k], expected[k].size()), expected[k]) << k;
    permute.gather_in_place(stretches, device.upload(perm), device.allocate(room));
    for (size_t k = 0; k < stretches.size(); ++k)
      EXPECT_EQ(device.download<std::uint8_t>(stretches[k].buffer, expected[k].size()), expected[k]) << k;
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
  Reduction sum(device, {{Number::i64}, "c = a + b;", {5}});
  for (const std::uint32_t count : counts) {
    const auto values = draw<std::int64_t>(count, -1'000'000'000'000, 1'000'000'000'000);
    EXPECT_EQ(reduce<std::int64_t>(sum, {device.upload(values), count}),
              plain::reduce(values, std::int64_t{5}, std::plus()));
  }
}

TEST_P(Primitives, ASumOfFloatsIsAccurateAndRepeatsItsBits) {
  Reduction sum(device, Combination::named("sum", {}));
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
  Reduction most(device, {Type::vector(2), "c = fmax(a, b);", {-9, -9}});
  for (const std::uint32_t count : counts) {
    const auto values = draw<float>(2 * size_t{count}, -1, 1);
    std::vector<SetNumber> sets;
    Pair expected{-9, -9};
    for (size_t k = 0; k < count; ++k) {
      if (sets.emplace_back(random() % 5) % 3 != 1) continue;
      expected = {std::max(expected[0], values[2 * k]), std::max(expected[1], values[2 * k + 1])};
    }
    EXPECT_EQ(reduce<Pair>(most, {device.upload(values), count, device.upload(sets),
                                  device.upload((SetMask::of(1) | SetMask::of(4)).bitmap())}),
              expected);
  }
}

TEST_P(Primitives, ReductionOfMatricesActsOnEachEntry) {
  const Type matrix{Number::f32, TensorRank::matrix, 3};
  Reduction most(device, Combination::named("max", matrix));
  for (const std::uint32_t count : counts) {
    using Padded = std::array<float, 12>;
    const auto values = draw<float>(12 * size_t{count}, -1, 1);
    const auto found = reduce<Padded>(most, {device.upload(values), count});
    for (int entry = 0; entry < matrix.components(); ++entry) {
      float expected = -HUGE_VALF;
      for (size_t k = matrix.place(entry); k < values.size(); k += 12)
        expected = std::max(expected, values[k]);
      EXPECT_EQ(found.at(matrix.place(entry)), expected) << count << " matrices";
    }
  }
}

WITH_BOTH_LOOPS(Primitives);

}  // namespace
}  // namespace sphlume
