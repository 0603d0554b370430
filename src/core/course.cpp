#include "core/course.hpp"

#include <algorithm>
#include <utility>

namespace sphlume {

Course::Course(Spline samples, int order) : samples_(std::move(samples)), order_(order) {
  const Numbers& times = samples_.times();
  for (size_t k = 0; order > 0 && k + 1 < times.size(); ++k) {
    const auto [second, first] = integrals(k, times[k + 1] - times[k]);
    second_integrals_.push_back(second);
    first_integrals_.push_back(first);
  }
}

/// Taylor's series, which is exact for a cubic.
std::array<double, 2> Course::integrals(size_t k, double after) const {
  const auto [a, b, c, d] = samples_.at(samples_.times()[k]);
  const double s = after;
  return {
      second_integrals_[k] + s * (first_integrals_[k] + s / 2 * (a + s / 3 * (b + s / 4 * (c + s / 5 * d)))),
      first_integrals_[k] + s * (a + s / 2 * (b + s / 3 * (c + s / 4 * d)))};
}

std::array<double, 3> Course::at(double t) const {
  const auto [value, slope, bend, third] = samples_.at(t);
  if (order_ == 0) return {value, slope, bend};
  const Numbers& times = samples_.times();
  if (!(t >= times.front())) return {};
  if (t >= times.back()) return {(order_ == 1 ? first_integrals_ : second_integrals_).back(), 0, 0};
  const size_t k = std::ranges::upper_bound(times, t) - times.begin() - 1;
  const auto [second, first] = integrals(k, t - times[k]);
  return order_ == 1 ? std::array{first, value, slope} : std::array{second, first, value};
}

const Numbers& Course::speeds() const {
  return order_ == 0 ? samples_.slopes() : order_ == 1 ? samples_.values() : first_integrals_;
}

}  // namespace sphlume
