#include "particles/decomposition.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace sphlume {

namespace {

constexpr std::uint32_t most_samples = 8192;
/// The work of the busiest rank over the mean, up to which the regions are left as they are.
constexpr double tolerated_imbalance = 1.02;

double most_over_mean(const std::vector<std::uint64_t>& loads) {
  const double total = std::accumulate(loads.begin(), loads.end(), 0.0);
  return total == 0 ? 1 : static_cast<double>(std::ranges::max(loads) * loads.size()) / total;
}

}  // namespace

/// A stratified sample for load balancing, in which each has the work of its stratum. The golden-ratio offset
/// avoids aliasing with the initial lattice. Newborn particles count from their first sort on.
std::vector<Sample> Decomposition::draw_samples(const Neighbours& neighbours) {
  constexpr double golden = 0.6180339887498949;
  const std::uint64_t all = slots_.count();
  std::vector<std::uint32_t> slots(std::min(slots_.count(), most_samples));
  // Before the first cut there are no lists, and all particles weigh the same.
  std::vector<std::uint64_t> work(slots.size());
  for (std::uint32_t k = 0; k < slots.size(); ++k) {
    const std::uint64_t first = all * k / slots.size();
    work[k] = all * (k + 1) / slots.size() - first;
    slots[k] = first + static_cast<std::uint32_t>(std::fmod(k * golden, 1) * static_cast<double>(work[k]));
  }
  if (!regions_.empty()) work = workload_.count(neighbours, slots.size());

  const Type type{slots_.search.frame.number(), TensorRank::vector, slots_.search.dims};
  const Buffer drawn = slots_.device.allocate(slots.size() * type.bytes());
  slots_.permute().gather(slots_.variables["r"].buffer,
                          {slots_.device.upload(slots), static_cast<std::uint32_t>(slots.size())},
                          type.bytes(), drawn);
  const auto stored = slots_.device.download<std::byte>(drawn, drawn.bytes());
  std::vector<Sample> samples(slots.size());
  for (size_t k = 0; k < samples.size(); ++k) {
    samples[k].weight = static_cast<float>(work[k]);
    for (int axis = 0; axis < slots_.search.dims; ++axis) {
      const double quanta = type.load(&stored[k * type.bytes()], axis) * slots_.search.frame.unit() /
                            slots_.search.frame.quantum;
      samples[k].at[axis] =
          static_cast<std::int32_t>(std::clamp<double>(std::floor(quanta), INT32_MIN, INT32_MAX));
    }
  }
  return samples;
}

void Decomposition::rebalance(const Neighbours& neighbours) {
  // The second limit spares a case whose planes of particles allow no better from trying every time.
  if (!regions_.empty() && !is_provisional() &&
      imbalance_ <= std::max(tolerated_imbalance, first_imbalance_ + 0.01))
    return;
  // One to weigh the particles, and one more because a cut changes the clusters along it.
  early_cuts_left_ = regions_.empty() ? 2 : std::max(early_cuts_left_ - 1, 0);
  const Ranks& ranks = slots_.ranks();
  regions_ = ranks.all_gather(own_region(ranks.join(draw_samples(neighbours)), slots_.search.frame,
                                         slots_.search.dims, neighbours.grid().reach, ranks));
  router_.set_regions(regions_);
  is_cut_anew_ = true;
}

/// Those that arrive take the slots of those that leave, so even when all change places few more are needed.
void Decomposition::migrate(const Neighbours& neighbours) {
  rebalance(neighbours);
  Route out;
  router_.find(slots_.for_search(), neighbours.grid(), 0, ~0U, out);
  Route in = out.answer(slots_.ranks());
  std::vector<FamilyField> fields;
  for (const Variable& field : slots_.variables.fields()) {
    if (field.storage != Variable::Storage::state) continue;
    for (int family = 0; family < family_count; ++family) {
      if (!field.idle[family]) fields.push_back({field.index, family});
    }
  }
  movers_.start(fields, out, in);

  const Buffer marks = slots_.device.upload(std::vector<SetNumber>(out.count(), moved_set));
  slots_.permute().scatter(marks, {out.slots, out.count()}, sizeof(SetNumber),
                           slots_.variables["particle.set"].buffer);
  std::vector<std::uint32_t> slots = slots_.device.download<std::uint32_t>(out.slots, out.count());
  // They are no longer family by family.
  slots_.newborn += slots_.count();
  slots_.starts = {};
  while (slots.size() < in.count()) slots.push_back(slots_.newborn++);
  slots_.make_room(slots_.newborn);
  in.slots = slots_.device.upload(slots);
  movers_.finish(out, in);
  movers_.tidy();
}

std::uint32_t Decomposition::add_ghosts(const Grid& grid) {
  // A list may hold what is at its very reach, by another rounding.
  router_.find(slots_.for_search(), grid, 1.001F * grid.reach, slots_.search.visited, halo.out);
  halo.in.starts = halo.out.answer(slots_.ranks()).starts;
  slots_.make_room(std::uint64_t{slots_.count()} + slots_.newborn + halo.in.count());
  halo.fill(slots_.count() + slots_.newborn);
  return halo.in.count();
}

void Decomposition::measure_balance(const Neighbours& neighbours) {
  const std::vector<std::uint64_t> work = workload_.count(neighbours, std::min(slots_.count(), most_samples));
  imbalance_ = most_over_mean(slots_.ranks().all_gather(std::reduce(work.begin(), work.end())));
  if (std::exchange(is_cut_anew_, false)) first_imbalance_ = imbalance_;
  if (imbalance_ <= tolerated_imbalance) early_cuts_left_ = 0;
  if (is_provisional()) return;
  worst_.work = std::max(worst_.work, imbalance_);
  worst_.particles =
      std::max(worst_.particles, most_over_mean(slots_.ranks().all_gather<std::uint64_t>(slots_.count())));
}

void Decomposition::serialize(const State& state) {
  Bytes regions = to_bytes(std::span<const Region>(regions_));
  state.serialize("regions", {Number::i32}, regions);
  state.serialize("imbalance", imbalance_);
  state.serialize("first_imbalance", first_imbalance_);
  state.serialize("worst_imbalance", worst_.particles);
  state.serialize("worst_work", worst_.work);
  regions_ = from_bytes<std::vector<Region>>(regions);
  router_.set_regions(regions_);
}

}  // namespace sphlume
