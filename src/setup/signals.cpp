#include "setup/signals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "core/fourier.hpp"
#include "formula/evaluate.hpp"
#include "variables/resolver.hpp"

namespace sphlume {
namespace {

const Spline& record_of(const Declaration& signal, Variables& variables) {
  const Text& table = signal.element.at("of");
  const std::string prefix = table.value + ".";
  // This passes on a mistake in the table itself.
  variables.find_function(prefix, signal.scope);
  std::vector<std::string> columns = variables.function_names(signal.scope);
  std::erase_if(columns, [&](const std::string& name) {
    return !name.starts_with(prefix) || !variables.find_function(name, signal.scope)->curve;
  });
  if (columns.size() == 1) return variables.find_function(columns.front(), signal.scope)->curve->spline;
  if (columns.empty()) throw CaseError(table.where, "'of' must name a <Table>.");
  for (std::string& name : columns) name.erase(0, prefix.size());
  throw CaseError(
      signal.element.where,
      fmt::format(R"(this table has the columns {} beside the time, and only one can be the record. )"
                  R"(Choose it, as columns="t, -, level" chooses the third.)",
                  fmt::join(columns, ", ")));
}

Spline run_filter(const Declaration& signal, Variables& variables) {
  Graph graph;
  Resolver resolver(variables, graph, signal.scope, read_at_start(variables, graph));
  const NodeId omega = graph.input({kSum}, Kind::real);
  resolver.define("omega", Value::scalar(omega));
  const auto lower = [&](const char* attribute, const char* otherwise) {
    return resolver.lower_as(parse_formula(signal.element.get(attribute, otherwise)), {}).parts.front();
  };
  const NodeId gain = lower("gain", "1");
  const NodeId lead = lower("lead", "0");
  if (((graph[gain].sources | graph[lead].sources) & ~kSum) != 0) throw Unknown();
  Evaluator evaluator(graph, {gain, lead});
  return filtered(record_of(signal, variables), [&](double frequency) {
    evaluator[omega] = frequency;
    evaluator.run();
    if (evaluator[gain] == 0) return std::complex<double>();
    if (std::isfinite(evaluator[gain] + evaluator[lead]))
      return evaluator[gain] * std::polar(1.0, evaluator[lead]);
    throw CaseError(signal.element.where,
                    fmt::format("this filter gives no finite number for omega = {}.", frequency));
  });
}

/// Over the times of the record.
double root_mean_square(const Spline& signal, const Spline& record) {
  const Numbers& values = signal.values();
  const double step = signal.times()[1] - signal.times()[0];
  const double span = record.times().back() - record.times().front();
  return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) * step / span);
}

}  // namespace

void declare_signal(const Declaration& signal, Variables& variables) {
  const std::string name = signal.scope.qualify(signal.element.at("name").value);
  const auto run = [signal, &variables] { return run_filter(signal, variables); };
  const auto rms = [=, &variables, known = std::optional<double>()]() mutable {
    if (!known) known = root_mean_square(run(), record_of(signal, variables));
    return *known;
  };
  variables.declare_function(name, {.parameters = {"at"}, .make_curve = run}, signal.element.where);
  const auto start = [=, &variables] { return record_of(signal, variables).times().front(); };
  const auto end = [=, &variables] { return record_of(signal, variables).times().back(); };
  variables.declare_function(name + ".start", {.make_number = start}, signal.element.where);
  variables.declare_function(name + ".end", {.make_number = end}, signal.element.where);
  variables.declare_function(name + ".rms", {.make_number = rms}, signal.element.where);
}

}  // namespace sphlume
