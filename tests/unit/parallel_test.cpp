// Work that is shared among the host's cores has the result that one core would give.
#include "core/parallel.hpp"

#include <gmock/gmock.h>

namespace sphlume {
namespace {

TEST(Parallel, BlocksCoverTheRangeInOrder) {
  const auto ends = [](size_t begin, size_t end) { return std::vector{begin, end}; };
  EXPECT_THAT(concatenate(map_blocks(10, ends, 4)), testing::ElementsAre(0, 4, 4, 8, 8, 10));
  EXPECT_THAT(concatenate(map_blocks(8, ends, 4)), testing::ElementsAre(0, 4, 4, 8));
  EXPECT_THAT(map_blocks(0, ends), testing::IsEmpty());
}

TEST(Parallel, TheFailureIsThatOfTheFirstTaskWhichFails) {
  const auto fail_from_500 = [](size_t k) {
    if (k >= 500) throw std::runtime_error(std::to_string(k));
  };
  for (int round = 0; round < 100; ++round) {
    EXPECT_THAT([&] { parallel_for(1000, fail_from_500); },
                testing::ThrowsMessage<std::runtime_error>(testing::StrEq("500")));
  }
}

}  // namespace
}  // namespace sphlume
