// Runs a test on the default device twice: with the loops for a GPU, and with those for a CPU.
#pragma once

#include <gtest/gtest.h>

#include <random>

#include "device/device.hpp"

namespace sphlume {

class OnDevice : public testing::TestWithParam<Loops> {
 protected:
  Device device{choose_device(list_devices(), ""), GetParam()};
  std::mt19937_64 random{20050101};

  template <class T>
  std::vector<T> draw(size_t count, T low, T high) {
    std::conditional_t<std::is_integral_v<T>, std::uniform_int_distribution<T>,
                       std::uniform_real_distribution<T>>
        distribution(low, high);
    std::vector<T> values(count);
    for (T& value : values) value = distribution(random);
    return values;
  }
};

inline std::string name_of_loops(const testing::TestParamInfo<Loops>& info) {
  return info.param == Loops::gpu ? "gpu" : "cpu";
}

}  // namespace sphlume

#define WITH_BOTH_LOOPS(suite) \
  INSTANTIATE_TEST_SUITE_P(Loops, suite, testing::Values(Loops::gpu, Loops::cpu), name_of_loops)
