// What a device does behind its interface to save launches changes no value.
#include <gmock/gmock.h>

#include "on_device.hpp"
#include "particles/scalar_block.hpp"

namespace sphlume {
namespace {

class Launches : public OnDevice {};

TEST_P(Launches, AKernelGoesOnWithBuffersOnceMemoryIsTooFullForAddresses) {
  device.pass_addresses(true);
  Kernel kernel = device
                      .build_addressable(R"(
KERNEL note(uint place, ADDRESSABLE(int, out)) {
  OPEN_BUFFER(int, out);
#ifdef BY_ADDRESS
  if (get_global_id(0) == 0) out[place] = 1;
#else
  if (get_global_id(0) == 0) out[place] = 2;
#endif
})")
                      .at("note");
  const Buffer out = device.upload(std::vector<std::int32_t>(2));
  const auto note = [&](std::uint32_t place) {
    kernel.with(place).add_addressable(out);
    device.launch(kernel, 1);
  };
  const bool had_addresses = device.has_addresses();
  note(0);
  // None of it is touched, so it takes no memory.
  std::vector<Buffer> ballast(5);
  for (Buffer& each : ballast) each = device.allocate(std::min<size_t>(device.info().memory / 16, 1 << 30));
  note(1);
  EXPECT_THAT(device.download<std::int32_t>(out, 2), testing::ElementsAre(had_addresses ? 1 : 2, 2));
}

TEST_P(Launches, ScalarsThatHostAndDeviceWriteInAnyOrderHaveTheLastValue) {
  ScalarBlock block(device);
  std::vector<Variable> scalars(300, {.type = {Number::u32}, .value = {0}});
  for (Variable& scalar : scalars) block.place(scalar);
  block.upload();
  std::vector<std::uint32_t> expected(scalars.size());
  for (int round = 0; round < 3000; ++round) {
    const size_t k = random() % (round % 2 == 0 ? 4 : scalars.size());
    // Few values, so that the host often sets the one that it had before the device wrote.
    expected[k] = random() % 3 * 0x01010101;
    const Bytes value = pack({static_cast<double>(expected[k])}, scalars[k].type);
    if (round % 1000 < 500 && random() % 3 == 0) {
      device.fill(block.for_writing(scalars[k]), value, 1, scalars[k].offset);
    } else {
      block.set(scalars[k], value);
    }
    const size_t other = random() % 40;
    if (other >= 4) continue;
    ASSERT_EQ(block.get(scalars[other])[0], expected[other]);
  }
  EXPECT_EQ(device.download<std::uint32_t>(block.for_writing(), scalars.size(), scalars[0].offset / 4),
            expected);
}

WITH_BOTH_LOOPS(Launches);

}  // namespace
}  // namespace sphlume
