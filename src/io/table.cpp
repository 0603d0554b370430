#include "io/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iomanip>
#include <sstream>

#include "server/resolver.hpp"

namespace sphlume {
namespace {

/// A spreadsheet would run a cell that starts like a formula, so such a name gets an apostrophe.
std::string csv_cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  std::ostringstream quoted;
  quoted << std::quoted(text, '"', '"');
  return quoted.str();
}

}  // namespace

Columns::Columns(const std::vector<Declaration>& declared, CalcServer& server) {
  for (const auto& [element, scope, value_scope] : declared) {
    formulas_.push_back({parse_formula(element.at("value")), scope});
    Graph graph;
    const Read note = [&](Variable& variable, Source side, const Location& where) {
      reads_[variable.index] = every_set;
      return read_at_start(server.variables, graph)(variable, side, where);
    };
    const Value value = Resolver(server.variables, graph, scope, note).lower(formulas_.back().expr);
    const Text& name = element.at("name");
    for (int k = 0; k < std::ssize(value.parts); ++k) {
      const std::string header =
          value.rank == Rank::scalar ? name.value : name.value + "." + component_name(value, k);
      if (name.value.empty() || std::ranges::find(headers_, header) != headers_.end()) {
        throw CaseError(
            name.where,
            fmt::format("the table cannot have another column '{}'. Choose a name of its own.", header));
      }
      headers_.push_back(header);
    }
  }
}

Numbers Columns::row(CalcServer& server) const {
  Graph graph;
  const Read now = [&](Variable& scalar, Source, const Location&) {
    return constant_value(server.value_of(scalar), scalar.type, graph);
  };
  Numbers numbers{server.clock.t};
  for (const auto& [expr, scope] : formulas_) {
    const Value value = Resolver(server.variables, graph, scope, now).lower(expr);
    for (const NodeId part : value.parts) numbers.push_back(graph[part].value);
  }
  return numbers;
}

CsvFile::CsvFile(const std::filesystem::path& path, const std::vector<std::string>& headers)
    : path_(path), file_(path) {
  std::vector<std::string> cells(headers.size());
  std::ranges::transform(headers, cells.begin(), csv_cell);
  put(fmt::format("{}\n", fmt::join(cells, ",")));
}

void CsvFile::add(const Numbers& row) { put(fmt::format("{}\n", fmt::join(row, ","))); }

void CsvFile::put(const std::string& line) {
  file_ << line << std::flush;
  if (!file_) throw RunError(fmt::format("cannot write '{}': {}.", path_.string(), std::strerror(errno)));
}

}  // namespace sphlume
