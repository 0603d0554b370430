#include "scene/initial.hpp"

#include <fmt/format.h>

#include "scene/first_values.hpp"
#include "variables/resolver.hpp"

namespace sphlume {
namespace {

/// The start of one set: every field as a formula of the givens.
class SetStart {
 public:
  SetStart(const Element& set, size_t index, const GivenValues& from_files, Variables& variables)
      : variables_(variables) {
    for (size_t k = 0; k < given_count; ++k) graph.input({kSelf, static_cast<int>(k)}, Kind::real);
    for (const auto& [part, values] : from_files.columns) {
      columns.push_back({part.first, part.second, graph.input({kSelf, graph.size()}, Kind::real), &values});
    }
    const auto given = [&](size_t offset, int count) {
      Value value{count == 1 ? TensorRank::scalar : TensorRank::vector, {}};
      for (int k = 0; k < count; ++k) value.parts.push_back(static_cast<NodeId>(offset / sizeof(double)) + k);
      return value;
    };
    const int dims = variables.dims();
    fields[variables["r"].index] = given(offsetof(Cell, centre), dims);
    fields[variables["id"].index] =
        Value::scalar(graph.convert(given(offsetof(Givens, id), 1).parts[0], Kind::integer));
    fields[variables["particle.set"].index] =
        constant_value({static_cast<double>(index)}, {Number::u16}, graph);

    const auto attribute = [&](const char* name, const Type& type) {
      return resolver({}).lower_as(parse_formula(set.get(name, "0")), type);
    };
    const bool is_fluid = fill_of(set) == Fill::volume;
    if (is_fluid) fields[variables["u"].index] = attribute("velocity", Type::vector(dims));
    const double viscosity = constant_viscosity(set, index, variables).value_or(0);
    facts_ = {{"cell.volume", given(offsetof(Cell, volume), 1)},
              {"cell.depth", given(offsetof(Cell, depth), 1)},
              {"cell.normal", given(offsetof(Cell, normal), dims)},
              {"cell.inset", given(offsetof(Cell, inset), 1)},
              {"cell.area", given(offsetof(Cell, area), 1)},
              {"cell.is_root", given(offsetof(Cell, root), 1)},
              {"cell.holder", given(offsetof(Cell, root), 1)},
              {"set.density", attribute("density", {})},
              {"set.viscosity", Value::scalar(graph.constant(viscosity))},
              {"set.sound_speed", attribute("sound_speed", {})},
              {"set.surface_tension", attribute("surface_tension", {})},
              {"set.pressure", is_fluid ? attribute("pressure", {}) : Value::scalar(graph.constant(0))},
              {"set.has_pressure", Value::scalar(graph.truth(is_fluid && set.has("pressure")))},
              {"set.roughness", attribute("roughness", {})},
              {"set.no_slip", Value::scalar(graph.truth(set.choice("slip", {"no", "free"}) == "no"))}};
    impose_columns();
  }

  /// For a set that is a row of a table. What follows from its attributes then counts as differing among
  /// particles.
  void hide_attributes() {
    const NodeId always =
        graph.binary(Op::less_equal, graph.constant(0), fields.at(variables_["id"].index).parts.front());
    for (auto& [name, fact] : facts_) {
      NodeId& part = fact.parts.front();
      if (name.starts_with("set.") && graph[part].kind == Kind::real)
        part = graph.select(always, part, graph.constant(0));
    }
  }

  void give_value(const Variable& field) {
    fields[field.index] = resolver(field.formula->scope).lower_as(*field.formula->expr, field.type);
    impose_columns();
  }

  void execute(const Declaration& initial) {
    resolver(initial.scope).execute(parse_statements(initial.element.text), [&](const Assignment& change) {
      const Variable& target = change.variable;
      if (!target.is_field() || target.is_position() || target.name == "particle.remove") {
        throw CaseError(
            change.where,
            fmt::format("<Initial> sets the fields of particles where they are, and cannot change '{}'.",
                        target.name));
      }
      Value value = value_of(target);
      for (const auto& [component, operand] : change.parts)
        value.parts[component] = change.result(value.parts[component], operand, graph);
      fields[target.index] = value;
      if (initial.scope.is_row) of_row.insert(target.index);
      if (initial.scope.is_preset()) impose_columns();
    });
  }

  Graph graph;
  std::map<int, Value> fields;
  std::vector<FileColumn> columns;
  /// If the set is a row of a table, the fields that its preset has set.
  std::set<int> of_row;

 private:
  /// What a file gives stands, whatever formulas say. Only the case's own <Initial> can change it.
  void impose_columns() {
    for (const FileColumn& column : columns) {
      const Variable& field = variables_[column.variable];
      Value value = value_of(field);
      NodeId& part = value.parts[column.component];
      part = graph.select(graph.binary(Op::equal, column.input, column.input),
                          graph.convert(column.input, field.kind()), part);
      fields[field.index] = value;
    }
  }

  Value value_of(const Variable& field) {
    const auto found = fields.find(field.index);
    return found != fields.end() ? found->second
                                 : constant_value(Numbers(field.type.components()), field.type, graph);
  }

  Resolver resolver(const Scope& scope) {
    Resolver made(variables_, graph, scope,
                  [this, scope](Variable& variable, Source side, const Location& where) {
                    if (variable.is_field() && variable.formula && !fields.contains(variable.index)) {
                      throw CaseError(where, fmt::format("the field '{}' has no value yet. Fields get theirs "
                                                         "in the order in which they are declared.",
                                                         variable.name));
                    }
                    if (variable.is_time() && !scope.is_preset()) variables_.note_read_once(variable, where);
                    return variable.is_field() ? value_of(variable)
                                               : read_at_start(variables_, graph)(variable, side, where);
                  });
    made.at_start();
    for (const auto& [name, value] : facts_) made.define(name, value);
    return made;
  }

  Variables& variables_;
  std::map<std::string, Value> facts_;
};

/// For each set, the `Initial` elements that are on it.
std::vector<std::vector<const Declaration*>> initials_by_set(const CaseDescription& description,
                                                             const Sets& sets, Mistakes& mistakes) {
  std::vector<std::vector<const Declaration*>> lists(sets.all().size());
  for (const Declaration& initial : description.initials) {
    SetMask on;
    mistakes.attempt([&] { on = sets.parse(initial.element.get("on", "fluids")); });
    for (const auto& [begin, end] : on.ranges()) {
      for (size_t set = begin; set < end; ++set) lists[set].push_back(&initial);
    }
  }
  return lists;
}

/// The model's fields and statements come first, so that the user's may read and change what they set.
void run_formulas(SetStart& start, const std::vector<const Declaration*>& initials, CalcServer& server) {
  Mistakes mistakes;
  if (std::ranges::any_of(initials, [](const Declaration* each) { return each->scope.is_row; }))
    start.hide_attributes();
  for (const bool users : {false, true}) {
    for (const Variable& field : server.variables.fields()) {
      if (!field.formula || field.is_users != users) continue;
      if (!mistakes.attempt([&] { start.give_value(field); }))
        start.fields[field.index] = input_value(field, kOther, start.graph);
    }
    for (const Declaration* initial : initials) {
      if (initial->scope.is_preset() != users) mistakes.attempt([&] { start.execute(*initial); });
    }
  }
  mistakes.raise();
}

bool may_be_uniform(const Variable& field) {
  return !field.is_position() && field.name != "id" && field.name != "particle.set";
}

/// As the device would hold it, if all its components are known numbers.
std::optional<Numbers> constant_of(const Variable& field, const Value& value, const Graph& graph) {
  Numbers numbers;
  for (const NodeId id : value.parts) numbers.push_back(graph.known(id).value_or(NAN));
  if (!may_be_uniform(field) ||
      std::ranges::any_of(numbers, [](double number) { return std::isnan(number); }))
    return std::nullopt;
  return unpack(pack(numbers, field.type).data(), field.type);
}

void start_set(const SetStart& start, const SetParticles& particles, size_t first_slot, bool may_grow,
               CalcServer& server, InitialFields& all) {
  for (Variable& field : server.variables.fields()) {
    field.uniform.push_back(may_be_uniform(field) ? std::optional(Numbers(field.type.components()))
                                                  : std::nullopt);
  }
  for (const auto& [index, value] : start.fields)
    server.variables[index].uniform.back() = constant_of(server.variables[index], value, start.graph);
  // Particles that come later are sure to be like these only where the coarser level's are all 0.
  const auto is_zero_on_coarser = [&](int index) {
    const Variable& field = server.coarser->variables[index];
    return field.uniform[particles.set] == Numbers(field.type.components());
  };
  for (const auto& [index, value] : start.fields) {
    Variable& field = server.variables[index];
    if (may_grow && particles.numbers.total() == 0 && is_zero_on_coarser(index) && !field.uniform.back())
      field.uniform.back() = Numbers(field.type.components());
  }
  if (particles.numbers.total() == 0) return;
  const FirstValues first_values(start.graph, start.fields, start.columns, particles, server);
  std::vector<int> computed;
  for (const auto& [index, value] : start.fields) {
    if (!server.variables[index].uniform.back()) computed.push_back(index);
  }
  std::vector<int> candidates = computed;
  std::erase_if(candidates, [&](int index) {
    return !may_be_uniform(server.variables[index]) || (may_grow && !is_zero_on_coarser(index));
  });
  for (const auto& [index, value] : first_values.find_uniform(candidates))
    server.variables[index].uniform.back() = value;
  std::vector<int> varying = computed;
  std::erase_if(varying, [&](int index) { return server.variables[index].uniform.back().has_value(); });
  std::map<int, LargeArray<std::byte>> arrays = first_values.compute(varying);

  for (const auto& [index, value] : start.fields) {
    Variable& field = server.variables[index];
    all.push_back({index, particles.set, first_slot, particles.cells.size(), std::move(arrays[index])});
    InitialValues& values = all.back();
    const bool is_rows_own =
        start.of_row.contains(index) || (!start.of_row.empty() && std::ranges::count(computed, index) > 0);
    values.uniform = field.uniform.back().value_or(Numbers());
    // Kernels would otherwise depend on how many of a table's rows are alike.
    if (is_rows_own && values.uniform != Numbers(field.type.components())) field.uniform.back().reset();
  }
}

}  // namespace

void check_initial_formulas(const CaseDescription& description, CalcServer& server, Mistakes& mistakes) {
  const auto initials = initials_by_set(description, server.particles.sets, mistakes);
  for (size_t set = 0; set < initials.size(); ++set) {
    // Copies have the formulas of the first.
    const std::string& group = server.particles.sets.all()[set].group;
    if (set > 0 && !group.empty() && group == server.particles.sets.all()[set - 1].group) continue;
    mistakes.attempt([&] {
      SetStart start(description.sets[set], set, {}, server.variables);
      run_formulas(start, initials[set], server);
    });
  }
}

InitialFields initial_fields(const CaseDescription& description, const Layout& layout, CalcServer& server) {
  Mistakes mistakes;
  const auto initials = initials_by_set(description, server.particles.sets, mistakes);
  mistakes.raise();
  InitialFields all;
  FamilyStarts next = server.particles.starts;
  std::uint64_t next_id = 0;
  for (size_t set = 0; set < description.sets.size(); ++set) {
    SetStart start(description.sets[set], set, layout.given[set], server.variables);
    run_formulas(start, initials[set], server);
    const CellSequence& cells = layout.cells[set];
    std::uint32_t& slot = next.at[static_cast<size_t>(server.particles.sets.all()[set].family)];
    start_set(
        start, {set, cells, layout.numbers[set], next_id}, slot,
        layout.may_grow && family_of(description.sets[set]) != Family::fluids && !layout.starts.contains(set),
        server, all);
    slot += cells.size();
    next_id += layout.numbers[set].total();
  }
  for (Variable& field : server.variables.fields()) {
    for (const auto& value : field.uniform)
      field.at_birth.push_back(value.value_or(Numbers(field.type.components())));
  }
  return all;
}

}  // namespace sphlume
