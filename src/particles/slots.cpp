#include "particles/slots.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sphlume {

constexpr size_t record_bytes = 16;

std::uint32_t ParticleSlots::count(Family family) const {
  const auto index = static_cast<size_t>(family);
  return starts.at[index + 1] - starts.at[index];
}

Buffer ParticleSlots::allocate(size_t element_bytes, std::optional<FamilySpan> home) const {
  return device.allocate((home ? count(*home) : capacity + position_padding) * element_bytes);
}

Buffer& ParticleSlots::records(size_t k, int first) {
  if (records_.size() <= k) records_.resize(k + 1);
  const size_t slots = first == 0 ? capacity : count({first, family_count});
  device.reserve(records_[k], (slots + position_padding) * record_bytes);
  return records_[k];
}

Permute& ParticleSlots::permute() {
  if (!permute_) permute_.emplace(device);
  return *permute_;
}

std::uint32_t ParticleSlots::first_slot(const Variable& field, const FamilyStarts& slots) {
  return slots.at[field.home.value_or(FamilySpan()).first];
}

Buffer ParticleSlots::whole(const Variable& field, const FamilyStarts& slots) const {
  const size_t size = field.type.bytes();
  Buffer all = field.home ? allocate(size) : field.buffer;
  for (int family = 0; family < family_count; ++family) {
    const size_t count = slots.at[family + 1] - slots.at[family];
    if (const std::optional<Numbers>& value = field.idle[family]) {
      device.fill(all, pack(*value, field.type), count, slots.at[family] * size);
    } else if (field.home) {
      device.copy(field.buffer, all, count * size, (slots.at[family] - first_slot(field, slots)) * size,
                  slots.at[family] * size);
    }
  }
  return all;
}

void ParticleSlots::take_home(Variable& field, const Buffer& all) {
  if (!field.home) return;
  const size_t size = field.type.bytes();
  device.copy(all, field.buffer, count(*field.home) * size, first_slot(field) * size);
}

void ParticleSlots::reorder(Variable& field, Permutation order, const FamilyStarts& former) {
  device.charge_to("neighbours: reorder");
  const size_t bytes = field.type.bytes();
  order.origins = {first_slot(field, former), first_slot(field)};
  // Records are not kept from one tool to the next. These two fields are alone of their sizes, and a copy
  // costs less than a spare buffer for each would.
  if (field.name == "id" || field.name == "particle.set") {
    permute().gather(field.buffer, order, bytes, records(0));
    return device.copy(records(0), field.buffer, order.count * bytes);
  }
  Buffer& spare = bytes == record_bytes && !field.home ? records(0) : spares_[{bytes, field.home}];
  if (spare.bytes() == 0) spare = allocate(bytes, field.home);
  permute().gather(field.buffer, order, bytes, spare);
  std::swap(field.buffer, spare);
}

void ParticleSlots::make_room(std::uint64_t particles) {
  if (particles <= capacity) return;
  if (particles > INT32_MAX)
    throw RunError(
        fmt::format("there would be over {} particles on one device. Use a larger spacing or more ranks, or "
                    "let some flow out.",
                    INT32_MAX));
  capacity = std::min<std::uint64_t>(particles + particles / 4 + 1024, INT32_MAX);
  records_.clear();
  spares_.clear();
  for (Variable& field : variables.fields()) {
    if (field.home || field.buffer.bytes() == 0 ||
        field.buffer.bytes() >= size_t{capacity} * field.type.bytes() + position_padding * field.type.bytes())
      continue;
    const Buffer small = field.buffer;
    const Buffer large = allocate(field.type.bytes());
    device.zero(large, large.bytes());
    device.copy(small, large, small.bytes());
    for (Variable& tenant : variables.fields()) {
      if (tenant.buffer == small) tenant.buffer = large;
    }
  }
}

Points ParticleSlots::for_search() const {
  return {variables["r"].buffer, variables["particle.set"].buffer, starts, newborn, fluid_sets_, solid_sets_};
}

void ParticleSlots::upload_families() {
  fluid_sets_ = device.upload(sets.mask_of(Family::fluids).bitmap());
  solid_sets_ = device.upload(sets.mask_of(Family::solids).bitmap());
}

}  // namespace sphlume
