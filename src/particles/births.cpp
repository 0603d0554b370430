// New particles, and the room for them.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "particles/particle_store.hpp"

namespace sphlume {

namespace {

constexpr size_t word_bytes = sizeof(std::uint32_t);

std::uint32_t words_in(size_t bytes) { return bytes / word_bytes; }

}  // namespace

RowCopy& ParticleStore::row_copy() {
  if (!row_copy_) row_copy_.emplace(device);
  return *row_copy_;
}

void ParticleStore::copy_fields(const std::vector<int>& fields, ParticleStore& from, const Buffer& sources,
                                std::uint32_t first, std::uint32_t count) {
  std::vector<RowCopy::Column> columns;
  for (const int index : fields) {
    const Variable& field = variables[index];
    if (field.storage == Variable::Storage::state)
      columns.push_back({from.variables[index].buffer, field.buffer, words_in(field.type.bytes())});
  }
  row_copy()(columns, sources, first, count);
}

std::uint64_t ParticleStore::first_count() const {
  std::uint64_t all = 0;
  for (const ParticleSet& set : sets.all()) all += set.initial_count;
  return all;
}

std::uint32_t ParticleStore::add(size_t set, std::vector<std::uint64_t> numbers, std::uint64_t how_many) {
  const std::uint32_t first = count() + newborn;
  make_room(std::uint64_t{first} + numbers.size());
  std::vector<RowCopy::Column> columns;
  Bytes values;
  for (const Variable& field : variables.fields()) {
    // No particle is born into a field's home.
    if (field.storage != Variable::Storage::state || field.home) continue;
    const Numbers value =
        field.name == "particle.set" ? Numbers{static_cast<double>(set)} : field.at_birth[set];
    const Bytes packed = pack(value, field.type);
    if (packed.size() % word_bytes != 0) {
      device.fill(field.buffer, packed, numbers.size(), first * packed.size());
      continue;
    }
    columns.push_back({{}, field.buffer, words_in(packed.size()), words_in(values.size())});
    values.insert(values.end(), packed.begin(), packed.end());
  }
  // Some fields end with the set-up phase.
  if (birth_values_[set].bytes() != values.size()) birth_values_[set] = device.upload(values);
  for (RowCopy::Column& column : columns) column.from = birth_values_[set];
  row_copy()(columns, {}, first, numbers.size());
  for (std::uint64_t& id : numbers) id += first_count() + emitted_;
  device.write(variables["id"].buffer, std::as_bytes(std::span(numbers)), first * sizeof(std::uint64_t));
  newborn += numbers.size();
  has_births_ = true;
  emitted_ += how_many;
  if (sets.all()[set].family == Family::fluids) emitted_fluid_ += how_many;
  return first;
}

std::vector<std::uint32_t> ParticleStore::slots_in(size_t set) const {
  const auto members = device.download<SetNumber>(variables["particle.set"].buffer, count());
  std::vector<std::uint32_t> slots;
  for (std::uint32_t slot = 0; slot < count(); ++slot) {
    if (members[slot] == set) slots.push_back(slot);
  }
  return slots;
}

ParticleStore::SetCopy ParticleStore::copy_set(size_t set) const {
  const std::vector<std::uint32_t> slots = slots_in(set);
  SetCopy copy{set, slots.size(), {}};
  for (const Variable& field : variables.fields()) {
    if (field.storage != Variable::Storage::state || field.name == "id") continue;
    const size_t size = field.type.bytes();
    const Bytes all = device.download<std::byte>(whole(field), count() * size);
    for (const std::uint32_t slot : slots)
      std::ranges::copy(std::span(all).subspan(slot * size, size),
                        std::back_inserter(copy.fields[field.index]));
  }
  return copy;
}

void ParticleStore::replace_set(const SetCopy& copy, ScalarBlock& scalars) {
  const Bytes removed = pack({removed_set}, variables["particle.set"].type);
  for (const std::uint32_t slot : slots_in(copy.set))
    device.write(variables["particle.set"].buffer, removed, slot * removed.size());

  const std::vector<size_t> counts = ranks().all_gather(copy.count);
  std::vector<std::uint64_t> numbers(copy.count);
  std::iota(numbers.begin(), numbers.end(), std::reduce(counts.begin(), counts.begin() + ranks().rank()));
  const std::uint32_t first = add(copy.set, numbers, ranks().sum(copy.count));
  for (const auto& [index, values] : copy.fields)
    device.write(variables[index].buffer, values, first * variables[index].type.bytes());
  update_neighbours(scalars);
}

}  // namespace sphlume
