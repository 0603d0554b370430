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
  if (finer == nullptr) return;
  std::vector<std::uint64_t> counts;
  for (const ParticleSet& set : finer->particles.sets.all()) counts.push_back(set.initial_count);
  state.at("finer").serialize("first_counts", counts);
  if (state.is_loading()) finer->particles.adopt_first_counts(counts);
  finer->serialize(state.at("finer"));
}

}  // namespace sphlume
