#include "case/links.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sphlume {

Links::Links(const std::vector<Element>& sets) : sets_(sets) {
  for (size_t k = 0; k < sets.size(); ++k) {
    set_numbers_.emplace(sets[k].get("name", "").value, k);
    if (sets[k].has("copy_of")) copies_[sets[k].at("copy_of").value].push_back(k);
  }
}

void Links::add_names(std::span<const Declaration> variables) {
  for (const Declaration& each : variables)
    full_names_.insert(each.scope.qualify(each.element.at("name").value));
}

void Links::add_row(size_t set, const Table& table) {
  rows_.try_emplace(set, Row{table.scope, table.rows.size() - 1});
}

std::optional<size_t> Links::twin_copy(const Text& name, std::optional<size_t> holder) const {
  const auto others = copies_.find(name.value);
  if (others == copies_.end()) return std::nullopt;
  const auto own = holder ? copies_.find(sets_[*holder].get("copy_of", "").value) : copies_.end();
  if (holder && own != copies_.end() && own->second.size() == others->second.size())
    return others->second[*holder - own->second.front()];
  throw CaseError(name.where,
                  fmt::format("'{0}' has {1} copies. Name one of them, such as '{0}_1'; or, to pair them row "
                              "by row, give this body as many.",
                              name.value, others->second.size()));
}

std::optional<size_t> Links::linked_set(const Element& link, const Element& element,
                                        std::optional<size_t> holder) const {
  const std::vector<Text> attributes = split_list(link.at("to"));
  const auto given =
      std::ranges::find_if(attributes, [&](const Text& name) { return element.has(name.value); });
  if (given == attributes.end()) return std::nullopt;
  const std::string& name = element.at(given->value).value;
  const auto found = set_numbers_.find(name);
  if (!link.has("element")) return found == set_numbers_.end() ? std::nullopt : std::optional(found->second);
  const std::string& kind = link.at("element").value;
  const std::optional<size_t> set =
      found != set_numbers_.end() ? found->second : twin_copy(element.at(given->value), holder);
  if (set && set == holder && link.flag("other")) {
    throw CaseError(
        element.where,
        fmt::format("'{0}' names the {1} that holds this <{2}>. Name another {1}, or leave '{0}' out.",
                    given->value, lower_case(kind), element.name));
  }
  if (set && component_of(sets_[*set]).is_a(kind)) return set;
  std::vector<std::string> valid;
  for (const Element& set : sets_) {
    if (component_of(set).is_a(kind)) valid.push_back(set.at("name").value);
  }
  throw CaseError(element.where, fmt::format("'{}' must name a {}. {}", given->value, lower_case(kind),
                                             suggest(name, valid)));
}

Loan Links::borrow(const std::vector<Element>& links, const Element& element,
                   std::optional<size_t> holder) const {
  Loan loan;
  for (const Element& link : links) {
    const std::optional<size_t> set = linked_set(link, element, holder);
    if (!set) continue;
    const Scope scope = scope_of(sets_[*set], *set);
    const auto row = rows_.find(*set);
    const Scope& of_tools = row != rows_.end() ? row->second.table : scope;
    for (const Text& name : split_list(link.at("names"))) {
      if (!link.has("element") && !full_names_.contains(scope.qualify(name.value))) continue;
      const std::string own = link.get("prefix", "").value + name.value;
      loan.aliases[own] = scope.qualify(name.value);
      loan.of_tools[own] = of_tools.qualify(name.value);
      loan.lender = of_tools.qualify("");
      if (row != rows_.end()) loan.row = row->second.number;
    }
  }
  return loan;
}

}  // namespace sphlume
