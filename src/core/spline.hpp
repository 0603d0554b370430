#pragma once

// A curve through samples, with a continuous second derivative.
#include "core/types.hpp"

namespace sphlume {

class Spline {
 public:
  /// `times` must rise, and be at least two. Dense samples that are noisy or rounded are smoothed by just as
  /// much as their noise, and by no more than a thousandth of their range. Others are met exactly.
  Spline(Numbers times, const Numbers& samples);

  /// The value and its first two derivatives. Outside the times it rests at the nearer end.
  [[nodiscard]] std::array<double, 3> at(double t) const;

 private:
  /// Returns the root mean square of what it misses the samples by.
  double fit(const Numbers& samples, double stiffness);

  Numbers times_, values_, bends_;
};

}  // namespace sphlume
