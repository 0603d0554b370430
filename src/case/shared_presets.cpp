#include "case/shared_presets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "case/givens.hpp"
#include "case/instantiate.hpp"

namespace sphlume {
namespace {

struct Sharers {
  Element preset;
  const Element* first;
  std::vector<std::string> sets;
};
using SharedFiles = std::map<std::filesystem::path, Sharers>;

/// Declares the fields that the set provides, unless another has.
void declare_common_fields(const Element& set, int dims, Gatherer& presets) {
  for (const Element& provides : component_of(set).content) {
    if (provides.name != "Provides" || !provides.has("field") || !applies(provides, set, dims, {})) continue;
    Element field{.name = "Field", .where = provides.where, .attributes = {{"name", provides.at("field")}}};
    const std::string name = common_prefix + provides.at("field").value;
    if (std::ranges::any_of(presets.own_fields,
                            [&](const Element& own) { return own.at("name").value == name; }))
      continue;
    presets.found.variables.push_back({field, {{common_prefix, ""}}});
    field.attributes["name"].value = name;
    presets.own_fields.push_back(field);
  }
}

/// Notes the files that the element and its children share.
void note_sharers(const Element& element, const std::optional<Text>& sets, int dims,
                  std::span<const Declaration> zones, SharedFiles& files) {
  for (const Element& shared : component_of(element).content) {
    if (shared.name != "Shared" || !applies(shared, element, dims, zones)) continue;
    const Text& name = shared.at("file");
    const std::filesystem::path file = std::filesystem::weakly_canonical(locate_preset(name));
    Sharers& sharers =
        files.try_emplace(file, Sharers{preset_including(name, shared.where), &element}).first->second;
    if (sets) sharers.sets.push_back(sets->value);
  }
  for (const Element& child : element.children) note_sharers(child, sets, dims, zones, files);
}

}  // namespace

void read_shared_presets(const CaseDescription& description, Gatherer& presets, int dims) {
  SharedFiles files;
  for (const Element& set : description.sets) {
    declare_common_fields(set, dims, presets);
    note_sharers(set, set.find("name"), dims, description.zones, files);
  }
  for (const auto* list : {&description.zones, &description.probes}) {
    for (const Declaration& each : *list)
      note_sharers(each.element, each.element.find("on"), dims, description.zones, files);
  }
  for (const auto& [file, sharers] : files) {
    const Text sets{fmt::format("{}", fmt::join(sharers.sets, ", ")), sharers.first->where};
    Scope scope = Scope::of_model();
    scope.is_coarsest_only = component_of(*sharers.first).is_coarsest_only;
    instantiate(sharers.preset, *sharers.first, scope, sets, presets);
  }
}

}  // namespace sphlume
