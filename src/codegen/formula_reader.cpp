#include "codegen/formula_reader.hpp"

#include <fmt/format.h>

#include "server/scalar_formula.hpp"

namespace sphlume {
namespace {

using Form = FormulaTool::Form;

void check_allowed(Form form, const Assignment& assignment) {
  const Variable& target = assignment.variable;
  std::string refusal;
  if (form == Form::set && target.is_field()) {
    refusal = R"('{}' has a value for each particle. Change it in a tool of type="each".)";
  } else if (form == Form::pairs && (target.is_position() || target.name == "particle.remove")) {
    refusal = R"(a pairs tool cannot change '{}'. Sum into a field, and use that in a tool of type="each".)";
  } else if (form == Form::pairs && !assignment.accumulation()) {
    refusal =
        "a pairs tool runs once for each neighbour, so it can change '{}' only by +=, -=, min= or max=.";
  } else if (form == Form::each && target.is_scalar() && !assignment.accumulation()) {
    refusal =
        R"(all particles share '{}', so this tool can change it only by +=, -=, min= or max=. To assign it, use type="set".)";
  }
  if (!refusal.empty()) throw CaseError(assignment.where, fmt::format(fmt::runtime(refusal), target.name));
}

struct FormulaReader : FormulaTool {
  FormulaReader(Form how, const Declaration& declaration, CalcServer& server);
  void read_sets(const Element& element, CalcServer& server);
  void read_region(const Element& element, CalcServer& server);
  void check_in_table(const Assignment& assignment) const;
};

FormulaReader::FormulaReader(Form how, const Declaration& declaration, CalcServer& server)
    : FormulaTool{.form = how,
                  .scope = declaration.scope,
                  .statements = parse_statements(declaration.element.text),
                  .table = declaration.scope.table} {
  const Element& element = declaration.element;
  name = scope.qualify(element.at("name").value);
  if (statements.empty())
    throw CaseError(element.where,
                    fmt::format("the tool '{}' has no statements. Write them between its tags.", name));
  read_sets(element, server);
  // Without doubles, the device's totals cannot hold an id.
  if (form != Form::pairs)
    server.limits.watch(statements, name, form == Form::each && server.device.info().has_double);
  with_self = element.flag("self");
  if (element.has("where")) condition = parse_formula(element.at("where"));

  Graph graph;
  const Read note = [&](Variable& variable, Source side, const Location& where) {
    if (form == Form::set && variable.is_field()) {
      throw CaseError(where, fmt::format("'{}' has a value for each particle, which a set tool cannot read.",
                                         variable.name));
    }
    (side == kOther ? neighbour_reads : reads)[variable.index] |= variable.is_scalar() ? every_set
                                                                  : side == kOther     ? from
                                                                                       : on;
    return input_value(variable, side, graph);
  };
  if (condition)
    as_condition(Resolver(server.variables, graph, scope, note).lower(*condition), graph, condition->where);
  if (table && form == Form::each && !is_on_own_sets) read_region(element, server);
  Resolver resolver(server.variables, graph, scope, note, form == Form::pairs);
  if (form == Form::pairs) resolver.square_distance(element.where);

  std::set<int> assigned;
  Touched unfinished;
  resolver.execute(statements, [&](const Assignment& assignment) {
    check_allowed(form, assignment);
    if (table) check_in_table(assignment);
    const Variable& target = assignment.variable;
    const SetMask written = target.is_scalar() ? every_set : on;
    writes[target.index] |= written;
    if (form == Form::pairs || (form == Form::each && target.is_scalar()) ||
        (table && target.is_scalar() && !target.table))
      unfinished[target.index] |= written;
    const auto op = assignment.accumulation();
    if (op && accumulates.try_emplace(target.index, *op).first->second == *op) return;
    if (unfinished.contains(target.index)) {
      throw CaseError(
          assignment.where,
          fmt::format("'{}' can be a sum, a minimum or a maximum, but not two of them.", target.name));
    }
    assigned.insert(target.index);
  });
  for (const int variable : assigned) accumulates.erase(variable);

  for (const Touched* read : {&reads, &neighbour_reads}) {
    if (const auto variable = overlap(*read, unfinished)) {
      throw CaseError(element.where,
                      fmt::format("the tool '{}' reads '{}' while it is still summing it. Sum into another "
                                  "variable, or read it in a later tool.",
                                  name, server.variables[*variable].name));
    }
  }
}

void FormulaReader::read_sets(const Element& element, CalcServer& server) {
  const Sets& sets = server.particles.sets;
  if (table && form == Form::pairs)
    throw CaseError(element.where,
                    "a table's tools cannot visit pairs. Sum into a field in a shared preset.");
  is_on_own_sets = table && element.get("on", "").value == "these";
  if (table && is_on_own_sets) {
    for (const SetMask& own : sets_of_rows(server.variables.tables[*table], sets)) on |= own;
  } else if (form != Form::set) {
    on = sets.parse(element.get("on", "fluids"));
  }
  if (form == Form::pairs) from = sets.parse(element.get("from", "fluids"));
  for (const auto& [attribute, applies] :
       {std::pair{"on", form != Form::set}, {"from", form == Form::pairs}}) {
    if (!applies || element.has(attribute) || scope.is_preset() || !sets.mask_of(Family::fluids).empty())
      continue;
    throw CaseError(
        element.where,
        fmt::format(
            "'{}' is the fluids by default, and this case has none. Name its sets, or 'all'. It has: {}.",
            attribute, sets.describe(every_set)));
  }
}

void FormulaReader::read_region(const Element& element, CalcServer& server) {
  Variables& variables = server.variables;
  Graph graph;
  for (const std::string call : region_corners) {
    const Function* corner = variables.find_function(call.substr(0, call.find('(')), scope);
    if (corner == nullptr) {
      throw CaseError(
          element.where,
          "this tool runs for each row of a table, on the particles round that row's region. Give its "
          R"(corners as the functions 'region_low' and 'region_high', or give the tool on="these".)");
    }
    Resolver(variables, graph, scope, read_scalars(graph, reads))
        .lower_as(parse_formula({call, corner->body.expr->where}), Type::vector(variables.dims()));
  }
}

/// Rows run side by side, so each may change only what is its own.
void FormulaReader::check_in_table(const Assignment& assignment) const {
  const Variable& target = assignment.variable;
  const bool is_total = form == Form::set && !target.table && assignment.accumulation();
  if (target.is_field() ? is_on_own_sets : target.table == table || is_total) return;
  throw CaseError(
      assignment.where,
      fmt::format("this tool runs for each row of a table, and cannot change '{}'. It may change the row's "
                  "own variables, and fields on 'these'. A set tool may also add to or bound any scalar.",
                  target.name));
}

}  // namespace

FormulaTool read_formula_tool(Form form, const Declaration& declaration, CalcServer& server) {
  FormulaReader reader(form, declaration, server);
  return std::move(static_cast<FormulaTool&>(reader));
}

NodeId identity(Op op, Kind kind, Graph& graph) {
  return graph.constant(op == Op::add ? 0 : op == Op::minimum ? HUGE_VAL : -HUGE_VAL, kind);
}

std::vector<SetMask> sets_of_rows(const Table& table, const Sets& sets) {
  std::vector<SetMask> masks;
  masks.reserve(table.rows.size());
  for (const Table::Row& row : table.rows) masks.push_back(row.sets ? sets.parse(*row.sets) : SetMask());
  return masks;
}

}  // namespace sphlume
