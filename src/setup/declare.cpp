#include "setup/declare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "formula/lower.hpp"
#include "setup/curves.hpp"
#include "setup/dependencies.hpp"
#include "setup/signals.hpp"

namespace sphlume {
namespace {

using Extent = Variable::Extent;

/// The formula of the part of gravity that is along periodic axes.
std::string along_periods(int dims) {
  std::string parts;
  for (int axis = 0; axis < dims; ++axis)
    parts += fmt::format("{1}case.period.{0} > 0 ? g.{0} : 0", "xyz"[axis], axis > 0 ? ", " : "");
  return parts;
}

void declare_built_ins(const CaseDescription& description, Variables& variables) {
  const Element& settings = description.settings;
  const int dims = variables.dims();
  const Type vector = Type::vector(dims);
  const auto formula_of = [&](const Text& text) { return ScopedFormula{variables.parse(text), {}}; };
  const auto field = [&](const char* name, const Type& type) -> Variable& {
    return variables.declare({.name = name, .type = type, .extent = Extent::field});
  };
  field("id", {Number::u64}).read_only = true;
  field("particle.set", {Number::u16}).read_only = true;
  field("particle.remove", {});
  for (const char* name : {"r", "u"}) field(name, vector);
  for (const char* name : {"rho", "p", "m"}) field(name, {});
  field("dudt", vector).is_rate = true;
  field("drhodt", {}).is_rate = true;

  const auto clock = [&](const char* name, Number number, const Numbers& value) {
    variables.declare({.name = name,
                       .type = {number},
                       .read_only = true,
                       .is_unknown = value.empty(),
                       .storage = Variable::Storage::clock,
                       .value = value});
  };
  clock("t", Number::f32, {0});
  clock("iter", Number::i64, {0});
  clock("step.time_left", Number::f32, {HUGE_VAL});
  clock("N", Number::i64, {});
  clock("step.fluid_particles", Number::i64, {});
  variables.declare({.name = "dt", .value = {0}});
  variables.declare({.name = "dt_limit", .value = {HUGE_VAL}});
  variables.declare({.name = "step.shortest", .value = {0}});
  variables.declare({.name = "step.culprit", .type = {Number::i64}, .value = {0}});

  // Particles from files alone need none, and then get their mean.
  const bool is_filled =
      std::ranges::any_of(description.sets, [](const Element& set) { return fill_of(set) != Fill::file; });
  variables.declare({.name = "spacing", .read_only = true});
  if (is_filled || settings.has("spacing")) variables["spacing"].formula = formula_of(settings.at("spacing"));
  if (variables.level > 0) variables["spacing"].formula = formula_of({"case.spacing / 2^case.level", {}});
  variables["spacing"].is_unknown = !variables["spacing"].formula;
  variables.declare({.name = "h", .read_only = true, .formula = formula_of({"model.h", settings.where})});
  variables.declare({.name = "g",
                     .type = vector,
                     .formula = formula_of(settings.get("gravity", dims == 2 ? "0, -9.81" : "0, 0, -9.81")),
                     .may_vary = true});

  const auto facts = [&](const Type& type, std::initializer_list<std::string> names) {
    for (const std::string& name : names)
      variables.declare(
          {.name = "case." + name, .type = type, .read_only = true, .is_fact = true, .is_unknown = true});
  };
  facts(vector, {"period", "vertical", "up", "drive", "origin", "low", "high", "min", "max"});
  facts({}, {"dims", "fall_height", "has_plates", "has_cut_cells", "speed", "density", "sound_speed",
             "viscosity", "breadth", "duration", "least_density", "surface_tension", "viscosity_varies",
             "pressure", "top_gravity", "top_drive", "drive_time", "top_viscosity", "ambient"});
  for (const auto& [name, is_provided] : description.provided) {
    facts({}, {name});
    variables.set_fact("case." + name, {is_provided ? 1.0 : 0.0});
  }
  variables.declare({.name = "case.frame_interval",
                     .read_only = true,
                     .formula = formula_of(description.singles.at("Output").get("every", "inf"))});
  // In spacings. A wall that only shifts, and is farther than this from the origin, counts from its own
  // middle.
  variables.declare({.name = "case.farthest_pivot", .read_only = true, .value = {1e5}});
  variables["case.drive"].formula = formula_of({along_periods(dims), {}});
  variables["case.drive"].may_vary = true;
  variables.set_fact("case.dims", {static_cast<double>(dims)});
  Numbers vertical(dims);
  vertical.back() = 1;
  variables.set_fact("case.vertical", vertical);
}

/// Each region's preset has the number of its `levels` and the functions `beyond` and `weight`, and gets the
/// function `distance_of`.
void declare_levels(const CaseDescription& description, Variables& variables) {
  const auto declare = [&](const char* name, const Text& formula) {
    variables.declare({.name = name,
                       .read_only = true,
                       .formula = ScopedFormula{variables.parse(formula), {.follows_level = true}}});
  };
  std::string finest = "0", beyond = "inf", weight = "level == 0 ? 1 : 0";
  for (const auto& [element, scope, value_scope] : description.zones) {
    if (component_of(element).place != Component::Place::region) continue;
    finest = fmt::format("max({}, {})", finest, scope.qualify("levels"));
    beyond = fmt::format("min({}, {}(point, level))", beyond, scope.qualify("beyond"));
    weight = fmt::format("max({}, {}(point, level))", weight, scope.qualify("weight"));
    variables.declare_function(scope.qualify("distance_of"),
                               {.parameters = {"point"}, .sampled = std::make_shared<Sampled>()},
                               element.where);
  }
  declare("case.level", {std::to_string(variables.level), {}});
  declare("case.finest_level", {finest, {}});
  declare("case.spacing", variables.level > 0 ? description.settings.at("spacing") : Text{"spacing", {}});
  declare("case.h", {"h * 2^case.level", {}});
  for (const char* name : {"case.level", "case.finest_level"}) variables[name].is_constant = true;
  const auto define = [&](const char* name, const std::vector<std::string>& parameters,
                          const std::string& body) {
    variables.declare_function(name, {.parameters = parameters, .body = {variables.parse({body, {}}), {}}},
                               {});
  };
  const bool has_face = finest != "0" && std::ranges::any_of(description.sets, is_face);
  variables.declare_function("case.faces", {.parameters = {"point"}, .sampled = std::make_shared<Sampled>()},
                             {});
  define("case.distance_to_faces", {"point"}, has_face ? "case.faces(point - case.origin)" : "inf");
  define("case.beyond", {"point", "level"}, beyond);
  define("case.weight", {"point", "level"}, weight);
  define("case.spacing_at", {"point"},
         "case.spacing / 2^series(k, max(case.finest_level, 1), case.weight(point, k + 1))");
  define("case.share", {"point"}, "case.weight(point, case.level) - case.weight(point, case.level + 1)");
}

/// What passes between levels, and to and from nodes. The case's own scalars are the coarsest level's, which
/// has all the fluid.
void tie_levels(const Declaration& declaration, Variables& variables) {
  const auto& [element, scope, value_scope] = declaration;
  const std::string name = scope.qualify(element.at("name").value);
  if (!variables.is_declared(name)) return;
  Variable& variable = variables[name];
  const auto source = [&](const char* attribute) -> std::optional<int> {
    if (!declaration.element.has(attribute)) return std::nullopt;
    const Variable& other = variables.get(declaration.element.at(attribute), declaration.scope);
    if (other.type == variable.type && other.extent == variable.extent) return other.index;
    throw CaseError(declaration.element.where,
                    fmt::format("'{}' must be of the same kind and type as '{}'.", name, other.name));
  };
  variable.from_coarser = source("coarser");
  variable.from_finer = source("finer");
  variable.from_nodes = source("nodes");
  variable.from_particles = source("particles");
  if (variable.is_field() && (variable.from_nodes || variable.from_particles) && variable.type.is_integer())
    throw CaseError(element.where, "whole numbers have no mean, so they cannot pass to or from nodes.");
  const bool is_inherited = element.has("levels")
                                ? element.choice("levels", {"each", "coarsest"}) == "coarsest"
                                : variable.is_users || scope.is_coarsest_only;
  if (variable.is_scalar() && is_inherited && !variable.from_coarser) variable.from_coarser = variable.index;
}

std::string name_in(const Declaration& declaration, const std::string& attribute) {
  const Text& name = declaration.element.at(attribute);
  if (!is_identifier(name.value)) {
    throw CaseError(
        name.where,
        fmt::format("'{}' cannot be a name in a formula. Use letters, digits and _, and start with a letter.",
                    name.value));
  }
  return declaration.scope.qualify(name.value);
}

void declare_function(const Declaration& declaration, Variables& variables) {
  Function function{.body = {variables.parse(declaration.element.text),
                             declaration.value_scope.value_or(declaration.scope)}};
  for (const Text& parameter : split_list(declaration.element.get("of", "")))
    function.parameters.push_back(parameter.value);
  if (declaration.element.has("type"))
    function.type = Type::parse(declaration.element.at("type"), variables.dims());
  variables.declare_function(name_in(declaration, "name"), function, declaration.element.where);
}

void declare_columns(const Declaration& table, Variables& variables) {
  const std::string prefix = name_in(table, "name") + ".";
  for (auto& [column, spline] : read_curves(table.element, variables.is_validating)) {
    const Function function{.parameters = {"at"}, .curve = std::make_shared<Curve>(Curve{std::move(spline)})};
    variables.declare_function(prefix + column, function, table.element.where);
  }
}

void declare_items(const Declaration& list, Variable item, Variables& variables) {
  if (!item.is_scalar()) throw CaseError(item.where, "give a variable either a 'count' or a 'length'.");
  const std::string name = item.name;
  const std::uint64_t count = variables.count(list.element, "count", limits::series_terms, list.scope);
  for (int k = 0; std::cmp_less(k, count); ++k) {
    item.name = item_name(name, k);
    variables.declare(item);
  }
}

void declare_variable(const Declaration& declaration, Variables& variables) {
  const auto& [element, scope, value_scope] = declaration;
  Text type = element.get("type", "float");
  const bool is_array = type.value.ends_with('*');
  if (is_array) type.value.erase(type.value.find_last_not_of(" *") + 1);
  if (is_array != element.has("length")) {
    throw CaseError(
        element.where,
        R"(a plain array is a <Variable> with both a * type and a length, as in type="float*" length="N".)");
  }
  Variable variable{.name = name_in(declaration, "name"),
                    .extent = is_array                  ? Extent::array
                              : element.name == "Field" ? Extent::field
                                                        : Extent::scalar,
                    .where = element.where,
                    .is_users = !scope.is_preset() || scope.qualify("") == common_prefix,
                    .is_models = scope.is_models};
  // A variable can have the type of an earlier one, as inside ForEachRate that of the field at hand.
  const bool is_alike = type.value.starts_with("like ");
  if (is_alike) type.value.erase(0, type.value.find(' ') + 1);
  variable.type = is_alike || scope.aliases.contains(type.value) ? variables.get(type, scope).type
                                                                 : Type::parse(type, variables.dims());
  if (variable.type.number == Number::f64 && variable.is_field() && !variables.is_double()) {
    throw CaseError(
        element.where,
        R"(this case is in single precision, so a field cannot be double. Use float, or <Case precision="double">.)");
  }
  const std::string kind = element.choice("kind", {"variable", "constant", "varying", "fact"});
  if (kind != "variable" && (is_array || (kind == "fact" && !scope.is_preset())))
    throw CaseError(element.where, "an array takes no 'kind', and only a component has facts.");
  variable.read_only = variable.is_constant = kind == "constant" || kind == "fact";
  variable.may_vary =
      variable.is_scalar() && (kind == "varying" || (kind == "variable" && variable.is_users));
  variable.is_fact = variable.is_unknown = kind == "fact";
  if (element.has("value"))
    variable.formula = {variables.parse(element.at("value")), value_scope.value_or(scope)};
  if (scope.table && kind != "constant") {
    variable.table = scope.table;
    variable.is_constant = variable.may_vary = variable.is_unknown = false;
    variable.formula.reset();
  }
  if (element.has("count")) return declare_items(declaration, variable, variables);
  variables.declare(variable);
  if (!element.has("rate")) return;
  if (variable.type.is_integer())
    throw CaseError(element.where, "a field of whole numbers cannot have a rate. Make it float.");
  variable.name = name_in(declaration, "rate");
  variable.is_rate = true;
  variable.formula.reset();
  variables.declare(variable);
}

/// Ties each column to its cells. A table's `alarm` is raised once any row has cause to warn or to fail.
void declare_tables(const CaseDescription& description, Variables& variables) {
  variables.tables = description.tables;
  for (const Table& table : description.tables)
    variables.declare({.name = table.scope.qualify("alarm"), .value = {0}});
  for (Variable& column : variables) {
    if (!column.table) continue;
    const Table& table = description.tables[*column.table];
    const std::string name = column.name.substr(table.scope.prefixes.front().size());
    for (const Table::Row& row : table.rows) {
      // A declaration with a mistake in it is missing.
      if (!variables.is_declared(row.scope.qualify(name))) continue;
      Variable& cell = variables[row.scope.qualify(name)];
      cell.column = column.index;
      column.cells.push_back(cell.index);
    }
  }
}

/// Gives each set its number, and each child with `place="hold"` that which `cell.holder` has in its nodes.
void number_holders(const CaseDescription& description, Variables& variables) {
  for (size_t set = 0; set < description.sets.size(); ++set) {
    const Element& solid = description.sets[set];
    if (solid.component) variables.offer_fact(scope_of(solid, set), "number", {static_cast<double>(set)});
    for (size_t k = 0; k < solid.children.size(); ++k) {
      if (component_of(solid.children[k]).place != Component::Place::hold) continue;
      variables.offer_fact(scope_of(solid.children[k], k, scope_of(solid, set)), "number",
                           {static_cast<double>(k + 1)});
    }
  }
}

}  // namespace

void declare_variables(const CaseDescription& description, Variables& variables, Mistakes& mistakes) {
  declare_built_ins(description, variables);
  declare_levels(description, variables);
  for (const Declaration& declaration : description.variables) {
    const auto& [element, scope, value_scope] = declaration;
    const bool is_function = element.name != "Variable" && element.name != "Field";
    const auto declare = element.name == "Table"    ? declare_columns
                         : element.name == "Signal" ? declare_signal
                         : is_function              ? declare_function
                                                    : declare_variable;
    if (mistakes.attempt([&] { declare(declaration, variables); })) continue;
    for (const char* attribute : {"name", "rate"}) {
      const std::string name = scope.qualify(element.get(attribute, "").value) + (is_function ? "()" : "");
      if (!variables.is_declared(name)) variables.give_up_on(name);
    }
  }
  for (const Declaration& declaration : description.variables) {
    if (declaration.element.name == "Variable" || declaration.element.name == "Field")
      mistakes.attempt([&] { tie_levels(declaration, variables); });
  }
  declare_tables(description, variables);
  number_holders(description, variables);
  trace_dependencies(description, variables);
}

void settle_variables(const CaseDescription& description, Variables& variables) {
  Mistakes mistakes;
  for (const Variable& variable : variables) {
    if (variable.is_unknown && !variables.is_validating && !variable.where.file.empty()) {
      mistakes.add(
          {variable.where,
           fmt::format("the engine has no fact '{}' for this component. Check its 'fill' and 'place', "
                       "or name one of those that the manual lists under Components.",
                       variable.name)});
    }
  }
  mistakes.raise();
  for (const Declaration& need : description.requirements) {
    mistakes.attempt([&, &element = need.element] {
      if (variables.number(element.at("that"), need.scope) != 0 || element.has("warning")) return;
      throw CaseError(element.where,
                      element.has_text()
                          ? element.sentence()
                          : fmt::format("'{}' is required to hold, and does not.", element.at("that").value));
    });
  }
  // A variable may well be no number in a case that misses a requirement.
  mistakes.raise();
  for (Variable& variable : variables) {
    // What a component computes for each of a thousand rows is left to the real set-up.
    if (variables.is_validating && variable.column && variable.formula && variable.formula->scope.is_preset())
      continue;
    if (variable.is_scalar()) mistakes.attempt([&] { variables.initial(variable); });
  }
  for (const Declaration& array : description.variables) {
    if (!array.element.has("length")) continue;
    const Text& name = array.element.at("name");
    const auto measure = [&] {
      variables.get(name, array.scope).length =
          variables.count(array.element, "length", INT32_MAX, array.scope);
    };
    if (!mistakes.attempt(measure)) variables.give_up_on(array.scope.qualify(name.value));
  }
  mistakes.raise();
}

}  // namespace sphlume
