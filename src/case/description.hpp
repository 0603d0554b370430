// A case with its includes and presets read in: plain data, with nothing evaluated yet.
#pragma once

#include <set>

#include "case/xml.hpp"
#include "core/mistakes.hpp"

namespace sphlume {

/// Where an element's names live. A preset's names get a prefix, so that they never meet the user's.
struct Scope {
  /// Innermost first; the first is given to what is declared. The case's own is empty.
  std::vector<std::string> prefixes{""};
  /// Names that stand for others, as `field` and `rate` do inside ForEachRate.
  std::map<std::string, std::string> aliases;
  /// In the scope of a Table: its number. And whether it is that of a table's row.
  std::optional<size_t> table;
  bool is_row = false;

  [[nodiscard]] std::string qualify(const std::string& name) const { return prefixes.front() + name; }
  /// The full names that `name` may mean, best first.
  [[nodiscard]] std::vector<std::string> candidates(const std::string& name) const;
  [[nodiscard]] Scope inner(const std::string& name) const;
  [[nodiscard]] bool is_preset() const { return prefixes.size() > 1; }
};

struct Declaration {
  Element element;
  Scope scope;
  /// Where the names in its `value` live, if the user wrote that for a preset.
  std::optional<Scope> value_scope;
};

/// Elements of one kind, whose tools run once for them all. Their preset is read in a scope for each row, which
/// has that element's variables, the cells; and in the table's, which has the tools and the columns that they name.
struct Table {
  struct Row {
    Scope scope;
    Location where;
    /// What `these` stands for.
    std::optional<Text> sets;
    /// The row of another table, whose columns this one's tools may read too.
    std::optional<size_t> link;
  };
  Scope scope;
  std::vector<Row> rows;
};

struct CaseDescription {
  Element settings;                    ///< the attributes of Case
  std::vector<Declaration> variables;  ///< Variable, Field and Function
  std::vector<Declaration> initials;   ///< presets' first
  std::vector<Declaration> requirements;
  std::vector<Declaration> tools;    ///< Tool and Anchor; presets' first
  std::vector<Declaration> totals;   ///< the Columns of totals.csv
  std::vector<Declaration> columns;  ///< the Columns of probes.csv
  std::vector<Declaration> bodies;   ///< the Columns of bodies.csv
  std::vector<Declaration> probes;   ///< each with the scope of its preset
  std::vector<Declaration> periodics;
  std::vector<Declaration> absorbers;
  std::vector<Declaration> plugins;
  std::vector<Table> tables;
  std::vector<Element> sets;  ///< Fluid, Wall, Body, Inlet, Outlet and Particles
  /// Model, Domain, Probes, Time and Output. One that the case leaves out has no attributes.
  std::map<std::string, Element> singles;
  /// The case as one file, with the overrides in it and without its presets.
  Element flattened;
  /// All that were read for it.
  std::set<std::filesystem::path> xml_files;
  /// Those that reading got past. The set-up refuses the case with these and any more that it finds.
  Mistakes mistakes;
};

/// The scope of the preset that moves the set of this number: a wall, a body, an inlet or an outlet.
Scope scope_of(const Element& set, size_t number);
/// That in which the fluid of this number has its viscosity: the case's, and then the laws of flow.
Scope viscosity_scope(size_t number);
inline bool is_opening(const Element& set) { return set.name == "Inlet" || set.name == "Outlet"; }
/// Whether an opening sets its flow, and not its pressure.
inline bool holds_flow(const Element& opening) { return opening.has("velocity") || opening.has("discharge"); }
/// The number of the fluid that comes in through an inlet or an outlet.
size_t fluid_of(const Element& opening, const std::vector<Element>& sets);
/// A wall's `Motion`, or null.
const Element* motion_of(const Element& set);

/// Every file that the case reads, but for those that its hooks and plug-ins open.
std::set<std::filesystem::path> input_files(const CaseDescription& description);

/// What the command line changes.
struct Overrides {
  std::vector<std::string> assignments;  ///< NAME=VALUE
  std::optional<std::string> end;
  std::optional<std::string> steps;
};

CaseDescription read_case(const std::filesystem::path& path, const Overrides& overrides = {});

}  // namespace sphlume
