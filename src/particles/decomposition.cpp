#include "particles/decomposition.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace sphlume {

/// A stratified sample for load balancing. The golden-ratio offset avoids aliasing with the initial lattice.
std::vector<Sample> Decomposition::draw_samples() {
  constexpr std::uint32_t most_samples = 8192;
  constexpr double golden = 0.6180339887498949;
  const std::uint32_t all = slots_.count() + slots_.newborn;
  std::vector<std::uint32_t> slots(std::min(all, most_samples));
  const double weight = 1.0 * all / std::max<double>(1, static_cast<double>(slots.size()));
  for (std::uint32_t k = 0; k < slots.size(); ++k)
    slots[k] = static_cast<std::uint32_t>((k + std::fmod(k * golden, 1)) * weight);

  const Type type{slots_.search.frame.number(), TensorRank::vector, slots_.search.dims};
  const Buffer drawn = slots_.device.allocate(slots.size() * type.bytes());
  slots_.permute().gather(slots_.variables["r"].buffer,
                          {slots_.device.upload(slots), static_cast<std::uint32_t>(slots.size())},
                          type.bytes(), drawn);
  const auto stored = slots_.device.download<std::byte>(drawn, drawn.bytes());
  std::vector<Sample> samples(slots.size(), {.weight = static_cast<float>(weight)});
  for (size_t k = 0; k < samples.size(); ++k) {
    for (int axis = 0; axis < slots_.search.dims; ++axis) {
      const double quanta = type.load(&stored[k * type.bytes()], axis) * slots_.search.frame.unit() /
                            slots_.search.frame.quantum;
      samples[k].at[axis] =
          static_cast<std::int32_t>(std::clamp<double>(std::floor(quanta), INT32_MIN, INT32_MAX));
    }
  }
  return samples;
}

void Decomposition::rebalance(const Grid& grid) {
  // The second limit spares a case whose planes of particles allow no better from trying every time.
  if (!regions_.empty() && imbalance_ <= std::max(1.03, first_imbalance_ + 0.01)) return;
  regions_ = cut_space(slots_.ranks().join(draw_samples()), slots_.search.frame, slots_.search.dims,
                       grid.reach, slots_.ranks().size());
  router_.set_regions(regions_);
  is_cut_anew_ = true;
}

/// Those that arrive take the slots of those that leave, so even when all change places few more are needed.
void Decomposition::migrate(const Grid& grid) {
  rebalance(grid);
  Route out;
  router_.find(slots_.for_search(), grid, 0, ~0U, out);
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

void Decomposition::measure_balance() {
  const std::vector<std::uint32_t> counts = slots_.ranks().all_gather(slots_.count());
  const double total = std::reduce(counts.begin(), counts.end(), 0.0);
  imbalance_ = total == 0 ? 1 : 1.0 * std::ranges::max(counts) * slots_.ranks().size() / total;
  if (std::exchange(is_cut_anew_, false)) first_imbalance_ = imbalance_;
  worst_imbalance_ = std::max(worst_imbalance_, imbalance_);
}

void Decomposition::serialize(const State& state) {
  Bytes regions = to_bytes(std::span<const Region>(regions_));
  state.serialize("regions", {Number::i32}, regions);
  state.serialize("imbalance", imbalance_);
  state.serialize("first_imbalance", first_imbalance_);
  state.serialize("worst_imbalance", worst_imbalance_);
  regions_ = from_bytes<std::vector<Region>>(regions);
  router_.set_regions(regions_);
}

}  // namespace sphlume
