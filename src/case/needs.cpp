#include "case/needs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sphlume {

std::string kind_of_declaration(const Element& element) {
  return element.name == "Tool" ? "anchor" : lower_case(element.name);
}

void SchemeInterface::add(const std::vector<Declaration>& declarations) {
  for (const auto& [element, scope, value_scope] : declarations) {
    if (scope.prefixes == Scope::of_model().prefixes)
      declared_.emplace(kind_of_declaration(element), element.get("name", "").value);
  }
}

void SchemeInterface::require(const std::vector<Element>& needs, const Element& element) const {
  std::vector<std::string> lacking;
  for (const auto& [attribute, kind] : kinds_of_need) {
    std::set<std::string> names;
    for (const Element& need : needs) {
      for (const Text& name : split_list(need.get(attribute, ""))) {
        if (!declared_.contains({kind, name.value})) names.insert(name.value);
      }
    }
    if (!names.empty())
      lacking.push_back(
          fmt::format("the {} '{}'", names.size() == 1 ? kind : attribute, fmt::join(names, "', '")));
  }
  if (lacking.empty()) return;
  throw CaseError(
      element.where,
      fmt::format("<{}> needs the model's {}, which this model lacks. Declare that in its preset, or use "
                  "the default model. 'sphlume elements' says what each name stands for.",
                  element.name, fmt::format("{}", fmt::join(lacking, "; ")).substr(4)));
}

}  // namespace sphlume
