// The times at which the set-up looks ahead at a formula of `t`.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

/// A run that is counted in steps is looked at for this long.
inline constexpr double default_duration = 10;

inline double duration_of(const Clock& clock) {
  return std::isinf(clock.horizon) ? default_duration : clock.horizon;
}

/// From 0 to the duration, one in each of `count` equal stretches. The golden ratio places them there, so
/// that they are in step with no period.
inline Numbers sample_times(double duration, int count) {
  Numbers times;
  for (int k = 0; k < count; ++k) times.push_back(duration * (k + std::fmod(0.618034 * k, 1)) / count);
  times.push_back(duration);
  return times;
}

}  // namespace sphlume
