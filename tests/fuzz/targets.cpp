#include "targets.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

#include "codegen/emit.hpp"
#include "core/table_reader.hpp"
#include "formula/derivative.hpp"
#include "formula/evaluate.hpp"
#include "variables/resolver.hpp"

namespace sphlume {
namespace {

template <class Read>
void take_or_refuse(Read read) {
  try {
    read();
  } catch (const CaseError& error) {
    if (!std::string(error.what()).starts_with("input:")) throw std::logic_error("a refusal has no place");
  }
}

Variables some_variables(int dims) {
  Variables variables(dims);
  const auto field = [&](const char* name, const Type& type) {
    variables.declare({.name = name, .type = type, .extent = Variable::Extent::field});
  };
  field("r", Type::vector(dims));
  field("u", Type::vector(dims));
  field("p", {});
  field("k", {Number::i32});
  field("A", {Number::f32, TensorRank::matrix, dims});
  variables.declare({.name = "t", .value = {2}});
  variables.declare({.name = "case.period", .type = Type::vector(dims), .value = Numbers(dims, 1)});
  variables.declare_function("f", {{"x"}, {variables.parse({"x * x + t", {"input", 1}}), {}}}, {});
  return variables;
}

void print_and_run(const Graph& graph, const std::vector<NodeId>& roots) {
  KernelText code;
  Emitter emitter(graph, code, [](NodeId) { return "input"; });
  for (const NodeId root : roots) emitter.value(root);
  Evaluator(graph, roots).run();
}

}  // namespace

void try_formula(const std::string& text) {
  const Text source{text, {"input", 1}};
  Variables variables = some_variables(2 + static_cast<int>(text.size() % 2));
  Graph graph;
  const Read read = [&](Variable& variable, Source side, const Location&) {
    return input_value(variable, side, graph);
  };
  take_or_refuse([&] { variables.number(source); });
  take_or_refuse([&] {
    const Read scalars = [&](Variable& variable, Source side, const Location& where) {
      return (variable.is_field() ? read_at_start(variables, graph) : read)(variable, side, where);
    };
    const NodeId value =
        Resolver(variables, graph, {}, scalars).lower_as(parse_formula(source), {}).parts.front();
    print_and_run(graph,
                  {derivative(graph, value, input_value(variables["t"], kScalar, graph).parts.front())});
  });
  take_or_refuse([&] {
    std::vector<NodeId> roots;
    Resolver(variables, graph, {}, read, true)
        .execute(parse_statements(source), [&](const Assignment& change) {
          const Value former = input_value(change.variable, kSelf, graph);
          for (const auto& [component, operand] : change.parts)
            roots.push_back(change.result(former.parts.at(component), operand, graph));
        });
    print_and_run(graph, roots);
  });
}

void try_table(const std::string& text) {
  const auto is_header = [](const TableReader::Header& header) {
    return header.size() > 1 && std::ranges::find(header, "x", &ColumnName::name) != header.end();
  };
  take_or_refuse([&] {
    TableReader table(std::make_unique<std::istringstream>(text), "input");
    if (text.size() % 2 == 0) {
      table.find_header(is_header, "x");
    } else {
      table.name_columns({{"t"}, {}, {"x"}});
    }
    std::vector<size_t> wanted(table.header().size());
    std::iota(wanted.begin(), wanted.end(), 0);
    const std::vector<Numbers> columns = table.read(wanted);
    for (const Numbers& column : columns) {
      if (column.size() != columns.front().size() ||
          !std::ranges::all_of(column, [](double x) { return std::isfinite(x); }))
        throw std::logic_error("a table has a ragged or infinite column");
    }
  });
}

}  // namespace sphlume
