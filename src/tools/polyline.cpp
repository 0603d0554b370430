// `polyline`: points that scalars give, joined to lines, as a series of files beside the frames.
#include <fmt/format.h>

#include "io/schedule.hpp"
#include "io/series.hpp"
#include "io/table.hpp"
#include "io/tool_series.hpp"
#include "io/vtk_xml.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

/// In a table it draws a line for each row.
std::vector<Scope> scopes_of(const Scope& scope, const Variables& variables) {
  if (!scope.table) return {scope};
  std::vector<Scope> scopes;
  for (const Table::Row& row : variables.tables[*scope.table].rows) scopes.push_back(row.scope);
  return scopes;
}

/// That of a table of a set's children starts with the set's name, and gets a number if it is taken.
Text stem_of(const Declaration& declaration, CalcServer& server) {
  Text stem = declaration.element.at("label");
  if (!declaration.scope.table) return stem;
  const std::optional<Text>& set = server.variables.tables[*declaration.scope.table].rows.front().sets;
  const std::string name = (set ? set->value + "_" : "") + stem.value;
  stem.value = name;
  for (int k = 2; server.files.claimed().contains(series_name(stem.value, "vtp")); ++k)
    stem.value = fmt::format("{}_{}", name, k);
  return stem;
}

class Polyline : public Sampler {
 public:
  Polyline(const Declaration& declaration, CalcServer& server)
      : count_(server.variables.count(declaration.element, "count", 1000, declaration.scope)),
        value_name_(declaration.element.at("value_name").value),
        stem_(stem_of(declaration, server)),
        numbers_(columns_of(declaration, server.variables), server),
        due_{server.variables.number(declaration.element.at("interval"), declaration.scope)},
        series_(stem_, {"vtp"}, server.files) {
    if (count_ < 2)
      throw CaseError(declaration.element.where, "a line needs a 'count' of two points or more.");
  }

  [[nodiscard]] Access access() const override { return {.reads = numbers_.reads()}; }

  [[nodiscard]] bool is_due(double t, bool is_last) const override {
    return t > due_.last && (is_last || due_.is_due(t));
  }

  void run(CalcServer& server) override {
    due_.last = server.clock.t;
    if (!server.device.ranks.is_first() || !server.files.has_frames) return;
    const int dims = server.variables.dims();
    const Numbers row = numbers_.row(server);
    SetFrame frame{.t = server.clock.t, .dims = dims};
    Numbers values, ends;
    for (auto number = row.begin() + 1; number != row.end(); number += dims + 1) {
      const auto point = static_cast<double>(frame.points.size());
      if (frame.points.size() % count_ > 0) ends.insert(ends.end(), {point - 1, point});
      std::copy_n(number, dims, frame.points.emplace_back().begin());
      values.push_back(number[dims]);
    }
    frame.arrays.push_back(array_of(value_name_, Number::f32, 1, values));
    series_.add(frame.t, [&](const auto& paths) { write_vtp(paths.front(), frame, ends, 2, {}); });
  }

  void serialize(const State& tools_state, CalcServer& server) override {
    const State state = tools_state.top().at("samplers").at(stem_.value);
    state.serialize("last", due_.last);
    if (server.device.ranks.is_first()) series_.serialize(state);
  }

 private:
  /// Each point's place, and then its value.
  [[nodiscard]] std::vector<Declaration> columns_of(const Declaration& declaration,
                                                    Variables& variables) const {
    std::vector<Declaration> columns;
    const auto add = [&](const char* attribute, const char* form, size_t point, const Scope& scope) {
      const Text& function = declaration.element.at(attribute);
      const Text call{fmt::format(fmt::runtime(form), function.value, point), function.where};
      columns.push_back(
          {{.attributes = {{"name", {std::to_string(columns.size()), {}}}, {"value", call}}}, scope});
    };
    for (const Scope& scope : scopes_of(declaration.scope, variables)) {
      for (size_t point = 0; point < count_; ++point) {
        // The zeros refuse a function of another shape.
        add("place", "{}({}) + vec(0)", point, scope);
        add("value", "{}({}) + 0", point, scope);
      }
    }
    return columns;
  }

  size_t count_;
  std::string value_name_;
  Text stem_;
  Columns numbers_;
  Schedule due_;
  ToolSeries series_;
};

}  // namespace

ToolType polyline_type() {
  return {
      .name = "polyline",
      .summary =
          R"(Writes a polyline, such as a mooring, as a time series of VTP files. It needs `run="probes"`.)",
      .attributes = {{"label", "text", "The prefix of the file names", true},
                     {"interval", "number", "The output interval, such as `case.frame_interval`", true},
                     {"count", "number", "The number of points", true},
                     {"place", "name", "A function that returns a point's position from its index", true},
                     {"value", "name", "A function that returns a scalar value at a point from its index",
                      true},
                     {"value_name", "text", "The name of that scalar, `value`, in the files", true}},
      .is_coarsest_only = true,
      .make = construct<Polyline>};
}

}  // namespace sphlume
