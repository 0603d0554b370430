#include "plugins/host_view.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "particles/diagnostics.hpp"

namespace sphlume {
namespace {

using Storage = Variable::Storage;

Number host_number(const Variable& variable) {
  const bool is_time = variable.storage == Storage::clock && !variable.type.is_integer();
  return variable.is_position() || is_time ? Number::f64 : variable.type.number;
}

/// Calls `copy(stored offset, host offset, component)` for each number of so many values.
template <class Copy>
void for_each_number(const Variable& variable, size_t count, Copy copy) {
  const Type& type = variable.type;
  const size_t stride = type.bytes();
  const size_t stored_size = Type{type.number}.bytes();
  const size_t host_size = Type{host_number(variable)}.bytes();
  const int components = type.components();
  for (int component = 0; component < components; ++component) {
    const size_t place = type.place(component) * stored_size;
    for (size_t k = 0; k < count; ++k)
      copy(k * stride + place, (k * components + component) * host_size, component);
  }
}

size_t host_bytes(const Variable& variable) {
  return variable.type.components() * Type{host_number(variable)}.bytes();
}

constexpr Type host_real{Number::f64};

std::vector<std::byte> unpadded(const Variable& variable, std::span<const std::byte> stored) {
  const size_t count = stored.size() / variable.type.bytes();
  const size_t size = Type{variable.type.number}.bytes();
  std::vector<std::byte> values(count * host_bytes(variable));
  for_each_number(variable, count,
                  [&](size_t from, size_t to, int) { std::memcpy(&values[to], &stored[from], size); });
  return values;
}

std::vector<std::byte> padded(const Variable& variable, std::span<const std::byte> values) {
  const size_t count = values.size() / host_bytes(variable);
  const size_t size = Type{variable.type.number}.bytes();
  std::vector<std::byte> stored(count * variable.type.bytes());
  for_each_number(variable, count,
                  [&](size_t to, size_t from, int) { std::memcpy(&stored[to], &values[from], size); });
  return stored;
}

void require_part(const Variable& array, size_t first, size_t count) {
  if (array.extent == Variable::Extent::array && first <= array.length && count <= array.length - first)
    return;
  throw RunError(
      fmt::format("'{}' is no plain array with {} elements from {} on.", array.name, count, first));
}

}  // namespace

plugin::VariableInfo info_of(const Variable& variable, const std::string& name) {
  static_assert(static_cast<int>(plugin::Number::f64) == static_cast<int>(Number::f64));
  return {.name = name,
          .extent = static_cast<plugin::VariableInfo::Extent>(variable.extent),
          .number = static_cast<plugin::Number>(host_number(variable)),
          .shape = std::vector<size_t>(static_cast<size_t>(variable.type.rank), variable.type.dims),
          .writable = variable.is_writable(),
          .is_cases_own = variable.is_users};
}

const Variable& HostView::find(const std::string& name) const {
  if (const Variable* found = server_.variables.find(name, scope_)) return *found;
  throw std::out_of_range(
      fmt::format("unknown variable '{}'. {}", name, suggest(name, server_.variables.names(scope_))));
}

std::vector<std::string> HostView::set_names() const {
  std::vector<std::string> names;
  for (const ParticleSet& set : server_.particles.sets.all()) names.push_back(set.name);
  return names;
}

Permutation HostView::slots_of(const std::string& sets) {
  return server_.particles.id_order(
      sets.empty() ? every_set : server_.particles.sets.parse({sets, {"the list of sets"}}));
}

size_t HostView::length(const std::string& name, const std::string& sets) {
  const Variable& variable = find(name);
  return variable.is_scalar() ? 1 : variable.is_field() ? count(sets) : variable.length;
}

std::vector<std::byte> HostView::fetch(const Buffer& field, size_t element_bytes, const Permutation& slots) {
  server_.device.reserve(staging_, slots.count * element_bytes);
  server_.particles.permute().gather(field, slots, element_bytes, staging_);
  return server_.device.download<std::byte>(staging_, slots.count * element_bytes);
}

std::vector<std::byte> HostView::read_stored(const Variable& variable, const std::string& sets) {
  const Type& type = variable.type;
  if (variable.storage == Storage::block) {
    const std::span<const std::byte> value = server_.scalars.bytes_of(variable);
    return {value.begin(), value.end()};
  }
  if (variable.is_scalar()) return pack(server_.value_of(variable), type);
  if (!variable.is_field())
    return server_.device.download<std::byte>(variable.buffer, variable.length * type.bytes());
  if (variable.storage == Storage::state)
    return fetch(server_.particles.whole(variable), type.bytes(), slots_of(sets));

  std::vector<std::vector<std::byte>> of_sets;
  for (const std::optional<Numbers>& value : variable.uniform) {
    if (!value)
      throw plugin::UndeclaredError(
          fmt::format("'{}' is not kept, as no tool has said that it reads it.", variable.name));
    of_sets.push_back(pack(*value, type));
  }
  // For a particle that is waiting to be dropped.
  of_sets.emplace_back(type.bytes());
  std::vector<std::byte> values;
  for (const size_t set : from_bytes<std::vector<SetNumber>>(
           fetch(server_.variables["particle.set"].buffer, sizeof(SetNumber), slots_of(sets)))) {
    std::ranges::copy(of_sets[std::min(set, of_sets.size() - 1)], std::back_inserter(values));
  }
  return values;
}

std::vector<std::byte> HostView::read_bytes(const std::string& name, const std::string& sets) {
  const Variable& variable = find(name);
  if (variable.storage == Storage::clock) return pack(server_.value_of(variable), {host_number(variable)});
  std::vector<std::byte> stored = read_stored(variable, sets);
  if (variable.type.rank == TensorRank::scalar) return stored;

  if (!variable.is_position()) return unpadded(variable, stored);
  const size_t count = stored.size() / variable.type.bytes();
  const PositionFrame& frame = server_.particles.search.frame;
  std::vector<std::byte> values(count * host_bytes(variable));
  for_each_number(variable, count, [&](size_t from, size_t to, int axis) {
    host_real.store(&values[to], 0, frame.decode(Type{frame.number()}.load(&stored[from], 0), axis));
  });
  return values;
}

std::vector<std::byte> HostView::read_part(const std::string& name, size_t first, size_t count) {
  const Variable& array = find(name);
  require_part(array, first, count);
  const size_t size = array.type.bytes();
  return unpadded(array, server_.device.download<std::byte>(array.buffer, count * size, first * size));
}

void HostView::write_part(const std::string& name, size_t first, std::span<const std::byte> values) {
  const Variable& array = find_writable(name);
  require_part(array, first, values.size() / host_bytes(array));
  server_.device.write(array.buffer, padded(array, values), first * array.type.bytes());
}

void HostView::log(int level, const std::string& line) {
  spdlog::log(static_cast<spdlog::level::level_enum>(spdlog::level::debug + std::clamp(level, 0, 3)), "{}",
              line);
}

const Variable& HostView::find_writable(const std::string& name) const {
  const Variable& variable = find(name);
  if (variable.varies) {
    throw RunError(
        fmt::format("'{}' follows its formula of t, and cannot be changed. Give it a fixed value.", name));
  }
  if (!variable.is_writable()) throw RunError(fmt::format("'{}' cannot be changed.", name));
  if (!access_.writes.contains(variable.index))
    throw plugin::UndeclaredError(fmt::format("this tool has not said that it writes '{}'.", name));
  return variable;
}

std::string HostView::describe_row(const std::string& sets, size_t row) {
  return describe_particle(server_.particles,
                           server_.device.download<std::uint32_t>(slots_of(sets).indices, 1, row).front());
}

void HostView::check_values(const Variable& field, const std::string& sets,
                            std::span<const std::byte> stored) {
  const bool is_velocity = field.name == "u";
  if (!is_velocity && field.watch == Variable::Watch::none) return;
  for_each_number(field, stored.size() / field.type.bytes(), [&](size_t place, size_t, int component) {
    const double value = Type{field.type.number}.load(&stored[place], 0);
    if (field.watch == Variable::Watch::number ? !std::isnan(value)
                                               : std::abs(value) < (is_velocity ? max_speed : HUGE_VAL))
      return;
    throw RunError(fmt::format(
        "{} cannot have {}{} = {}.", describe_row(sets, place / field.type.bytes()), field.name,
        field.type.rank == TensorRank::vector ? fmt::format(".{}", "xyz"[component]) : "", value));
  });
}

size_t HostView::row_bytes(const std::string& name) const { return host_bytes(find(name)); }

void HostView::check_write(const std::string& name, const std::string& sets, size_t bytes) {
  const Variable& variable = find_writable(name);
  const size_t count = length(name, sets);
  if (bytes == count * host_bytes(variable)) return;
  throw RunError(fmt::format("'{}' takes {} numbers, not {}.", name, count * variable.type.components(),
                             bytes / Type{host_number(variable)}.bytes()));
}

void HostView::meet(bool is_gathering) {
  const int gathering = server_.device.ranks.sum(is_gathering ? 1 : 0);
  if (gathering % ranks() == 0) return;
  throw RunError(fmt::format("only {} of {} ranks have called gather. All must call it equally often.",
                             gathering, ranks()));
}

std::vector<std::string> HostView::gather(const std::string& own) {
  meet(true);
  return server_.device.ranks.all_gather_lists(own);
}

void HostView::reconcile() {
  const Ranks& all = server_.device.ranks;
  meet(false);
  server_.clock.stopped = all.any(server_.clock.stopped);
  for (const auto& [index, sets] : access_.writes) {
    const Variable& variable = server_.variables[index];
    if (variable.is_field()) continue;
    const Bytes value = all.broadcast(read_stored(variable, ""));
    variable.is_scalar() ? server_.scalars.set(variable, value)
                         : server_.device.write(variable.buffer, value);
  }
}

void HostView::write_bytes(const std::string& name, const std::string& sets,
                           std::span<const std::byte> values) {
  check_write(name, sets, values.size());
  const Variable& variable = find(name);
  const size_t count = values.size() / host_bytes(variable);
  const PositionFrame& frame = server_.particles.search.frame;
  std::vector<std::byte> stored(count * variable.type.bytes());
  if (variable.is_position()) {
    for_each_number(variable, count, [&](size_t to, size_t from, int axis) {
      const double coordinate = host_real.load(&values[from], 0);
      const double place = frame.place(coordinate, axis);
      if (!std::isfinite(coordinate) || std::abs(place) * frame.unit() >= INT32_MAX * frame.quantum) {
        throw RunError(fmt::format("{} cannot go to {} = {}, which is far outside the domain.",
                                   describe_row(sets, from / host_bytes(variable)), "xyz"[axis], coordinate));
      }
      Type{frame.number()}.store(&stored[to], 0, place);
    });
  } else {
    stored = padded(variable, values);
  }
  if (variable.is_field()) check_values(variable, sets, stored);
  if (variable.is_scalar()) return server_.scalars.set(variable, stored);
  if (!variable.is_field()) return server_.device.write(variable.buffer, stored);
  server_.device.reserve(staging_, stored.size());
  server_.device.write(staging_, stored);
  server_.particles.permute().scatter(staging_, slots_of(sets), variable.type.bytes(), variable.buffer);
}

}  // namespace sphlume
