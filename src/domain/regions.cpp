#include "domain/regions.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace sphlume {
namespace {

struct Cut {
  int axis = 0;
  /// The last coordinate of the lower side.
  std::int32_t at = 0;
  double cost = HUGE_VAL;
};

/// The one that leaves `part` of the weight below it, as nearly as planes of particles allow.
Cut cut_across(int axis, std::span<Sample> samples, double part, double reach) {
  // A particle too many is swept in full at every step, and a ghost is only copied.
  constexpr double excess_in_ghosts = 16;
  std::ranges::stable_sort(samples, {}, [&](const Sample& sample) { return sample.at[axis]; });
  double all = 0;
  for (const Sample& sample : samples) all += sample.weight;
  Cut cut{.axis = axis};
  double excess = HUGE_VAL;
  double below = 0;
  for (size_t k = 0; k + 1 < samples.size(); ++k) {
    below += samples[k].weight;
    const std::int64_t here = samples[k].at[axis];
    const std::int64_t next = samples[k + 1].at[axis];
    if (here == next || std::abs(below - part * all) >= excess) continue;
    excess = std::abs(below - part * all);
    cut.at = static_cast<std::int32_t>(here + (next - here) / 2);
  }
  cut.cost = excess_in_ghosts * excess;
  for (const Sample& sample : samples)
    cut.cost += std::abs(1.0 * sample.at[axis] - cut.at) < reach ? sample.weight : 0;
  return cut;
}

/// The part of `whole` that falls to one of so many ranks. Only the cuts that lead to it are made.
Region bisect(std::span<Sample> samples, const Region& whole, int dims, double reach, int rank, int ranks) {
  if (ranks == 1) return whole;
  const int lower_ranks = ranks / 2;
  const double part = 1.0 * lower_ranks / ranks;
  // Where nothing can be parted, the upper side is left empty.
  Cut best{.at = whole.high[0]};
  for (int axis = 0; axis < dims; ++axis)
    best = std::ranges::min(best, cut_across(axis, samples, part, reach), {}, &Cut::cost);
  const auto middle = std::stable_partition(
      samples.begin(), samples.end(), [&](const Sample& sample) { return sample.at[best.axis] <= best.at; });
  Region lower = whole;
  Region upper = whole;
  lower.high[best.axis] = best.at;
  upper.low[best.axis] = best.at == INT32_MAX ? INT32_MAX : best.at + 1;
  if (best.at == INT32_MAX) upper.high[best.axis] = INT32_MIN;
  return rank < lower_ranks
             ? bisect({samples.begin(), middle}, lower, dims, reach, rank, lower_ranks)
             : bisect({middle, samples.end()}, upper, dims, reach, rank - lower_ranks, ranks - lower_ranks);
}

}  // namespace

Region own_region(std::vector<Sample> samples, const PositionFrame& frame, int dims, double reach,
                  const Ranks& ranks) {
  Region whole;
  for (int axis = 0; axis < 3; ++axis) {
    const bool repeats = frame.period[axis] > 0;
    whole.low[axis] = repeats ? frame.period_start[axis] : INT32_MIN;
    whole.high[axis] = repeats ? frame.period_start[axis] + frame.period[axis] - 1 : INT32_MAX;
  }
  return bisect(samples, whole, dims, reach, ranks.rank(), ranks.size());
}

}  // namespace sphlume
