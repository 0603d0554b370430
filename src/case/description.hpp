// A case with its includes and presets read in: plain data, with nothing evaluated yet.
#pragma once

#include <set>

#include "case/component.hpp"
#include "core/mistakes.hpp"

namespace sphlume {

/// Of a field that a component provides. It counts as the case's own, and needs no prefix unless that has one
/// of the same name.
inline constexpr const char* common_prefix = "common.";

/// Where an element's names live. A preset's names get a prefix, so that they never meet the user's.
struct Scope {
  /// Innermost first; the first is given to what is declared. The case's own is empty.
  std::vector<std::string> prefixes{""};
  /// Names that stand for others, as `field` and `rate` do inside ForEachRate.
  std::map<std::string, std::string> aliases;
  /// In the scope of a Table: its number. And whether it is that of a table's row.
  std::optional<size_t> table;
  bool is_row = false;
  /// Whether it is the model's scope, or inside that.
  bool is_models = false;
  /// In the case's own scope, whether `spacing` and `h` are those of the level, as they always are in a
  /// preset's. Elsewhere they are the coarsest level's, so that all levels have the same shapes.
  bool follows_level = false;
  /// Whether its tools run on the coarsest level alone, from which the others then take its scalars.
  bool is_coarsest_only = false;

  [[nodiscard]] std::string qualify(const std::string& name) const { return prefixes.front() + name; }
  /// The full names that `name` may mean, best first.
  [[nodiscard]] std::vector<std::string> candidates(const std::string& name) const;
  [[nodiscard]] Scope inner(const std::string& name) const;
  [[nodiscard]] bool is_preset() const { return prefixes.size() > 1; }
  /// That of the scheme, and of what the elements of one kind share.
  static Scope of_model();
};

struct Declaration {
  Element element;
  Scope scope;
  /// Where the names in its `value` live, if the user wrote that for a preset.
  std::optional<Scope> value_scope;
};

/// Elements of one kind, whose tools run once for them all. Their preset is read in a scope for each row,
/// which has that element's variables, the cells; and in the table's, which has the tools and the columns
/// that they name.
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

/// An element of a component, without its children, and the scope that it was expanded in.
struct Instance {
  Element element;
  Scope scope;
  /// The number of the set that it is, or is in.
  std::optional<size_t> set;
};

struct CaseDescription {
  Element settings;                    ///< the attributes of Case
  std::vector<Declaration> variables;  ///< Variable, Field, Function and Table
  std::vector<Declaration> initials;   ///< presets' first
  std::vector<Declaration> requirements;
  std::vector<Declaration> tools;         ///< Tool and Anchor; presets' first
  std::vector<Declaration> totals;        ///< the Columns of totals.csv
  std::vector<Declaration> columns;       ///< the Columns of probes.csv
  std::vector<Declaration> bodies;        ///< the Columns of bodies.csv
  std::vector<Declaration> probes;        ///< each with the scope of its component
  std::vector<Declaration> shown_fields;  ///< the `Shows` of components
  std::vector<Declaration> periodics;
  std::vector<Declaration> zones;  ///< the components in `Case` that are no sets
  std::vector<Declaration> plugins;
  std::vector<Table> tables;
  std::vector<Element> sets;
  /// Every element that a component declares, at any depth.
  std::vector<Instance> instances;
  /// The facts that components provide, and whether this case has each.
  std::map<std::string, bool> provided;
  /// Model, Domain, Probes, Time and Output. One that the case leaves out has no attributes.
  std::map<std::string, Element> singles;
  /// The case as one file, with the overrides in it and without its presets.
  Element flattened;
  /// All that were read for it.
  std::set<std::filesystem::path> xml_files;
  /// Those that reading got past. The set-up refuses the case with these and any more that it finds.
  Mistakes mistakes;
};

/// The scope of a component's element, which is the one of this number among its like. Sets count together.
Scope scope_of(const Element& element, size_t number, const Scope& parent = {});
/// The case's names, and then those of the scope: for an attribute that may call its component's functions.
inline Scope with_functions_of(const Scope& scope) { return {{"", scope.prefixes.front()}}; }
inline bool is_face(const Element& set) { return fill_of(set) == Fill::face; }
/// The number of the fluid that the particles behind a face stand for.
size_t fluid_of(const Element& face, const std::vector<Element>& sets);
/// The child that gives a set its course, or null. Refuses a second one.
const Element* motion_of(const Element& set);

/// Those that run on the nodes of the set of this name, or with an empty one all the others.
std::vector<Declaration> tools_on_nodes_of(const std::string& set, const CaseDescription& description);

/// Every file that the case reads, but for those that its hooks and plug-ins open.
std::set<std::filesystem::path> input_files(const CaseDescription& description);

/// What the command line changes.
struct Overrides {
  std::vector<std::string> assignments;  ///< NAME=VALUE
  std::optional<std::string> end;
  std::optional<std::string> steps;
};

CaseDescription read_case(const std::filesystem::path& path, const Overrides& overrides = {});

class Schema;
/// The shipped schema, with the components that this case or component's file declares.
Schema read_schema(const std::filesystem::path& path);

/// The default model for a case in 3D, by itself. `tunables` gets the attributes of `Model`: each part with
/// its choices, and each parameter.
struct DefaultModel {
  CaseDescription content;
  std::map<std::string, std::vector<std::string>> tunables;
};
DefaultModel read_default_model();

}  // namespace sphlume
