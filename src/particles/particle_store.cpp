#include "particles/particle_store.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

namespace sphlume {

constexpr size_t record_bytes = 16;

std::uint32_t ParticleStore::count(Family family) const {
  const auto index = static_cast<size_t>(family);
  return starts.at[index + 1] - starts.at[index];
}

Buffer ParticleStore::allocate(size_t element_bytes, std::optional<FamilySpan> home) const {
  return device_.allocate((home ? count(*home) : capacity + position_padding) * element_bytes);
}

Buffer& ParticleStore::records(size_t k, int first) {
  if (records_.size() <= k) records_.resize(k + 1);
  const size_t slots = first == 0 ? capacity : count({first, family_count});
  device_.reserve(records_[k], (slots + position_padding) * record_bytes);
  return records_[k];
}

Permute& ParticleStore::permute() {
  if (!permute_) permute_.emplace(device_);
  return *permute_;
}

std::uint32_t ParticleStore::first_slot(const Variable& field, const FamilyStarts& slots) {
  return slots.at[field.home.value_or(FamilySpan()).first];
}

Buffer ParticleStore::whole(const Variable& field, const FamilyStarts& slots) const {
  const size_t size = field.type.bytes();
  Buffer all = field.home ? allocate(size) : field.buffer;
  for (int family = 0; family < family_count; ++family) {
    const size_t count = slots.at[family + 1] - slots.at[family];
    if (const std::optional<Numbers>& value = field.idle[family]) {
      device_.fill(all, pack(*value, field.type), count, slots.at[family] * size);
    } else if (field.home) {
      device_.copy(field.buffer, all, count * size, (slots.at[family] - first_slot(field, slots)) * size,
                   slots.at[family] * size);
    }
  }
  return all;
}

void ParticleStore::take_home(Variable& field, const Buffer& all) {
  if (!field.home) return;
  const size_t size = field.type.bytes();
  device_.copy(all, field.buffer, count(*field.home) * size, first_slot(field) * size);
}

Points ParticleStore::for_search() const {
  return {
      variables_["r"].buffer, variables_["particle.set"].buffer, starts, newborn_, fluid_sets_, solid_sets_};
}

std::string ParticleStore::describe(std::uint32_t slot) const {
  const Type type{search.frame.number(), TensorRank::vector, search.dims};
  const auto stored = device_.download<std::byte>(variables_["r"].buffer, type.bytes(), slot * type.bytes());
  Point position{};
  for (int axis = 0; axis < search.dims; ++axis)
    position[axis] = search.frame.decode(type.load(stored.data(), axis), axis);
  const auto landmark = std::ranges::find_if(landmarks, [&](const auto& each) {
    for (int axis = 0; axis < search.dims; ++axis) {
      if (position[axis] < each.second.min[axis] || position[axis] > each.second.max[axis]) return false;
    }
    return true;
  });
  return fmt::format(
      "particle {} at {}{}", device_.download<std::uint64_t>(variables_["id"].buffer, 1, slot).front(),
      to_string(position, search.dims), landmark == landmarks.end() ? "" : " by " + landmark->first);
}

void ParticleStore::check_health(ScalarBlock& scalars) const {
  const auto [drift, slot, field] = scalars.status();
  if (slot == 0) return;
  if (field != 0) {
    throw RunError(fmt::format(
        "the field '{}' is no longer finite, first in {}. If it has grown without bound, its term needs a "
        "shorter "
        "time step: add dt_limit min= ... to its tool. Otherwise look for a division by zero, or the root or "
        "logarithm of a negative number.",
        variables_[static_cast<int>(field)].name, describe(~slot)));
  }
  throw RunError(fmt::format(
      "the flow blew up: {} got a velocity or a move that is no number, or beyond all bounds. Look for a "
      "term "
      "that divides by zero, or that needs a shorter time step (dt_limit min= ...), and for particles that "
      "overlap at the start.",
      describe(~slot)));
}

std::optional<std::string> ParticleStore::describe_id(std::uint64_t id) const {
  const auto ids = device_.download<std::uint64_t>(variables_["id"].buffer, count());
  const auto found = std::ranges::find(ids, id);
  const std::string text = ranks().join(found == ids.end() ? "" : describe(found - ids.begin()));
  return text.empty() ? std::nullopt : std::optional(text);
}

std::optional<std::string> ParticleStore::describe_fastest() const {
  const Variable& u = variables_["u"];
  if (u.storage != Variable::Storage::state || total() == 0) return std::nullopt;
  const auto values = device_.download<std::byte>(whole(u), count() * u.type.bytes());
  std::pair<double, std::uint32_t> fastest{-1, 0};
  for (std::uint32_t slot = 0; slot < count(); ++slot) {
    double speed = 0;
    for (int axis = 0; axis < search.dims; ++axis)
      speed = std::hypot(speed, u.type.load(&values[slot * u.type.bytes()], axis));
    fastest = std::max(fastest, {speed, slot});
  }
  const std::vector<double> speeds = ranks().all_gather(fastest.first);
  const auto owner = std::ranges::max_element(speeds);
  return fmt::format("{}, with {:.3g} m/s",
                     ranks().join(owner - speeds.begin() == ranks().rank() ? describe(fastest.second) : ""),
                     *owner);
}

Drift ParticleStore::drift_of_all(ScalarBlock& scalars) const {
  Drift all{};
  for (const Drift& each : ranks().all_gather(scalars.status().drift)) all.include(each);
  return all;
}

void ParticleStore::update_neighbours(ScalarBlock& scalars) {
  if (!neighbours_) {
    neighbours_.emplace(device_, search);
    fluid_sets_ = device_.upload(sets.mask_of(Family::fluids).bitmap());
    solid_sets_ = device_.upload(sets.mask_of(Family::solids).bitmap());
    if (search.has_ghosts) {
      router_.emplace(device_, search);
      movers_.emplace(device_, variables_);
      halo_.emplace(device_, variables_, sets);
    }
    rebuild({}, scalars);
  }
  neighbours_->measure(for_search(), scalars.for_writing());
  check_health(scalars);
  const Drift drift = drift_of_all(scalars);
  ++checks_;
  if (has_births_ || !neighbours_->still_complete(drift)) rebuild(drift, scalars);
}

void ParticleStore::rebuild(const Drift& drift, ScalarBlock& scalars) {
  // Births come with leaps that say nothing of the pace of the flow.
  if (!std::exchange(has_births_, false))
    neighbours_->fit_skin(drift, std::max<size_t>(checks_, 1), total() / ranks().size());
  checks_ = 0;
  device_.charge_to(halo_ ? "neighbours: migration" : "neighbours: sort");
  const bool is_cut_anew = halo_ && rebalance();
  if (halo_) migrate();
  scalars.set_status({});
  const std::uint32_t dropped_end = sort_and_list();
  ++rebuilds_;
  const std::uint64_t expected = first_count() + emitted_ - gone_;
  count_globally();
  if (is_cut_anew) first_imbalance_ = imbalance_;
  worst_imbalance_ = std::max(worst_imbalance_, imbalance_);
  if (total() < expected) account_for_losses(dropped_end);
}

void ParticleStore::reorder(Variable& field, Permutation order, const FamilyStarts& former) {
  device_.charge_to("neighbours: reorder");
  const size_t bytes = field.type.bytes();
  // Records are not kept from one tool to the next.
  Buffer& spare = bytes == record_bytes && !field.home ? records(0) : spares_[{bytes, field.home}];
  if (spare.bytes() == 0) spare = allocate(bytes, field.home);
  order.origins = {first_slot(field, former), first_slot(field)};
  permute().gather(field.buffer, order, bytes, spare);
  std::swap(field.buffer, spare);
}

std::uint32_t ParticleStore::sort_and_list() {
  const std::uint32_t ghosts = halo_ ? add_ghosts() : 0;
  Points points = for_search();
  points.ghosts = ghosts;
  device_.charge_to("neighbours: sort");
  const Permutation order = neighbours_->bin(points);
  newborn_ = 0;
  const FamilyStarts former = starts;
  // Ghosts and those that are dropped need no others.
  const std::array everywhere{&variables_["r"], &variables_["particle.set"], &variables_["id"]};
  for (Variable* field : everywhere) reorder(*field, order, former);
  if (halo_) halo_->reorder(order, permute());
  device_.charge_to("neighbours: lists");
  starts = neighbours_->make_lists(variables_["r"].buffer, variables_["particle.set"].buffer, order.count);
  for (Variable& field : variables_.fields()) {
    if (field.storage != Variable::Storage::state || std::ranges::count(everywhere, &field) > 0) continue;
    const auto [first, end] = starts.span_of([&](int family) { return !field.idle[family]; });
    reorder(field, {order.indices, end, first}, former);
  }
  forget_orders();
  return order.count;
}

/// Those that a tool removed are meant to go.
void ParticleStore::account_for_losses(std::uint32_t dropped_end) {
  constexpr std::uint32_t most_reported = 20;
  const std::uint32_t first = neighbours_->ghost_starts().end();
  const auto dropped_sets =
      device_.download<SetNumber>(variables_["particle.set"].buffer, dropped_end - first, first);
  std::uint64_t escapes = 0;
  std::uint32_t last_escape = 0;
  std::string report;
  for (std::uint32_t slot = first; slot < dropped_end; ++slot) {
    if (dropped_sets[slot - first] >= moved_set) continue;
    last_escape = slot;
    if (escaped_ + ++escapes <= most_reported) report += describe(slot) + '\n';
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
  throw RunError(
      fmt::format("{} of {} fluid particles have left the domain, which is more than max_loss = {}. The last "
                  "was {}; the domain is {} to {}. Look for a gap in the walls there{}, or give a larger "
                  "<Domain> or max_loss.",
                  escaped_, fluid, max_loss,
                  std::ranges::max(ranks().all_gather_lists(escapes > 0 ? describe(last_escape) : "")),
                  to_string(search.domain.min, search.dims), to_string(search.domain.max, search.dims),
                  emitted_fluid_ > 0 ? ", or an opening that reaches past them or fills them too high" : ""));
}

void ParticleStore::forget_orders() {
  if (id_order_) id_order_->forget();
  for (auto& [family, members] : members_) members.forget();
}

const SetMembers& ParticleStore::members(Family family) {
  SetMembers& members = members_.try_emplace(family, device_).first->second;
  const auto index = static_cast<size_t>(family);
  members.update(variables_["particle.set"].buffer, sets.all().size(), starts.at[index],
                 starts.at[index + 1]);
  return members;
}

Permutation ParticleStore::id_order(const SetMask& mask) {
  if (!id_order_) id_order_.emplace(device_);
  return id_order_->of(mask, variables_["id"].buffer, variables_["particle.set"].buffer, count());
}

}  // namespace sphlume
