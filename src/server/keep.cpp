// The server's share of a checkpoint. docs/restart.md has the layout.
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/calc_server.hpp"

namespace sphlume {
namespace {

bool keep_buffer(const State& state, const std::string& name, const Type& type, const Buffer& buffer,
                 size_t count, Device& device) {
  std::vector<std::byte> values(count * type.bytes());
  if (!state.is_loading()) device.read(buffer, values);
  const bool found = state.keep(name, type, values);
  if (found && state.is_loading()) device.write(buffer, values);
  return found;
}

void keep_clock(const State& state, Clock& clock) {
  state.keep("t", clock.t);
  state.keep("steps", clock.steps);
  // A tool's wish to stop holds until the run is given another end.
  Clock earlier = clock;
  state.keep("end", earlier.end);
  state.keep("last_step", earlier.last_step);
  state.keep("stopped", earlier.stopped);
  clock.stopped = earlier.stopped && earlier.end == clock.end && earlier.last_step == clock.last_step;
}

void keep_scalar(const State& state, const Variable& scalar, ScalarBlock& scalars) {
  const std::span<const std::byte> held = scalars.bytes_of(scalar);
  std::vector<std::byte> value(held.begin(), held.end());
  if (state.keep(scalar.name, scalar.type, value) && state.is_loading()) scalars.set(scalar, value);
}

}  // namespace

void CalcServer::keep(const State& state) {
  keep_clock(state.at("clock"), clock);
  particles.keep(state.at("particles"), scalars);
  for (const Variable& variable : variables) {
    if (variable.storage == Variable::Storage::block) keep_scalar(state.at("scalars"), variable, scalars);
    if (variable.extent == Variable::Extent::array)
      keep_buffer(state.at("arrays"), variable.name, variable.type, variable.buffer, variable.length, device);
  }
  std::set<const Tool*> kept;
  std::map<std::string, int> namesakes;
  for (Tool* tool : all_tools()) {
    if (!kept.insert(tool).second) continue;
    const int number = ++namesakes[tool->name];
    tool->keep(state.at("tools").at(number == 1 ? tool->name : fmt::format("{} #{}", tool->name, number)),
               *this);
  }
}

void ParticleStore::keep(const State& state, ScalarBlock& scalars) {
  state.keep("starts", starts.at);
  state.keep("lost", gone_);
  state.keep("escaped", escaped_);
  state.keep("emitted", emitted_);
  state.keep("emitted_fluid", emitted_fluid_);
  if (!std::ranges::is_sorted(starts.at) || count() + gone_ != first_count() + emitted_)
    state.refuse("its counts of particles are impossible, so it is damaged.");
  make_room(count());
  state.keep("rebuilds", rebuilds_);
  Frame stored = search.frame;
  state.keep("origin", stored.origin);
  state.keep("quantum", stored.quantum);
  keep_fields(state.at("fields"));
  const bool has_lists = neighbours_ && keep_lists(state.at("lists"), scalars);
  keep_positions(state.at("fields"), stored);
  if (!state.is_loading()) return;
  if (id_order_) id_order_->forget();
  if (neighbours_ && !has_lists) rebuild({}, scalars);
}

/// A field that the earlier run had no need to keep starts from its first value, or in an emitted particle
/// from 0.
void ParticleStore::keep_fields(const State& state) {
  const Buffer& ids = variables_["id"].buffer;
  const auto firsts = static_cast<std::uint32_t>(first_count());
  const auto first_ids = device_.download<std::uint64_t>(ids, state.is_loading() ? firsts : 0);
  std::vector<Variable*> missing;
  for (Variable& field : variables_) {
    if (!field.is_field() || field.storage != Variable::Storage::state || field.is_position()) continue;
    if (!keep_buffer(state, field.name, field.type, field.buffer, count(), device_))
      missing.push_back(&field);
  }
  if (missing.empty()) return;
  std::vector<std::uint32_t> first_slots(firsts);
  for (std::uint32_t slot = 0; slot < firsts; ++slot) first_slots.at(first_ids[slot]) = slot;
  std::vector<std::uint32_t> order;
  for (const std::uint64_t id : device_.download<std::uint64_t>(ids, count()))
    order.push_back(id < firsts ? first_slots[id] : capacity);
  const Permutation from_first{device_.upload(order), count()};
  for (Variable* field : missing) {
    spdlog::debug("The checkpoint has no '{}', which starts from its first value.", field->name);
    const Buffer first = std::exchange(field->buffer, allocate(field->type.bytes()));
    permute().gather(first, from_first, field->type.bytes(), field->buffer);
  }
}

void ParticleStore::keep_positions(const State& state, const Frame& stored) {
  const Frame& frame = search.frame;
  const Type type{frame.number(), Rank::vector, search.dims};
  const Buffer& r = variables_["r"].buffer;
  if (!keep_buffer(state, "r", type, r, count(), device_))
    state.refuse("it has no positions, so it is damaged.");
  if (stored.origin == frame.origin && stored.quantum == frame.quantum) return;
  std::vector<std::byte> values = device_.download<std::byte>(r, count() * type.bytes());
  for (size_t k = 0; k < values.size(); k += type.bytes()) {
    for (int axis = 0; axis < search.dims; ++axis)
      type.store(&values[k], axis, frame.place(stored.decode(type.load(&values[k], axis), axis), axis));
  }
  device_.write(r, values);
}

/// The particles are in the order of the positions that were listed, so those give the same lists again.
bool ParticleStore::keep_lists(const State& state, ScalarBlock& scalars) {
  Numbers signature = neighbours_->signature();
  if (!state.keep("signature", signature) || signature != neighbours_->signature()) return false;
  double skin = neighbours_->skin();
  Status status = scalars.status();
  state.keep("skin", skin);
  state.keep("checks", checks_);
  state.keep("ahead", status.drift.ahead);
  state.keep("back", status.drift.back);
  const Buffer& listed = state.is_loading() ? variables_["r"].buffer : neighbours_->listed_positions();
  keep_buffer(state, "r", {search.frame.number(), Rank::vector, search.dims}, listed, count(), device_);
  if (!state.is_loading()) return true;
  neighbours_->set_skin(skin);
  neighbours_->bin(for_search());
  neighbours_->make_lists(listed, variables_["particle.set"].buffer, count());
  scalars.set_status(status);
  return true;
}

}  // namespace sphlume
