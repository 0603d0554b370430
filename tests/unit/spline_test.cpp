// The curve through a motion's table: no overshoot between sparse rows, and no noise in its acceleration.
#include "core/spline.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>

#include "core/smoothing.hpp"

namespace sphlume {
namespace {

using Signal = std::function<double(double)>;

struct Log {
  Numbers times, samples;

  Log(const Signal& signal, double rate, double duration, double jitter = 0) {
    for (int k = 0; k <= rate * duration; ++k)
      samples.push_back(signal(times.emplace_back((k + jitter * std::sin(1.0 * k * k)) / rate)));
  }

  [[nodiscard]] Spline curve() const {
    const auto smoothed = smooth(times, samples, 0);
    return {times, smoothed ? smoothed->values : samples};
  }
};

/// The root mean square of the acceleration's error, over that of the acceleration.
double acceleration_error(const Spline& curve, const Signal& exact, double from, double to) {
  double errors = 0;
  double sizes = 0;
  for (int k = 0; k < 5000; ++k) {
    const double t = from + (to - from) * k / 5000;
    const double wanted = (exact(t + 1e-4) - 2 * exact(t) + exact(t - 1e-4)) / 1e-8;
    errors += std::pow(curve.at(t)[2] - wanted, 2);
    sizes += wanted * wanted;
  }
  return std::sqrt(errors / sizes);
}

double sway(double t) { return 0.02 * std::sin(5 * t); }

TEST(Spline, StaysBetweenNeighbouringRowsOfARandomSparseTable) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> chance;
    Numbers times{0};
    Numbers values{0};
    while (times.size() < 2 + seed % 70) {
      times.push_back(times.back() + std::pow(100, chance(random) - 1));
      values.push_back(chance(random) < 0.3 ? values.back() : chance(random));
    }
    ASSERT_FALSE(smooth(times, values, 0)) << seed;
    const Spline curve(times, values);
    for (size_t k = 0; k + 1 < times.size(); ++k) {
      EXPECT_EQ(curve.at(times[k])[0], values[k]);
      for (int part = 1; part < 20; ++part) {
        const double value = curve.at(std::lerp(times[k], times[k + 1], part / 20.0))[0];
        ASSERT_GE(value, std::min(values[k], values[k + 1]) - 1e-12) << seed;
        ASSERT_LE(value, std::max(values[k], values[k + 1]) + 1e-12) << seed;
      }
    }
  }
}

TEST(Spline, KeepsTheCrestsOfASineThatTheRowsResolve) {
  const Log log(sway, 20.3 * 5 / (2 * std::numbers::pi), 10);
  EXPECT_LT(acceleration_error(log.curve(), sway, 1, 9), 0.01);
}

TEST(Smoothing, RecoversTheAccelerationOfNoisyLogs) {
  const Signal sea = [](double t) { return 0.05 * std::sin(3 * t) + 0.02 * std::sin(7.3 * t + 1) + 0.1 * t; };
  const Signal packet = [](double t) { return 0.1 * std::exp(-std::pow(t - 4, 2)) * std::sin(9 * t); };
  for (const Signal& signal : {Signal(sway), sea, packet}) {
    for (const double rate : {100, 1000, 10'000}) {
      for (unsigned seed = 0; seed < 5; ++seed) {
        std::mt19937 random(seed);
        std::normal_distribution<double> noise(0, 1e-4);
        const Log log([&](double t) { return signal(t) + noise(random); }, rate, 5 + seed, 0.08 * seed);
        const auto smoothed = smooth(log.times, log.samples, 0);
        ASSERT_TRUE(smoothed);
        EXPECT_NEAR(smoothed->noise, 1e-4, 0.3e-4);
        // At its ends a fit has samples on one side only.
        const Spline curve(log.times, smoothed->values);
        EXPECT_LT(acceleration_error(curve, signal, 0.3, 4.7 + seed), 0.04) << rate << " Hz, seed " << seed;
        EXPECT_LT(acceleration_error(curve, signal, 0, 5 + seed), 0.07) << rate << " Hz, seed " << seed;
      }
    }
  }
}

TEST(Smoothing, RecoversTheAccelerationOfRoundedLogs) {
  for (const double rate : {40, 100, 1000, 20'000}) {
    const Log log([](double t) { return std::round(sway(t) / 1e-4) * 1e-4; }, rate, 7);
    EXPECT_LT(acceleration_error(log.curve(), sway, 0, 7), 0.05) << rate << " Hz";
  }
}

TEST(Smoothing, LeavesExactAndSparseTablesAlone) {
  const Signal lifts = [](double t) { return std::clamp(2 * std::abs(std::fmod(t, 2) - 1) - 0.5, 0.0, 1.0); };
  for (const Log& log : {Log(sway, 7, 30), Log(sway, 1000, 3), Log(lifts, 12, 20), Log(lifts, 200, 20)})
    EXPECT_FALSE(smooth(log.times, log.samples, 1e-3)) << log.times.size() << " rows";
}

TEST(Smoothing, FollowsASuddenLiftToWithinTheNoise) {
  const Signal gate = [](double t) { return 1.5 * std::clamp(t - 1, 0.0, 0.2); };
  std::mt19937 random(1);
  std::normal_distribution<double> noise(0, 1e-4);
  const Spline curve = Log([&](double t) { return gate(t) + noise(random); }, 500, 5).curve();
  for (int k = 0; k < 2500; ++k) ASSERT_NEAR(curve.at(k / 500.0)[0], gate(k / 500.0), 8e-4) << k;
  // Differences of the rows would give some 60 m/s^2 while it rests.
  for (int k = 1000; k < 2400; ++k) ASSERT_LT(std::abs(curve.at(k / 500.0)[2]), 0.05) << k;
}

TEST(Smoothing, TakesAChannelOfNoiseAloneForRest) {
  std::mt19937 random(2);
  std::normal_distribution<double> noise(0, 1e-4);
  const Log log([&](double) { return noise(random); }, 1000, 4);
  const auto smoothed = smooth(log.times, log.samples, 1e-3);
  ASSERT_TRUE(smoothed);
  EXPECT_LT(std::ranges::max(smoothed->values) - std::ranges::min(smoothed->values), 5e-5);
}

}  // namespace
}  // namespace sphlume
