#include "case/needs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sphlume {

NamesByKind needs_in(const std::vector<Element>& elements) {
  NamesByKind needs;
  for (const Element& element : elements) {
    if (element.name != "Needs") continue;
    for (const std::string kind : {"anchor", "field", "function", "variable"}) {
      for (const Text& name : split_list(element.get(kind + "s", ""))) needs[kind].insert(name.value);
    }
  }
  return needs;
}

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
  for (const auto& [kind, needed] : needs_in(needs)) {
    std::vector<std::string> names;
    for (const std::string& name : needed) {
      if (!declared_.contains({kind, name})) names.push_back(name);
    }
    if (!names.empty())
      lacking.push_back(
          fmt::format("the {}{} '{}'", kind, names.size() == 1 ? "" : "s", fmt::join(names, "', '")));
  }
  if (lacking.empty()) return;
  throw CaseError(
      element.where,
      fmt::format("<{}> needs the model's {}, which this model lacks. Declare that in its preset, or use "
                  "the default model. 'sphlume elements' says what each name stands for.",
                  element.name, fmt::format("{}", fmt::join(lacking, "; ")).substr(4)));
}

}  // namespace sphlume
