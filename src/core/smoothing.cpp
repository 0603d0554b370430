#include "core/smoothing.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <cmath>
#include <span>

namespace sphlume {
namespace {

double median_of(Numbers values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

/// The standard deviation of white noise, from the median of the divided differences of this order. A curve
/// that is densely sampled has next to no part in those. Stretches of equal samples are left out, and with
/// too few others it is 0.
double noise_of(const Numbers& times, const Numbers& samples, size_t order) {
  Numbers sizes;
  for (size_t first = 0; first + order < samples.size(); ++first) {
    const auto t = std::span(times).subspan(first, order + 1);
    const auto y = std::span(samples).subspan(first, order + 1);
    if (std::ranges::count(y, y[0]) == std::ssize(y)) continue;
    double difference = 0;
    double gain = 0;
    for (size_t k = 0; k <= order; ++k) {
      double weight = 1;
      for (size_t n = 0; n <= order; ++n) weight *= n == k ? 1 : (t[order] - t[0]) / (t[k] - t[n]);
      difference += weight * (y[k] - y[0]);
      gain += weight * weight;
    }
    sizes.push_back(std::abs(difference) / std::sqrt(gain));
  }
  constexpr size_t fewest = 30;
  constexpr double median_of_normal = 0.6745;
  return sizes.size() < fewest ? 0 : median_of(sizes) / median_of_normal;
}

double least_step(const Numbers& samples) {
  double least = HUGE_VAL;
  for (size_t k = 1; k < samples.size(); ++k) {
    if (samples[k] != samples[k - 1]) least = std::min(least, std::abs(samples[k] - samples[k - 1]));
  }
  return least;
}

/// The B-splines of the fifth degree whose knots are at some of the samples, by the recurrence of Cox and de
/// Boor. There is a row for each spline, and a column for each sample.
Eigen::SparseMatrix<double> quintic_basis(const Numbers& times, const std::vector<size_t>& knots) {
  constexpr size_t degree = 5;
  const size_t spans = knots.size() - 1;
  Eigen::SparseMatrix<double> splines(static_cast<Eigen::Index>(spans + degree), std::ssize(times));
  splines.reserve(Eigen::VectorXi::Constant(splines.cols(), degree + 1));
  for (size_t k = 0, span = 0; k < times.size(); ++k) {
    if (span + 1 < spans && k == knots[span + 1]) ++span;
    std::array<double, degree + 1> basis{1};
    for (size_t order = 1; order <= degree; ++order) {
      double carried = 0;
      for (size_t i = 0; i < order; ++i) {
        const double right = times[knots[std::min(span + i + 1, spans)]] - times[k];
        const double left = times[k] - times[knots[std::max(span + i + 1, order) - order]];
        const double share = basis[i] / (left + right);
        basis[i] = carried + right * share;
        carried = left * share;
      }
      basis[order] = carried;
    }
    for (size_t i = 0; i <= degree; ++i)
      splines.insert(static_cast<Eigen::Index>(span + i), static_cast<Eigen::Index>(k)) = basis[i];
  }
  return splines;
}

/// The samples less the least-squares quintic spline with these knots. They are NaN if there is no such fit.
Numbers residuals_of_fit(const Numbers& times, const Numbers& samples, const std::vector<size_t>& knots,
                         bool starts_at_rest = false) {
  const Eigen::SparseMatrix<double> basis = quintic_basis(times, knots);
  Eigen::SparseMatrix<double> normal = basis * basis.transpose();
  // The slope at the start is in proportion to the difference of the first two coefficients.
  const double penalty = starts_at_rest ? 1e4 * normal.coeff(0, 0) : 0;
  normal.coeffRef(0, 0) += penalty;
  normal.coeffRef(1, 0) -= penalty;
  normal.coeffRef(1, 1) += penalty;
  // The matrix is banded, so its own order gives no fill-in.
  const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Lower, Eigen::NaturalOrdering<int>> solver(
      normal);
  Numbers residuals(samples.size(), NAN);
  if (solver.info() != Eigen::Success) return residuals;
  const Eigen::VectorXd rise = Eigen::VectorXd::Map(samples.data(), basis.cols()).array() - samples[0];
  const Eigen::VectorXd coefficients = solver.solve(basis * rise);
  Eigen::VectorXd::Map(residuals.data(), basis.cols()) = rise - basis.transpose() * coefficients;
  return residuals;
}

/// Whether the residuals of one span are more than noise: too large, or on one side for too long. Rounding to
/// a `quantum` may keep them on one side by half of it for any time.
bool misses_signal(std::span<const double> residuals, double noise, double quantum) {
  constexpr size_t blocks = 8;
  // Noise alone exceeds this chi-square, of eight degrees of freedom, in one span of 40,000.
  constexpr double significant = 35;
  double squares = 0;
  double chi_square = 0;
  for (size_t block = 0; block < blocks; ++block) {
    const size_t begin = residuals.size() * block / blocks;
    const size_t end = residuals.size() * (block + 1) / blocks;
    double sum = 0;
    for (size_t k = begin; k < end; ++k) {
      sum += residuals[k];
      squares += residuals[k] * residuals[k];
    }
    const auto count = static_cast<double>(end - begin);
    if (end > begin)
      chi_square += count * std::pow(std::max(std::abs(sum) / count - quantum / 2, 0.0) / noise, 2);
  }
  return chi_square > significant || squares > 4 * noise * noise * static_cast<double>(residuals.size());
}

}  // namespace

std::optional<Smoothed> smooth(const Numbers& times, const Numbers& samples, double negligible) {
  const double range = std::ranges::max(samples) - std::ranges::min(samples);
  const double small = 0.03 * range;
  const double exact = 1e-9 * range;
  double noise = noise_of(times, samples, 8);
  // A table of straight stretches has corners, and no noise. Rounding looks the same, but has small steps.
  const double step = least_step(samples);
  if (noise <= exact || noise > std::max(small, negligible) ||
      (step > small && noise_of(times, samples, 2) <= exact))
    return std::nullopt;
  const bool is_rounded = std::adjacent_find(samples.begin(), samples.end()) != samples.end();
  const double quantum = is_rounded ? std::min(step, 8 * noise) : 0;
  noise = std::max(noise, quantum / std::sqrt(12));

  // From a single span, each is halved for as long as it misses part of the signal. So the knots are close
  // only where the signal is quick.
  constexpr size_t fewest_in_span = 2;
  std::vector<size_t> knots;
  std::vector<size_t> finer{0, samples.size() - 1};
  Numbers residuals;
  while (finer.size() > knots.size()) {
    knots = finer;
    residuals = residuals_of_fit(times, samples, knots);
    finer.assign(1, 0);
    for (size_t n = 0; n + 1 < knots.size(); ++n) {
      const size_t count = knots[n + 1] - knots[n];
      if (count >= 2 * fewest_in_span &&
          misses_signal(std::span(residuals).subspan(knots[n], count + 1), noise, quantum))
        finer.push_back(knots[n] + count / 2);
      finer.push_back(knots[n + 1]);
    }
  }
  // The samples are too sparse for any to be averaged.
  if (2 * fewest_in_span * knots.size() > samples.size()) return std::nullopt;

  // A first speed within three standard deviations of none is noise too, and would strike the fluid.
  const Numbers from_rest = residuals_of_fit(times, samples, knots, true);
  double growth = 0;
  for (size_t k = 0; k < samples.size(); ++k)
    growth += from_rest[k] * from_rest[k] - residuals[k] * residuals[k];
  if (growth < 9 * noise * noise) residuals = from_rest;

  Numbers windows;
  for (size_t n = 0; n + 1 < knots.size(); ++n) windows.push_back(times[knots[n + 1]] - times[knots[n]]);
  Smoothed smoothed{samples, noise, median_of(windows)};
  // At a sharp corner even the closest knots miss by more than the noise, and the samples are right.
  for (size_t k = 0; k < samples.size(); ++k)
    smoothed.values[k] -= std::isfinite(residuals[k]) ? std::clamp(residuals[k], -6 * noise, 6 * noise) : 0;
  return smoothed;
}

}  // namespace sphlume
