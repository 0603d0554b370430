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

Buffer& ParticleSlots::records(size_t k, FamilySpan span) {
  if (records_.size() <= k) records_.resize(k + 1);
  const size_t slots = span == FamilySpan() ? capacity : count(span);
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
      device.copy_rows({field.buffer, slots.at[family] - first_slot(field, slots), field.stored_bytes()},
                       {all, slots.at[family], size}, count);
    }
  }
  return all;
}

void ParticleSlots::take_home(Variable& field, const Buffer& all) {
  if (!field.home) return;
  device.copy_rows({all, first_slot(field), field.type.bytes()}, {field.buffer, 0, field.stored_bytes()},
                   count(*field.home));
}

void ParticleSlots::reorder(const Permutation& order, const FamilyStarts& former) {
  std::vector<Stretch> stretches;
  std::vector<Buffer*> buffers;
  size_t largest = 0;
  size_t total = 0;
  // In a small case a GPU's launches cost more than its memory does, so all fields go at once.
  const bool is_small = device.loops() == Loops::gpu && order.count <= few_particles;
  for (Variable& field : variables.fields()) {
    if (field.storage != Variable::Storage::state) continue;
    Stretch stretch{
        field.buffer, field.stored_bytes(), 0, order.count, {first_slot(field, former), first_slot(field)}};
    // Ghosts and those that are dropped need no others.
    if (!field.is_position() && field.name != "id" && field.name != "particle.set") {
      std::tie(stretch.first, stretch.end) = starts.span_of([&](int family) { return !field.idle[family]; });
    }
    // Records are not kept from one tool to the next. A field of their size can change places with them.
    if (!is_small && stretch.element_bytes == record_bytes && !field.home && stretch.first == 0) {
      permute().gather(field.buffer, {order.indices, stretch.end}, record_bytes, records(0));
      std::swap(field.buffer, records(0));
      continue;
    }
    stretches.push_back(stretch);
    buffers.push_back(&field.buffer);
    largest = std::max(largest, stretch.staged_bytes());
    total += stretch.staged_bytes();
  }
  spares_.resize(is_small && device.has_addresses() ? buffers.size() : 0);
  for (size_t k = 0; k < spares_.size(); ++k) {
    if (spares_[k].bytes() != buffers[k]->bytes()) spares_[k] = device.allocate(buffers[k]->bytes());
  }
  if (!spares_.empty()) {
    permute().gather_into(stretches, order.indices, spares_);
    for (size_t k = 0; k < spares_.size(); ++k) std::swap(*buffers[k], spares_[k]);
    return;
  }
  const size_t needed = is_small ? total : largest;
  if (needed > records(0).bytes()) device.make_room(staging_, needed);
  permute().gather_in_place(stretches, order.indices, needed > records(0).bytes() ? staging_ : records(0));
}

void ParticleSlots::make_room(std::uint64_t particles) {
  if (particles <= capacity) return;
  if (particles > INT32_MAX)
    throw RunError(
        fmt::format("there would be over {} particles on one device. Use a larger spacing or more ranks, or "
                    "let some flow out.",
                    INT32_MAX));
  capacity = std::min<std::uint64_t>(
      particles + std::max(particles / 4, std::min<std::uint64_t>(particles, 50'000)) + 1024, INT32_MAX);
  records_.clear();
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
