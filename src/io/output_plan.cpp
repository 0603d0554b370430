#include "io/output_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/frame_formats.hpp"

namespace sphlume {

OutputPlan plan_output(const CaseDescription& description, CalcServer& server) {
  Variables& variables = server.variables;
  const Element& output = description.singles.at("Output");
  const Element& probes = description.singles.at("Probes");

  OutputPlan plan{.totals = Columns(description.totals, server),
                  .probes = Columns(description.columns, server)};
  plan.format = output.choice("format", frame_formats);
  plan.compress = output.flag("compress");
  if (plan.format == "vtu") require_vtu(output.where);
  if (plan.format == "csv" && plan.compress)
    throw CaseError(output.where,
                    "CSV frames are plain text. To compress frames, use the format hdf or vtu.");
  if (output.has("every")) plan.frame_interval = variables.positive(output, "every");
  if (!plan.probes.empty()) plan.probe_interval = 0;
  if (probes.has("every")) plan.probe_interval = variables.positive(probes, "every");

  for (const char* name : {"id", "u", "rho", "p"}) plan.kept_fields.push_back(variables[name].index);
  for (const Variable& variable : variables) {
    if (variable.is_field() && variable.is_users) plan.kept_fields.push_back(variable.index);
  }
  plan.fields = output.has("fields") ? std::vector{variables["id"].index} : plan.kept_fields;
  for (const Text& name : split_list(output.get("fields", ""))) {
    const Variable& field = variables.get(name, {});
    if (!field.is_field())
      throw CaseError(name.where, fmt::format("'{}' is not a field, so a frame cannot hold it.", name.value));
    if (field.is_position() || std::ranges::find(plan.fields, field.index) != plan.fields.end()) continue;
    plan.fields.push_back(field.index);
    plan.kept_fields.push_back(field.index);
  }
  return plan;
}

}  // namespace sphlume
