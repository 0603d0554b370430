#include "io/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iomanip>
#include <sstream>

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
    const ScalarFormula& formula = formulas_.emplace_back(element.at("value"), scope, server.variables);
    merge(reads_, formula.reads());
    const Value& value = formula.shape();
    const Text name = element.get("name", element.at("value").value);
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
  Numbers numbers{server.clock.t};
  for (const ScalarFormula& formula : formulas_)
    std::ranges::copy(formula.now(server), std::back_inserter(numbers));
  return numbers;
}

std::string csv_header(const std::vector<std::string>& names) {
  std::vector<std::string> cells(names.size());
  std::ranges::transform(names, cells.begin(), csv_cell);
  return fmt::format("{}\n", fmt::join(cells, ","));
}

CsvFile::CsvFile(const std::filesystem::path& path, const std::vector<std::string>& headers)
    : path_(path), file_(path) {
  put(csv_header(headers));
}

void CsvFile::add(const Numbers& row) { put(fmt::format("{}\n", fmt::join(row, ","))); }

void CsvFile::put(const std::string& line) {
  file_ << line << std::flush;
  if (!file_) throw RunError(fmt::format("cannot write '{}': {}.", path_.string(), std::strerror(errno)));
}

}  // namespace sphlume
