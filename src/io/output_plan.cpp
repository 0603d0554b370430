#include "io/output_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/frame_formats.hpp"

namespace sphlume {

namespace {

const Variable& field_named(const Text& name, const Scope& scope, Variables& variables) {
  const Variable& field = variables.get(name, scope);
  if (field.is_field()) return field;
  throw CaseError(name.where, fmt::format("'{}' is not a field, so a frame cannot hold it.", name.value));
}

void choose_fields(const CaseDescription& description, OutputPlan& plan, Variables& variables) {
  const Element& output = description.singles.at("Output");
  for (const char* name : {"id", "u", "rho", "p"}) plan.kept_fields.push_back(variables[name].index);
  for (const Variable& variable : variables) {
    if (variable.is_field() && variable.is_users) plan.kept_fields.push_back(variable.index);
  }
  std::vector<int> of_nodes;
  for (const auto& [shows, scope, value_scope] : description.shown_fields) {
    const int index = field_named(shows.at("field"), scope, variables).index;
    // A field of the case's own keeps its name.
    if (shows.has("as") &&
        (!variables.is_field(shows.at("as").value, {}) || variables.get(shows.at("as"), {}).index == index))
      plan.names[index] = shows.at("as").value;
    std::vector<int>& list = shows.flag("nodes") ? of_nodes : plan.kept_fields;
    if (std::ranges::count(list, index) == 0) list.push_back(index);
  }
  plan.fields = output.has("fields") ? std::vector{variables["id"].index} : plan.kept_fields;
  for (const Text& name : split_list(output.get("fields", ""))) {
    const auto shown =
        std::ranges::find(plan.names, name.value, [](const auto& each) { return each.second; });
    const Variable& field =
        shown != plan.names.end() ? variables[shown->first] : field_named(name, {}, variables);
    if (field.is_position() || std::ranges::find(plan.fields, field.index) != plan.fields.end()) continue;
    plan.fields.push_back(field.index);
    plan.kept_fields.push_back(field.index);
  }
  plan.node_fields = plan.fields;
  std::erase_if(plan.node_fields, [&](int index) { return std::ranges::count(of_nodes, index) > 0; });
  std::ranges::copy(of_nodes, std::back_inserter(plan.node_fields));
  for (const char* name : level_weights) {
    if (variables.is_declared(name)) plan.level_fields.push_back(variables[name].index);
  }
}

void choose_format(const Element& output, OutputPlan& plan) {
  plan.format = output.choice("format", frame_formats);
  plan.compress = output.flag("compress");
  if (plan.format == "csv" && plan.compress)
    throw CaseError(output.where,
                    "CSV frames are plain text. To compress frames, use the format hdf or vtu.");
}

std::vector<FrameSeries> choose_series(const CaseDescription& description) {
  constexpr size_t most_series = 64;
  std::vector<FrameSeries> series;
  FrameSeries shared{"bodies", {}};
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    if (fill_of(set) == Fill::rigid && !component_of(set).has_nodes &&
        description.sets.size() > most_series) {
      shared.sets |= SetMask::of(k);
    } else {
      series.push_back({set.at("name").value, SetMask::of(k)});
    }
  }
  while (std::ranges::count(series, shared.name, &FrameSeries::name) > 0) shared.name += "_";
  if (const auto only = shared.sets.single()) shared.name = description.sets[*only].at("name").value;
  if (!shared.sets.empty()) series.push_back(shared);
  return series;
}

}  // namespace

OutputPlan plan_output(const CaseDescription& description, CalcServer& server) {
  const Element& output = description.singles.at("Output");
  OutputPlan plan{.totals = Columns(description.totals, server),
                  .probes = Columns({}, server),
                  .bodies = Columns(description.bodies, server),
                  .series = choose_series(description)};
  Mistakes mistakes;
  mistakes.attempt([&] { plan.probes = Columns(description.columns, server); });
  mistakes.attempt([&] { choose_format(output, plan); });
  mistakes.attempt([&] { choose_fields(description, plan, server.variables); });
  const auto read_interval = [&](const Element& element, double& interval) {
    if (element.has("every"))
      mistakes.attempt([&] { interval = server.variables.positive(element, "every"); });
  };
  if (!plan.probes.empty()) plan.probe_interval = 0;
  read_interval(output, plan.frame_interval);
  read_interval(description.singles.at("Probes"), plan.probe_interval);
  mistakes.raise();
  return plan;
}

}  // namespace sphlume
