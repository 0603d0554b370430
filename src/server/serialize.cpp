// The server's share of a checkpoint. docs/restart.md has the layout.
#include <fmt/format.h>

#include "server/calc_server.hpp"

namespace sphlume {
namespace {

void serialize_array(const State& state, const Variable& array, Device& device) {
  std::vector<std::byte> values = device.download<std::byte>(array.buffer, array.length * array.type.bytes());
  if (state.serialize(array.name, array.type, values) && state.is_loading())
    device.write(array.buffer, values);
}

void serialize_clock(const State& state, Clock& clock) {
  state.serialize("t", clock.t);
  state.serialize("steps", clock.steps);
  // A tool's wish to stop holds until the run is given another end.
  Clock earlier = clock;
  state.serialize("end", earlier.end);
  state.serialize("last_step", earlier.last_step);
  state.serialize("stopped", earlier.stopped);
  clock.stopped = earlier.stopped && earlier.end == clock.end && earlier.last_step == clock.last_step;
}

void serialize_scalar(const State& state, const Variable& scalar, ScalarBlock& scalars) {
  const std::span<const std::byte> held = scalars.bytes_of(scalar);
  std::vector<std::byte> value(held.begin(), held.end());
  if (state.serialize(scalar.name, scalar.type, value) && state.is_loading()) scalars.set(scalar, value);
}

}  // namespace

/// They never move, so their fields are all that there is to keep. Those are in the order of their ids.
void CalcServer::serialize_as_nodes(const State& state) {
  if (state.is_loading()) end_set_up();
  const auto ids = device.download<std::uint64_t>(variables["id"].buffer, particles.count());
  for (const Variable& variable : variables) {
    if (variable.storage == Variable::Storage::block)
      serialize_scalar(state.at("scalars"), variable, scalars);
    if (!variable.is_field() || variable.storage != Variable::Storage::state || variable.read_only ||
        variable.is_position())
      continue;
    const size_t size = variable.type.bytes();
    Bytes by_slot = device.download<std::byte>(variable.buffer, ids.size() * size), by_id(by_slot.size());
    for (size_t slot = 0; slot < ids.size(); ++slot)
      std::copy_n(&by_slot[slot * size], size, &by_id[ids[slot] * size]);
    if (!state.at("fields").serialize(variable.name, variable.type, by_id) || !state.is_loading()) continue;
    for (size_t slot = 0; slot < ids.size(); ++slot)
      std::copy_n(&by_id[ids[slot] * size], size, &by_slot[slot * size]);
    device.write(variable.buffer, by_slot);
  }
}

void CalcServer::serialize(const State& state) {
  if (state.is_loading()) end_set_up();
  serialize_clock(state.at("clock"), clock);
  particles.serialize(state.at("particles"), scalars);
  for (const Variable& variable : variables) {
    if (variable.storage == Variable::Storage::block)
      serialize_scalar(state.at("scalars"), variable, scalars);
    if (variable.extent == Variable::Extent::array) serialize_array(state.at("arrays"), variable, device);
  }
  std::set<const Tool*> kept;
  std::map<std::string, int> namesakes;
  for (Tool* tool : all_tools()) {
    if (!kept.insert(tool).second) continue;
    const int number = ++namesakes[tool->name];
    tool->serialize(
        state.at("tools").at(number == 1 ? tool->name : fmt::format("{} #{}", tool->name, number)), *this);
  }
  for (const auto& [set, server] : nodes)
    server->serialize_as_nodes(state.at("nodes").at(particles.sets.all()[set].name));
  if (finer == nullptr) return;
  std::vector<std::uint64_t> counts;
  for (const ParticleSet& set : finer->particles.sets.all()) counts.push_back(set.initial_count);
  state.at("finer").serialize("first_counts", counts);
  if (state.is_loading()) finer->particles.adopt_first_counts(counts);
  finer->serialize(state.at("finer"));
}

}  // namespace sphlume
