#include "case/tables.hpp"

#include <fmt/format.h>

#include "case/instantiate.hpp"

namespace sphlume {

const Table& TableBuilder::add_row(const Element& preset, const Element& element, Scope scope,
                                   const std::optional<Text>& sets, Loan loan, const Scope& parent) {
  if (parent.is_preset()) {
    loan = {.aliases = loan.aliases, .of_tools = loan.aliases, .lender = parent.qualify("")};
    for (const auto& [name, borrowed] : loan.aliases) loan.lender += borrowed;
  }
  std::vector<Declaration>& tools = presets_.found.tools;
  const size_t first_tool = tools.size();
  scope.is_row = true;
  const std::span<Declaration> variables = instantiate(preset, element, scope, sets, presets_);
  bind_attributes(element, variables, dims_);
  std::string kind = element.name + loan.lender;
  for (const Declaration& tool : std::span(tools).subspan(first_tool))
    kind += to_string(tool.element.at("name").where);
  tools.resize(first_tool);
  for (const auto& [own, own_scope, value_scope] : variables) {
    if (own.name == "Field") {
      throw CaseError(own.where,
                      "a component with rows has no field of its own. Declare it in a <Shared> preset.");
    }
    kind += "\n" + own.at("name").value;
    if (own.get("kind", "").value == "constant") kind += own.get("value", "").value;
    if (own.name == "Function" && value_scope) kind += own.text.value;
  }
  const auto [entry, is_new] = numbers_.try_emplace(kind, tables_.size());
  if (is_new) add_table(preset, element, loan, parent);
  Table& table = tables_[entry->second];
  table.rows.push_back({scope, element.where, sets, loan.row});
  return table;
}

/// The brackets in its scope's name keep the columns out of every other formula's reach.
void TableBuilder::add_table(const Element& preset, const Element& element, const Loan& loan,
                             const Scope& parent) {
  Scope scope = parent.inner(fmt::format("{}[{}]", element.name, tables_.size() + 1));
  scope.aliases = loan.of_tools;
  scope.table = tables_.size();
  scope.is_coarsest_only |= component_of(element).is_coarsest_only;
  tables_.push_back({scope, {}});
  CaseDescription& found = presets_.found;
  const std::array of_rows{&found.initials, &found.requirements, &found.columns};
  const std::array sizes{of_rows[0]->size(), of_rows[1]->size(), of_rows[2]->size()};
  bind_attributes(element, instantiate(preset, element, scope, {}, presets_), dims_);
  for (size_t k = 0; k < sizes.size(); ++k) of_rows[k]->resize(sizes[k]);
}

}  // namespace sphlume
