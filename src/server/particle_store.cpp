#include "server/particle_store.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>

namespace sphlume {

constexpr size_t record_bytes = 16;

std::uint32_t ParticleStore::count(Family family) const {
  const auto index = static_cast<size_t>(family);
  return starts.at[index + 1] - starts.at[index];
}

Buffer ParticleStore::allocate(size_t element_bytes) {
  return device_.allocate((capacity + position_padding) * element_bytes);
}

Buffer& ParticleStore::records(size_t k) {
  while (records_.size() <= k) records_.push_back(allocate(record_bytes));
  return records_[k];
}

Permute& ParticleStore::permute() {
  if (!permute_) permute_.emplace(device_);
  return *permute_;
}

Points ParticleStore::for_search() const {
  return {variables_["r"].buffer,       variables_["particle.set"].buffer, starts, newborn_,
          sets.mask_of(Family::fluids), sets.mask_of(Family::solids)};
}

std::string ParticleStore::describe(std::uint32_t slot) const {
  const Type type{search.frame.number(), Rank::vector, search.dims};
  const auto stored = device_.download<std::byte>(variables_["r"].buffer, type.bytes(), slot * type.bytes());
  Point position{};
  for (int axis = 0; axis < search.dims; ++axis)
    position[axis] = search.frame.decode(type.load(stored.data(), axis), axis);
  return fmt::format("particle {} at {}",
                     device_.download<std::uint64_t>(variables_["id"].buffer, 1, slot).front(),
                     to_string(position, search.dims));
}

void ParticleStore::check_health(ScalarBlock& scalars) const {
  const std::uint32_t wild = scalars.status().wild_slot;
  if (wild == 0) return;
  throw RunError(fmt::format(
      "the flow blew up: {} got a velocity or a move that is no number, or beyond all bounds. Look for a "
      "term "
      "that divides by zero, or that needs a shorter time step (dt_limit min= ...), and for particles that "
      "overlap at the start.",
      describe(~wild)));
}

std::optional<std::string> ParticleStore::describe_id(std::uint64_t id) const {
  const auto ids = device_.download<std::uint64_t>(variables_["id"].buffer, count());
  const auto found = std::ranges::find(ids, id);
  return found == ids.end() ? std::nullopt : std::optional(describe(found - ids.begin()));
}

std::optional<std::string> ParticleStore::describe_fastest() const {
  const Variable& u = variables_["u"];
  if (u.storage != Variable::Storage::state || count() == 0) return std::nullopt;
  const auto values = device_.download<std::byte>(u.buffer, count() * u.type.bytes());
  std::pair<double, std::uint32_t> fastest{0, 0};
  for (std::uint32_t slot = 0; slot < count(); ++slot) {
    double speed = 0;
    for (int axis = 0; axis < search.dims; ++axis)
      speed = std::hypot(speed, u.type.load(&values[slot * u.type.bytes()], axis));
    fastest = std::max(fastest, {speed, slot});
  }
  return fmt::format("{}, with {:.3g} m/s", describe(fastest.second), fastest.first);
}

void ParticleStore::update_neighbours(ScalarBlock& scalars) {
  if (!neighbours_) {
    neighbours_.emplace(device_, search);
    rebuild({}, scalars);
  }
  neighbours_->measure(for_search(), scalars.for_writing());
  check_health(scalars);
  const Status status = scalars.status();
  ++checks_;
  if (newborn_ > 0 || !neighbours_->still_complete(status.drift)) rebuild(status.drift, scalars);
}

void ParticleStore::rebuild(const Drift& drift, ScalarBlock& scalars) {
  // Births come with leaps that say nothing of the pace of the flow.
  if (newborn_ == 0) neighbours_->fit_skin(drift, std::max<size_t>(checks_, 1), count());
  checks_ = 0;
  device_.charge_to("neighbours: sort");
  const Permutation order = neighbours_->bin(for_search());
  newborn_ = 0;
  device_.charge_to("neighbours: reorder");
  for (Variable& field : variables_) {
    if (!field.is_field() || field.storage != Variable::Storage::state) continue;
    const size_t bytes = field.type.bytes();
    // Records are not kept from one tool to the next.
    Buffer& spare = bytes == record_bytes ? records(0) : spares_[bytes];
    if (spare.bytes() == 0) spare = allocate(bytes);
    permute().gather(field.buffer, order, bytes, spare);
    std::swap(field.buffer, spare);
  }
  device_.charge_to("neighbours: lists");
  scalars.set_status({});
  starts = neighbours_->make_lists(variables_["r"].buffer, variables_["particle.set"].buffer, order.count);
  ++rebuilds_;
  if (id_order_) id_order_->forget();
  if (count() < order.count) account_for_losses(order.count);
}

/// The dropped particles still lie behind the live ones. Those that a tool removed are meant to go.
void ParticleStore::account_for_losses(std::uint32_t former_count) {
  constexpr std::uint32_t most_reported = 20;
  const auto dropped_sets =
      device_.download<std::uint8_t>(variables_["particle.set"].buffer, former_count - count(), count());
  std::uint32_t last_escape = 0;
  for (std::uint32_t slot = count(); slot < former_count; ++slot) {
    ++gone_;
    if (dropped_sets[slot - count()] == removed_set) continue;
    last_escape = slot;
    if (++escaped_ <= most_reported) spdlog::debug("Lost: {} left the domain", describe(slot));
  }
  auto fluid = static_cast<double>(emitted_fluid_);
  for (const ParticleSet& set : sets.all()) fluid += set.family == Family::fluids ? set.initial_count : 0;
  if (static_cast<double>(escaped_) <= max_loss * fluid) return;
  throw RunError(
      fmt::format("{} of {} fluid particles have left the domain, which is more than max_loss = {}. The last "
                  "was {}; the domain is "
                  "{} to {}. Look for a gap in the walls there, or give a larger <Domain> or max_loss.",
                  escaped_, fluid, max_loss, describe(last_escape), to_string(search.domain.min, search.dims),
                  to_string(search.domain.max, search.dims)));
}

Permutation ParticleStore::id_order(SetMask mask) {
  if (!id_order_) id_order_.emplace(device_);
  return id_order_->of(mask, variables_["id"].buffer, variables_["particle.set"].buffer, count());
}

}  // namespace sphlume
