#include "io/snapshot.hpp"

#include <algorithm>
#include <cstring>

namespace sphlume {

void Snapshot::fetch(const Variable& field, CalcServer& server, Field& copy) {
  copy = {field.name, field.type, field.uniform, std::move(copy.values)};
  if (field.storage != Variable::Storage::state) return;
  copy.values.resize(server.particles.count() * field.type.bytes());
  server.device.read(field.buffer, copy.values);
}

void Snapshot::take(CalcServer& server, const OutputPlan& plan) {
  const bool is_of_nodes = server.host != nullptr;
  const std::vector<int>& fields = is_of_nodes ? plan.node_fields : plan.fields;
  t_ = server.clock.t;
  frame_ = server.particles.search.frame;
  fetch(server.variables["r"], server, positions_);
  positions_.type.number = frame_.number();
  sets_.resize(server.particles.count());
  server.device.read(server.variables["particle.set"].buffer, std::as_writable_bytes(std::span(sets_)));
  fields_.resize(fields.size());
  for (size_t k = 0; k < fields.size(); ++k) {
    fetch(server.variables[fields[k]], server, fields_[k]);
    if (plan.names.contains(fields[k])) fields_[k].name = plan.names.at(fields[k]);
  }
  const double ambient = server.value_of(server.variables["case.ambient"]).front();
  const auto pressure = std::ranges::find(fields_, "p", &Field::name);
  if (ambient != 0 && pressure != fields_.end()) add_to(*pressure, ambient);

  level_ = server.level();
  spacing_ = server.particles.search.spacing;
  // Each rank has all nodes, and the first writes them.
  if (is_of_nodes && !server.device.ranks.is_first()) sets_.clear();
  if (is_of_nodes) return;
  for (const auto& [set, nodes] : server.nodes) {
    Snapshot& own = *nodes_.try_emplace(set, std::make_unique<Snapshot>()).first->second;
    own.take(*nodes, plan);
    own.t_ = t_;
  }
  weights_.resize(plan.level_fields.size());
  for (size_t k = 0; k < weights_.size(); ++k)
    fetch(server.variables[plan.level_fields[k]], server, weights_[k]);
  if (server.finer == nullptr || weights_.empty()) return;
  if (!finer_) finer_ = std::make_unique<Snapshot>();
  finer_->take(*server.finer, plan);
}

bool Snapshot::is_shown(std::uint32_t slot) const {
  const auto counts = [&](const Field& weight) {
    const std::optional<Numbers>& constant = weight.uniform[sets_[slot]];
    return (constant ? constant->front() : weight.type.load(&weight.values[slot * weight.type.bytes()], 0)) >=
           0.5;
  };
  return weights_.empty() || (counts(weights_.front()) && !counts(weights_.back()));
}

void Snapshot::add_to(Field& field, double offset) {
  for (std::optional<Numbers>& constant : field.uniform) {
    if (constant) constant->front() += offset;
  }
  for (size_t k = 0; k < field.values.size(); k += field.type.bytes())
    field.type.store(&field.values[k], 0, field.type.load(&field.values[k], 0) + offset);
}

PointArray Snapshot::gather(const Field& field, const std::vector<std::uint32_t>& slots) const {
  const Type& type = field.type;
  const size_t size = Type{type.number}.bytes();
  PointArray array{field.name,
                   type.number,
                   type.rank == TensorRank::scalar   ? 1U
                   : type.rank == TensorRank::vector ? 3U
                                                     : 9U,
                   {}};
  array.values.resize(slots.size() * array.components * size);
  std::vector<Bytes> uniform;
  uniform.reserve(field.uniform.size());
  for (const std::optional<Numbers>& constant : field.uniform)
    uniform.push_back(constant ? pack(*constant, type) : Bytes());
  const size_t stride = type.bytes();
  for (int component = 0; component < type.components(); ++component) {
    const size_t from = type.place(component) * size;
    const size_t to =
        type.rank == TensorRank::matrix ? component / type.dims * 3 + component % type.dims : component;
    for (size_t k = 0; k < slots.size(); ++k) {
      const Bytes& constant = uniform[sets_[slots[k]]];
      const std::byte* value = constant.empty() ? &field.values[slots[k] * stride] : constant.data();
      std::memcpy(&array.values[(k * array.components + to) * size], value + from, size);
    }
  }
  return array;
}

std::vector<std::uint32_t> Snapshot::slots_of(const SetMask& sets) const {
  const std::vector<std::uint8_t> bitmap = sets.bitmap();
  std::vector<std::pair<std::uint64_t, std::uint32_t>> members;
  for (std::uint32_t slot = 0; slot < sets_.size(); ++slot) {
    if ((bitmap[sets_[slot] / 8] >> sets_[slot] % 8 & 1) == 0 || !is_shown(slot)) continue;
    std::uint64_t& id = members.emplace_back(0, slot).first;
    std::memcpy(&id, &fields_.front().values[slot * sizeof id], sizeof id);
  }
  std::ranges::sort(members, {}, [](const auto& member) { return member.first; });
  std::vector<std::uint32_t> slots(members.size());
  std::ranges::transform(members, slots.begin(), [](const auto& member) { return member.second; });
  return slots;
}

SetFrame Snapshot::frame_of_nodes(const SetMask& set) const {
  SetFrame frame = own_frame_of(set);
  const PointArray& moves = frame.arrays.back();
  const Type number{moves.number};
  for (size_t k = 0; k < 3 * frame.points.size() && moves.components == 3; ++k)
    frame.points[k / 3][k % 3] += number.load(&moves.values[k * number.bytes()], 0);
  const std::vector spacings(frame.points.size(), static_cast<float>(spacing_));
  frame.arrays.push_back({.name = "spacing", .values = to_bytes<float>(spacings)});
  return frame;
}

SetFrame Snapshot::frame_of(const SetMask& sets) const {
  if (const auto set = sets.single(); set && nodes_.contains(*set))
    return nodes_.at(*set)->frame_of_nodes(sets);
  SetFrame frame = own_frame_of(sets);
  if (weights_.empty()) return frame;
  // Each level counts its ids by itself.
  constexpr std::uint64_t ids_of_a_level = 1'000'000'000'000;
  auto ids = from_bytes<std::vector<std::uint64_t>>(frame.arrays.front().values);
  for (std::uint64_t& id : ids) id += level_ * ids_of_a_level;
  frame.arrays.front().values = to_bytes<std::uint64_t>(ids);
  frame.arrays.push_back(
      {.name = "spacing", .values = to_bytes<float>(std::vector(ids.size(), static_cast<float>(spacing_)))});
  if (!finer_) return frame;
  const SetFrame more = finer_->frame_of(sets);
  std::ranges::copy(more.points, std::back_inserter(frame.points));
  for (size_t k = 0; k < frame.arrays.size(); ++k)
    std::ranges::copy(more.arrays[k].values, std::back_inserter(frame.arrays[k].values));
  return frame;
}

SetFrame Snapshot::own_frame_of(const SetMask& sets) const {
  const std::vector<std::uint32_t> slots = slots_of(sets);
  SetFrame frame{t_, positions_.type.dims, std::vector<Point>(slots.size()), {}};
  const Type& stored = positions_.type;
  for (size_t k = 0; k < slots.size(); ++k) {
    for (int axis = 0; axis < stored.dims; ++axis) {
      frame.points[k][axis] =
          frame_.decode(stored.load(&positions_.values[slots[k] * stored.bytes()], axis), axis);
    }
  }
  for (const Field& field : fields_) frame.arrays.push_back(gather(field, slots));
  if (sets.single() || std::ranges::count(fields_, "particle.set", &Field::name) > 0) return frame;
  const Field numbers{"particle.set",
                      {Number::u16},
                      decltype(Field::uniform)(positions_.uniform.size()),
                      to_bytes(std::span(sets_))};
  frame.arrays.push_back(gather(numbers, slots));
  return frame;
}

}  // namespace sphlume
