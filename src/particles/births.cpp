// New particles, and the room for them.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "particles/particle_store.hpp"

namespace sphlume {

std::uint64_t ParticleStore::first_count() const {
  std::uint64_t all = 0;
  for (const ParticleSet& set : sets.all()) all += set.initial_count;
  return all;
}

void ParticleStore::make_room(std::uint64_t particles) {
  if (particles <= capacity) return;
  if (particles > INT32_MAX)
    throw RunError(
        fmt::format("there would be over {} particles on one device. Use a larger spacing or more ranks, or "
                    "let some flow out.",
                    INT32_MAX));
  capacity = std::min<std::uint64_t>(particles + particles / 4 + 1024, INT32_MAX);
  records_.clear();
  spares_.clear();
  for (Variable& field : variables_.fields()) {
    if (field.home || field.buffer.bytes() == 0 ||
        field.buffer.bytes() >= size_t{capacity} * field.type.bytes() + position_padding * field.type.bytes())
      continue;
    const Buffer small = field.buffer;
    const Buffer large = allocate(field.type.bytes());
    device_.zero(large, large.bytes());
    device_.copy(small, large, small.bytes());
    for (Variable& tenant : variables_.fields()) {
      if (tenant.buffer == small) tenant.buffer = large;
    }
  }
}

std::uint32_t ParticleStore::add(size_t set, std::vector<std::uint64_t> numbers, std::uint64_t how_many) {
  const std::uint32_t first = count() + newborn_;
  make_room(std::uint64_t{first} + numbers.size());
  for (const Variable& field : variables_.fields()) {
    // No particle is born into a field's home.
    if (field.storage != Variable::Storage::state || field.home) continue;
    const Numbers value =
        field.name == "particle.set" ? Numbers{static_cast<double>(set)} : field.at_birth[set];
    device_.fill(field.buffer, pack(value, field.type), numbers.size(), first * field.type.bytes());
  }
  for (std::uint64_t& id : numbers) id += first_count() + emitted_;
  device_.write(variables_["id"].buffer, std::as_bytes(std::span(numbers)), first * sizeof(std::uint64_t));
  newborn_ += numbers.size();
  has_births_ = true;
  emitted_ += how_many;
  if (sets.all()[set].family == Family::fluids) emitted_fluid_ += how_many;
  return first;
}

std::vector<std::uint32_t> ParticleStore::slots_in(size_t set) const {
  const auto members = device_.download<SetNumber>(variables_["particle.set"].buffer, count());
  std::vector<std::uint32_t> slots;
  for (std::uint32_t slot = 0; slot < count(); ++slot) {
    if (members[slot] == set) slots.push_back(slot);
  }
  return slots;
}

ParticleStore::SetCopy ParticleStore::copy_set(size_t set) const {
  const std::vector<std::uint32_t> slots = slots_in(set);
  SetCopy copy{set, slots.size(), {}};
  for (const Variable& field : variables_.fields()) {
    if (field.storage != Variable::Storage::state || field.name == "id") continue;
    const size_t size = field.type.bytes();
    const Bytes all = device_.download<std::byte>(whole(field), count() * size);
    for (const std::uint32_t slot : slots)
      std::ranges::copy(std::span(all).subspan(slot * size, size),
                        std::back_inserter(copy.fields[field.index]));
  }
  return copy;
}

void ParticleStore::replace_set(const SetCopy& copy, ScalarBlock& scalars) {
  const Bytes removed = pack({removed_set}, variables_["particle.set"].type);
  for (const std::uint32_t slot : slots_in(copy.set))
    device_.write(variables_["particle.set"].buffer, removed, slot * removed.size());

  const std::vector<size_t> counts = ranks().all_gather(copy.count);
  std::vector<std::uint64_t> numbers(copy.count);
  std::iota(numbers.begin(), numbers.end(), std::reduce(counts.begin(), counts.begin() + ranks().rank()));
  const std::uint32_t first = add(copy.set, numbers, ranks().sum(copy.count));
  for (const auto& [index, values] : copy.fields)
    device_.write(variables_[index].buffer, values, first * variables_[index].type.bytes());
  update_neighbours(scalars);
}

}  // namespace sphlume
