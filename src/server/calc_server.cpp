#include "server/calc_server.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/scalar_formula.hpp"

namespace sphlume {

TimedError Clock::timed(const std::exception& failure) const {
  if (const auto* already = dynamic_cast<const TimedError*>(&failure)) return *already;
  return TimedError(fmt::format("at step {}, t = {:.6g} s, {}", steps, t, failure.what()));
}

void CalcServer::run(const Tools& list, size_t begin, size_t end, std::uint64_t step) {
  for (size_t k = begin; k < end; k = end_of_body(list, k, &Tool::depth)) {
    Tool& tool = *list[k];
    if (!tool.trigger.due(step)) continue;
    device.charge_to(tool.name);
    if (observer) observer(tool);
    tool.run(*this);
    if (Halo* halo = particles.halo()) {
      for (const auto& [variable, sets] : tool.access().writes) halo->outdate(variable, sets);
    }
    for (std::uint64_t rounds = 0; (rounds == 0 || tool.repeats) && tool.enters(*this, rounds); ++rounds) {
      run(list, k + 1, end_of_body(list, k, &Tool::depth), step);
    }
  }
}

void CalcServer::run(Phase phase) {
  const Clock before = clock;
  try {
    run(tools(phase), 0, tools(phase).size(), before.steps);
  } catch (const RunError& error) {
    throw before.timed(error);
  }
  if (phase == Phase::setup) end_set_up();
}

std::vector<Sampler*> CalcServer::samplers() {
  std::vector<Sampler*> all;
  for (const auto& tool : tools(Phase::samples)) {
    if (auto* sampler = dynamic_cast<Sampler*>(tool.get())) all.push_back(sampler);
  }
  return all;
}

void CalcServer::take_samples(bool is_last) {
  std::vector<bool> due;
  for (const Sampler* sampler : samplers()) due.push_back(sampler->is_due(clock.t, is_last));
  if (std::ranges::count(due, true) > 0) run_samplers(due);
}

Sampler& CalcServer::ready_sampler(const std::string& name) {
  const std::vector<Sampler*> all = samplers();
  const auto number = static_cast<size_t>(std::ranges::find(all, name, &Tool::name) - all.begin());
  std::vector<bool> due(all.size());
  due.at(number) = true;
  run_samplers(due);
  return *all[number];
}

void CalcServer::run_samplers(const std::vector<bool>& due) {
  const Tools& list = tools(Phase::samples);
  for (size_t k = 0; k < list.size(); k = end_of_body(list, k, &Tool::depth)) {
    const std::set<size_t>& serves = list[k]->serves;
    if (serves.empty() ||
        std::ranges::any_of(serves, [&](size_t sampler) { return static_cast<bool>(due[sampler]); }))
      run(list, k, end_of_body(list, k, &Tool::depth), clock.steps);
  }
}

void CalcServer::close_samplers() {
  for (Sampler* sampler : samplers()) sampler->close(*this);
}

void CalcServer::end_set_up() {
  for (Variable& field : variables.fields()) {
    if (!field.ends_with_set_up) continue;
    field.storage = Variable::Storage::none;
    field.buffer = {};
  }
}

std::vector<CalcServer*> CalcServer::levels() {
  std::vector<CalcServer*> all;
  for (CalcServer* each = this; each != nullptr; each = each->finer) all.push_back(each);
  return all;
}

void CalcServer::take_scalars(CalcServer& other) {
  const auto [known, is_new] = transfers_.try_emplace(other.level());
  for (auto target = variables.begin(); is_new && target != variables.end(); ++target) {
    const std::optional<int> source = &other == coarser ? target->from_coarser : target->from_finer;
    if (source && target->storage == Variable::Storage::block &&
        other.variables[*source].storage == Variable::Storage::block)
      known->second.emplace_back(&*target, &other.variables[*source]);
  }
  scalars.take(known->second, other.scalars);
}

std::vector<Tool*> CalcServer::all_tools() {
  std::vector<Tool*> all;
  for (const Tools& list : tools_) {
    for (const auto& tool : list) all.push_back(tool.get());
  }
  return all;
}

bool CalcServer::needs_neighbours() {
  return std::ranges::any_of(
      all_tools(), [](const Tool* tool) { return tool->access().sorts || !tool->access().pairs.empty(); });
}

void CalcServer::start() {
  if (needs_neighbours()) particles.update_neighbours(scalars);
  std::set<const Tool*> prepared;
  // PoCL compiles a kernel at its first launch. The first rank goes ahead, and the others find it in the
  // cache.
  for (Tool* tool : all_tools()) {
    if (device.ranks.is_first() && !tool->formulas().empty() && prepared.insert(tool).second)
      tool->prepare(*this);
  }
  device.finish();
  device.ranks.barrier();
  for (Tool* tool : all_tools()) {
    if (prepared.insert(tool).second) tool->prepare(*this);
  }
  device.finish();
}

void CalcServer::require_one_rank(const Location& where, const std::string& reason) const {
  if (!device.ranks.are_several()) return;
  throw CaseError(
      where,
      fmt::format("this tool cannot run on several ranks, as {}. Remove it, or run without mpirun.", reason));
}

void CalcServer::warn(const std::string& kind, const std::string& message) {
  if (host != nullptr) return host->warn(kind, message);
  if (coarser != nullptr) return coarser->warn(kind, message);
  if (std::ranges::count(warnings, message, &Warning::message) > 0 && finer != nullptr) return;
  spdlog::warn("{}", message);
  warnings.push_back({kind, message});
}

Numbers CalcServer::value_of(const Variable& scalar) {
  if (scalar.varies) return ScalarFormula({scalar.name, scalar.where}, {}, variables).now(*this);
  if (scalar.storage == Variable::Storage::block) return scalars.get(scalar);
  if (scalar.storage != Variable::Storage::clock) return variables.initial(variables[scalar.index]);
  if (scalar.name == "t") return {clock.t};
  if (scalar.name == "iter") return {static_cast<double>(clock.steps)};
  if (scalar.name == "step.time_left") return {clock.end - clock.t};
  return {static_cast<double>(scalar.name == "N" ? particles.total() : particles.total(Family::fluids))};
}

}  // namespace sphlume
