#include "particles/particle_store.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "particles/diagnostics.hpp"

namespace sphlume {

void ParticleStore::count_globally() {
  totals_ = {};
  for (const FamilyStarts& each : ranks().all_gather(starts)) {
    for (int family = 0; family < family_count; ++family)
      totals_[family] += each.at[family + 1] - each.at[family];
  }
}

Drift ParticleStore::drift_of_all(ScalarBlock& scalars) const {
  Drift all{};
  for (const Drift& each : ranks().all_gather(scalars.status().drift)) all.include(each);
  return all;
}

void ParticleStore::update_neighbours(ScalarBlock& scalars) {
  if (!neighbours_) {
    neighbours_.emplace(device, search);
    upload_families();
    if (search.has_ghosts) decomposition_.emplace(*this);
    rebuild({}, scalars);
  }
  neighbours_->measure(for_search(), scalars.for_reporting());
  check_health(*this, scalars);
  const Drift drift = drift_of_all(scalars);
  ++checks_;
  if (has_births_ || !neighbours_->still_complete(drift)) rebuild(drift, scalars);
}

void ParticleStore::rebuild(const Drift& drift, ScalarBlock& scalars) {
  // Births come with leaps that say nothing of the pace of the flow.
  if (!std::exchange(has_births_, false))
    neighbours_->fit_skin(for_search(), drift, std::max<size_t>(checks_, 1), total() / ranks().size());
  checks_ = 0;
  device.charge_to(decomposition_ ? "neighbours: migration" : "neighbours: sort");
  if (decomposition_) decomposition_->migrate(*neighbours_);
  scalars.set_status({});
  const std::uint32_t dropped_end = sort_and_list();
  ++rebuilds_;
  const std::uint64_t expected = first_count() + emitted_ - gone_;
  count_globally();
  if (decomposition_) decomposition_->measure_balance(*neighbours_);
  if (total() < expected) account_for_losses(dropped_end);
  if (decomposition_ && decomposition_->is_provisional()) rebuild(drift, scalars);
}

std::uint32_t ParticleStore::sort_and_list() {
  const std::uint32_t ghosts = decomposition_ ? decomposition_->add_ghosts(neighbours_->grid()) : 0;
  Points points = for_search();
  points.ghosts = ghosts;
  device.charge_to("neighbours: sort");
  const auto [order, sorted_starts] = neighbours_->bin(points, records(0));
  newborn = 0;
  device.charge_to("neighbours: reorder");
  reorder(order, std::exchange(starts, sorted_starts));
  if (decomposition_) decomposition_->halo.reorder(order, permute());
  device.charge_to("neighbours: lists");
  neighbours_->make_lists(for_search(), order.count);
  forget_orders();
  return order.count;
}

/// Those that a tool removed are meant to go.
void ParticleStore::account_for_losses(std::uint32_t dropped_end) {
  constexpr std::uint32_t most_reported = 20;
  const std::uint32_t first = neighbours_->ghost_starts().end();
  const auto dropped_sets =
      device.download<SetNumber>(variables["particle.set"].buffer, dropped_end - first, first);
  std::uint64_t escapes = 0;
  std::uint32_t last_escape = 0;
  std::string report;
  for (std::uint32_t slot = first; slot < dropped_end; ++slot) {
    if (dropped_sets[slot - first] >= moved_set) continue;
    last_escape = slot;
    if (escaped_ + ++escapes <= most_reported) report += describe_particle(*this, slot) + '\n';
  }
  std::istringstream lines(ranks().join(report));
  std::string line;
  for (std::uint64_t k = escaped_; k < most_reported && std::getline(lines, line); ++k)
    spdlog::debug("Lost: {} left the domain", line);
  gone_ = first_count() + emitted_ - total();
  escaped_ += ranks().sum(escapes);
  auto fluid = static_cast<double>(emitted_fluid_);
  for (const ParticleSet& set : sets.all())
    fluid += set.family == Family::fluids ? static_cast<double>(set.initial_count) : 0;
  if (static_cast<double>(escaped_) <= max_loss * fluid) return;
  throw RunError(fmt::format(
      "{} of {} fluid particles have left the domain, which is more than max_loss = {}. The last "
      "was {}; the domain is {} to {}. Look for a gap in the walls there{}, or give a larger "
      "<Domain> or max_loss.",
      escaped_, fluid, max_loss,
      std::ranges::max(ranks().all_gather_lists(escapes > 0 ? describe_particle(*this, last_escape) : "")),
      to_string(search.domain.min, search.dims), to_string(search.domain.max, search.dims),
      emitted_fluid_ > 0 ? ", or an opening that reaches past them or fills them too high" : ""));
}

void ParticleStore::forget_orders() {
  if (id_order_) id_order_->forget();
  for (auto& [family, members] : members_) members.forget();
}

const SetMembers& ParticleStore::members(Family family) {
  SetMembers& members = members_.try_emplace(family, device).first->second;
  const auto index = static_cast<size_t>(family);
  members.update(variables["particle.set"].buffer, sets.all().size(), starts.at[index], starts.at[index + 1]);
  return members;
}

Permutation ParticleStore::id_order(const SetMask& mask) {
  if (!id_order_) id_order_.emplace(device);
  return id_order_->of(mask, variables["id"].buffer, variables["particle.set"].buffer, count());
}

}  // namespace sphlume
