// A curve through samples that does not overshoot them.
#pragma once

#include "core/types.hpp"

namespace sphlume {

/// A natural cubic spline, with the slopes of Hyman's filter (SIAM J. Sci. Stat. Comput. 4, 1983) wherever it
/// would leave the range of two neighbouring samples. It rests between equal samples. Only a peak that the
/// samples resolve may lie between two of them. The second derivative jumps only where a slope was limited.
class Spline {
 public:
  /// `times` must rise, and be at least two.
  Spline(Numbers times, Numbers values);

  /// The value and its first three derivatives. Outside the times it rests at the nearer end.
  [[nodiscard]] std::array<double, 4> at(double t) const;
  [[nodiscard]] const Numbers& times() const { return times_; }
  [[nodiscard]] const Numbers& values() const { return values_; }
  /// At the samples.
  [[nodiscard]] const Numbers& slopes() const { return slopes_; }

 private:
  [[nodiscard]] double gap(size_t k) const { return times_[k + 1] - times_[k]; }
  [[nodiscard]] double secant(size_t k) const { return (values_[k + 1] - values_[k]) / gap(k); }
  [[nodiscard]] bool is_resolved(size_t k) const;
  [[nodiscard]] double limited_slope(size_t k) const;
  void solve_slopes(const std::vector<bool>& is_fixed);

  Numbers times_, values_, slopes_;
};

}  // namespace sphlume
