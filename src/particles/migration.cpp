// Which rank owns which particle.
#include <cmath>

#include "particles/particle_store.hpp"

namespace sphlume {

void ParticleStore::count_globally() {
  totals_ = {};
  std::uint32_t fullest = 0;
  for (const FamilyStarts& each : ranks().all_gather(starts)) {
    for (int family = 0; family < family_count; ++family)
      totals_[family] += each.at[family + 1] - each.at[family];
    fullest = std::max(fullest, each.end());
  }
  imbalance_ = total() == 0 ? 1 : 1.0 * fullest * ranks().size() / static_cast<double>(total());
}

/// One from each of equal stretches of the slots, at a place in it that no lattice keeps step with.
std::vector<Sample> ParticleStore::draw_samples() {
  constexpr std::uint32_t most_samples = 8192;
  constexpr double golden = 0.6180339887498949;
  const std::uint32_t all = count() + newborn_;
  std::vector<std::uint32_t> slots(std::min(all, most_samples));
  const double weight = 1.0 * all / std::max<double>(1, static_cast<double>(slots.size()));
  for (std::uint32_t k = 0; k < slots.size(); ++k)
    slots[k] = static_cast<std::uint32_t>((k + std::fmod(k * golden, 1)) * weight);

  const Type type{search.frame.number(), TensorRank::vector, search.dims};
  const Buffer drawn = device_.allocate(slots.size() * type.bytes());
  permute().gather(variables_["r"].buffer, {device_.upload(slots), static_cast<std::uint32_t>(slots.size())},
                   type.bytes(), drawn);
  const auto stored = device_.download<std::byte>(drawn, drawn.bytes());
  std::vector<Sample> samples(slots.size(), {.weight = static_cast<float>(weight)});
  for (size_t k = 0; k < samples.size(); ++k) {
    for (int axis = 0; axis < search.dims; ++axis) {
      const double quanta =
          type.load(&stored[k * type.bytes()], axis) * search.frame.unit() / search.frame.quantum;
      samples[k].at[axis] =
          static_cast<std::int32_t>(std::clamp<double>(std::floor(quanta), INT32_MIN, INT32_MAX));
    }
  }
  return samples;
}

bool ParticleStore::rebalance() {
  // The second limit spares a case whose planes of particles allow no better from trying every time.
  if (!regions_.empty() && imbalance_ <= std::max(1.03, first_imbalance_ + 0.01)) return false;
  regions_ = cut_space(ranks().join(draw_samples()), search.frame, search.dims, neighbours_->grid().reach,
                       ranks().size());
  router_->set_regions(regions_);
  return true;
}

/// Those that arrive take the slots of those that leave, so even when all change places few more are needed.
void ParticleStore::migrate() {
  Route out;
  router_->find(for_search(), neighbours_->grid(), 0, ~0U, out);
  Route in = out.answer(ranks());
  std::vector<FamilyField> fields;
  for (const Variable& field : variables_.fields()) {
    if (field.storage != Variable::Storage::state) continue;
    for (int family = 0; family < family_count; ++family) {
      if (!field.idle[family]) fields.push_back({field.index, family});
    }
  }
  movers_->start(fields, out, in);

  const Buffer marks = device_.upload(std::vector<SetNumber>(out.count(), moved_set));
  permute().scatter(marks, {out.slots, out.count()}, sizeof(SetNumber), variables_["particle.set"].buffer);
  std::vector<std::uint32_t> slots = device_.download<std::uint32_t>(out.slots, out.count());
  // They are no longer family by family.
  newborn_ += count();
  starts = {};
  while (slots.size() < in.count()) slots.push_back(newborn_++);
  make_room(newborn_);
  in.slots = device_.upload(slots);
  movers_->finish(out, in);
  movers_->tidy();
}

std::uint32_t ParticleStore::add_ghosts() {
  const Grid& grid = neighbours_->grid();
  // A list may hold what is at its very reach, by another rounding.
  router_->find(for_search(), grid, 1.001F * grid.reach, search.visited, halo_->out);
  halo_->in.starts = halo_->out.answer(ranks()).starts;
  make_room(std::uint64_t{count()} + newborn_ + halo_->in.count());
  halo_->fill(count() + newborn_);
  return halo_->in.count();
}

}  // namespace sphlume
