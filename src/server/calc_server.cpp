#include "server/calc_server.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sphlume {

void CalcServer::run(Tool& tool, std::uint64_t step) {
  if (!tool.trigger.due(step)) return;
  device.charge_to(tool.name);
  try {
    tool.run(*this);
  } catch (const RunError& error) {
    throw RunError(fmt::format("at step {}, t = {:.6g} s, {}", step, clock.t, error.what()));
  }
}

void CalcServer::run(Phase phase) {
  const std::uint64_t step = clock.steps;
  for (const auto& tool : tools(phase)) run(*tool, step);
}

std::vector<Tool*> CalcServer::all_tools() {
  std::vector<Tool*> all;
  for (const Tools& list : tools_) {
    for (const auto& tool : list) all.push_back(tool.get());
  }
  return all;
}

void CalcServer::start() {
  const std::vector<Tool*> all = all_tools();
  if (std::ranges::any_of(
          all, [](const Tool* tool) { return tool->access().sorts || !tool->access().pairs.empty(); })) {
    particles.update_neighbours(scalars);
  }
  for (Tool* tool : all) tool->prepare(*this);
  run(Phase::setup);
  device.finish();
}

double CalcServer::try_first_step() {
  const Variable& dt = variables["dt"];
  for (const auto& tool : tools(Phase::steps)) {
    run(*tool, 0);
    if (tool->access().writes.contains(dt.index)) break;
  }
  return value_of(dt).front();
}

Numbers CalcServer::value_of(const Variable& scalar) {
  if (scalar.storage == Variable::Storage::block) return scalars.get(scalar);
  if (scalar.storage != Variable::Storage::clock) return scalar.value;
  if (scalar.name == "t") return {clock.t};
  if (scalar.name == "iter") return {static_cast<double>(clock.steps)};
  if (scalar.name == "step.time_left") return {clock.end - clock.t};
  return {static_cast<double>(scalar.name == "N" ? particles.count() : particles.count(Family::fluids))};
}

}  // namespace sphlume
