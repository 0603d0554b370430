// The server's share of a checkpoint. docs/restart.md has the layout.
#include <fmt/format.h>

#include "server/calc_server.hpp"

namespace sphlume {
namespace {

void keep_array(const State& state, const Variable& array, Device& device) {
  std::vector<std::byte> values = device.download<std::byte>(array.buffer, array.length * array.type.bytes());
  if (state.keep(array.name, array.type, values) && state.is_loading()) device.write(array.buffer, values);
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
  if (state.is_loading()) end_set_up();
  keep_clock(state.at("clock"), clock);
  particles.keep(state.at("particles"), scalars);
  for (const Variable& variable : variables) {
    if (variable.storage == Variable::Storage::block) keep_scalar(state.at("scalars"), variable, scalars);
    if (variable.extent == Variable::Extent::array) keep_array(state.at("arrays"), variable, device);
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

}  // namespace sphlume
