#include "core/spline.hpp"

#include <algorithm>
#include <cmath>

namespace sphlume {

namespace {

/// From the median of the fourth differences, in which a densely sampled curve has next to no part.
double noise_of(const Numbers& y) {
  constexpr size_t fewest = 50;
  if (y.size() < fewest) return 0;
  Numbers differences;
  for (size_t k = 4; k < y.size(); ++k) {
    if (y[k] != y[k - 4])
      differences.push_back(std::abs(y[k] - 4 * y[k - 1] + 6 * y[k - 2] - 4 * y[k - 3] + y[k - 4]));
  }
  if (differences.empty()) return 0;
  const auto middle = differences.begin() + std::ssize(differences) / 2;
  std::ranges::nth_element(differences, middle);
  // The median size of a normal deviate, and the gain of the difference.
  return std::min(*middle / (0.6745 * std::sqrt(70)), 1e-3 * (std::ranges::max(y) - std::ranges::min(y)));
}

}  // namespace

Spline::Spline(Numbers times, const Numbers& samples) : times_(std::move(times)) {
  const double noise = noise_of(samples);
  const double step = (times_.back() - times_.front()) / static_cast<double>(times_.size() - 1);
  // The curve averages over some (stiffness / step^3)^(1/4) samples.
  double stiffness = 0;
  for (int k = -10; k < 24 && noise > 0 && fit(samples, std::ldexp(std::pow(step, 3), k)) < noise; ++k)
    stiffness = std::ldexp(std::pow(step, 3), k);
  fit(samples, stiffness);
}

/// Reinsch's method, Numer. Math. 10 (1967) 177-183: (R + stiffness Q'Q) bends = Q' samples, where Q' takes
/// second differences.
double Spline::fit(const Numbers& samples, double stiffness) {
  const size_t last = times_.size() - 1;
  const auto gap = [&](size_t k) { return times_[k + 1] - times_[k]; };
  const auto stencil = [&](size_t k) {
    return k < last ? Point{1 / gap(k - 1), -1 / gap(k - 1) - 1 / gap(k), 1 / gap(k)} : Point{};
  };
  std::vector<Point> upper(last + 2);
  bends_.assign(last + 2, 0);
  for (size_t k = 1; k < last; ++k) {
    const Point q = stencil(k);
    upper[k] = {(gap(k - 1) + gap(k)) / 3 + stiffness * (q[0] * q[0] + q[1] * q[1] + q[2] * q[2]),
                gap(k) / 6 + stiffness * (q[1] * stencil(k + 1)[0] + q[2] * stencil(k + 1)[1]),
                stiffness * q[2] * stencil(k + 2)[0]};
    bends_[k] = q[0] * samples[k - 1] + q[1] * samples[k] + q[2] * samples[k + 1];
  }
  for (size_t k = 1; k < last; ++k) {
    for (size_t below = 1; below <= 2 && k + below < last; ++below) {
      const double factor = upper[k][below] / upper[k][0];
      for (size_t column = below; column <= 2; ++column)
        upper[k + below][column - below] -= factor * upper[k][column];
      bends_[k + below] -= factor * bends_[k];
    }
  }
  values_ = samples;
  for (size_t k = last - 1; k > 0; --k) {
    bends_[k] = (bends_[k] - upper[k][1] * bends_[k + 1] - upper[k][2] * bends_[k + 2]) / upper[k][0];
    for (size_t n = 0; n < 3; ++n) values_[k - 1 + n] -= stiffness * stencil(k)[n] * bends_[k];
  }
  double squares = 0;
  for (size_t k = 0; k <= last; ++k) squares += std::pow(values_[k] - samples[k], 2);
  return std::sqrt(squares / static_cast<double>(last + 1));
}

std::array<double, 3> Spline::at(double t) const {
  if (t < times_.front() || t >= times_.back())
    return {t < times_.front() ? values_.front() : values_.back(), 0, 0};
  const size_t k = std::ranges::upper_bound(times_, t) - times_.begin() - 1;
  const double gap = times_[k + 1] - times_[k];
  const double late = (t - times_[k]) / gap;
  const double early = 1 - late;
  const double before = bends_[k];
  const double after = bends_[k + 1];
  return {early * values_[k] + late * values_[k + 1] -
              gap * gap / 6 * early * late * ((1 + early) * before + (1 + late) * after),
          (values_[k + 1] - values_[k]) / gap +
              gap / 6 * ((3 * late * late - 1) * after - (3 * early * early - 1) * before),
          early * before + late * after};
}

}  // namespace sphlume
