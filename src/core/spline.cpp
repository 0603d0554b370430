#include "core/spline.hpp"

#include <algorithm>
#include <cmath>

namespace sphlume {

Spline::Spline(Numbers times, Numbers values)
    : times_(std::move(times)), values_(std::move(values)), slopes_(times_.size()) {
  // A slope that is limited stays so, and the others are found again round it.
  std::vector<bool> is_fixed(times_.size());
  constexpr int most_rounds = 20;
  bool has_changed = true;
  for (int round = 0; round < most_rounds && has_changed; ++round) {
    solve_slopes(is_fixed);
    has_changed = false;
    for (size_t k = 0; k < slopes_.size(); ++k) {
      const double limited = limited_slope(k);
      if (limited == slopes_[k] || is_resolved(k)) continue;
      slopes_[k] = limited;
      is_fixed[k] = has_changed = true;
    }
  }
}

/// Whether the curvature changes steadily over the five samples round this one, as it does in a sine with 15
/// or more samples to a period. To flatten the crest of such a curve would spoil its acceleration.
bool Spline::is_resolved(size_t k) const {
  constexpr size_t window = 5;
  if (times_.size() < window + 2) return false;
  const size_t first = std::clamp(k, window / 2 + 1, times_.size() - window / 2 - 2) - window / 2;
  std::array<double, window> curvatures{};
  for (size_t n = first; n < first + window; ++n)
    curvatures[n - first] = (secant(n) - secant(n - 1)) / (gap(n) + gap(n - 1));
  const double largest = std::max(std::ranges::max(curvatures), -std::ranges::min(curvatures));
  for (size_t n = 1; n + 1 < window; ++n) {
    if (std::abs(curvatures[n - 1] - 2 * curvatures[n] + curvatures[n + 1]) >= 0.2 * largest) return false;
  }
  return true;
}

/// A cubic is monotone if its slopes are from 0 to 3 times its secant's.
double Spline::limited_slope(size_t k) const {
  const double before = secant(k == 0 ? 0 : k - 1);
  const double after = secant(std::min(k, times_.size() - 2));
  return std::clamp(slopes_[k], 3 * std::min(std::max(before, after), 0.0),
                    3 * std::max(std::min(before, after), 0.0));
}

/// Makes the second derivative continuous at each free sample, and zero at a free end. The system is
/// tridiagonal, and solved by the Thomas algorithm.
void Spline::solve_slopes(const std::vector<bool>& is_fixed) {
  const size_t last = times_.size() - 1;
  Numbers upper(last + 1);
  for (size_t k = 0; k <= last; ++k) {
    if (is_fixed[k]) continue;
    const double left = k > 0 ? 1 / gap(k - 1) : 0;
    const double right = k < last ? 1 / gap(k) : 0;
    double diagonal = 2 * (left + right);
    double source = k < last ? 3 * right * secant(k) : 0;
    if (k > 0) {
      diagonal -= left * upper[k - 1];
      source += left * (3 * secant(k - 1) - slopes_[k - 1]);
    }
    upper[k] = right / diagonal;
    slopes_[k] = source / diagonal;
  }
  for (size_t k = last; k-- > 0;) slopes_[k] -= upper[k] * slopes_[k + 1];
}

std::array<double, 4> Spline::at(double t) const {
  if (std::isnan(t)) return {t, t, t, t};
  if (t < times_.front() || t >= times_.back())
    return {t < times_.front() ? values_.front() : values_.back(), 0, 0, 0};
  const size_t k = std::ranges::upper_bound(times_, t) - times_.begin() - 1;
  const double s = t - times_[k];
  const double square = (3 * secant(k) - 2 * slopes_[k] - slopes_[k + 1]) / gap(k);
  const double cube = (slopes_[k] + slopes_[k + 1] - 2 * secant(k)) / (gap(k) * gap(k));
  return {values_[k] + s * (slopes_[k] + s * (square + s * cube)),
          slopes_[k] + s * (2 * square + 3 * s * cube), 2 * square + 6 * s * cube, 6 * cube};
}

}  // namespace sphlume
