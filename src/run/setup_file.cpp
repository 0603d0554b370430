#include "run/setup_file.hpp"

#include <nlohmann/json.hpp>

#include "core/files.hpp"

namespace sphlume {
namespace {

using Json = nlohmann::ordered_json;

Json probe_entry(const Declaration& probe, Variables& variables) {
  const Element& element = probe.element;
  Json entry{{"name", element.at("name").value}, {"kind", element.name}};
  const auto vector = [&](const char* formula) {
    return variables.evaluate({formula, element.where}, Type::vector(variables.dims()), probe.scope);
  };
  const Component::Place place = component_of(element).place;
  const bool rides = variables.find_function("carried", probe.scope) != nullptr;
  if (place == Component::Place::point || place == Component::Place::wire)
    entry["at"] = vector(rides ? "at + carried(at)" : "at");
  if (place == Component::Place::wire)
    entry["along"] = vector(rides ? "turned(case.vertical)" : "case.vertical");
  for (const char* name : {"on", "with"}) {
    if (element.has(name)) entry[name] = element.at(name).value;
  }
  return entry;
}

}  // namespace

void write_setup(const std::filesystem::path& folder, const CaseDescription& description,
                 const OutputPlan& output, CalcServer& server) {
  Variables& variables = server.variables;
  const SearchSpec& search = server.particles.search;
  const auto corner = [&](const Point& point) { return Numbers(point.begin(), point.begin() + search.dims); };
  Json setup{{"dims", search.dims},
             {"spacing", search.spacing},
             {"precision", variables.is_double() ? "double" : "single"},
             {"gravity", variables.initial(variables["g"])},
             {"domain", {{"min", corner(search.domain.min)}, {"max", corner(search.domain.max)}}},
             {"period", variables.initial(variables["case.period"])},
             {"variables", Json::object()},
             {"sets", Json::array()},
             {"probes", Json::array()},
             {"units", Json::object()}};
  if (server.finer != nullptr) setup["finest_spacing"] = server.levels().back()->particles.search.spacing;
  for (Variable& variable : variables) {
    if (!variable.is_scalar() || !(variable.is_users || variable.name == "h" || variable.name == "model.c0"))
      continue;
    const Numbers& value = variables.initial(variable);
    setup["variables"][variable.name] = value.size() == 1 ? Json(value.front()) : Json(value);
  }
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const ParticleSet& set = server.particles.sets.all()[k];
    setup["sets"].push_back({{"name", set.name},
                             {"kind", description.sets[k].name},
                             {"fill", name_of(fill_of(description.sets[k]))},
                             {"particles", set.initial_count}});
    if (server.nodes.contains(k)) setup["sets"].back()["nodes"] = server.nodes.at(k)->particles.total();
    if (!output.series.back().sets.single() && output.series.back().sets.contains(k))
      setup["sets"].back()["series"] = output.series.back().name;
  }
  for (const Declaration& probe : description.probes)
    setup["probes"].push_back(probe_entry(probe, variables));
  for (const auto* table : {&description.columns, &description.bodies, &description.totals}) {
    for (const auto& [column, scope, value_scope] : *table) {
      const char* unit = search.dims == 2 && column.has("unit_2d") ? "unit_2d" : "unit";
      if (column.has(unit) && column.has("name"))
        setup["units"][column.at("name").value] = column.at(unit).value;
    }
  }
  replace_file(folder / "setup.json", setup.dump(2) + "\n");
}

}  // namespace sphlume
