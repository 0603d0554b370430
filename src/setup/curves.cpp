#include "setup/curves.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <regex>

#include "core/table_reader.hpp"
#include "core/units.hpp"

namespace sphlume {
namespace {

using Header = TableReader::Header;

/// Returns the names. A column that is to be passed over has none.
Header take_given_columns(const Text& columns, TableReader& reader) {
  Header names = ColumnName::parse_list(columns.value);
  if (std::ranges::count_if(names, [](const ColumnName& each) { return !each.name.empty(); }) < 2)
    throw CaseError(columns.where, "name at least two columns, as in 't, ax (m/s2)'.");
  // The file's own unit holds, unless `columns` gives one.
  const Header stated = reader.name_columns(names);
  for (size_t k = 0; k < std::min(names.size(), stated.size()); ++k) {
    if (names[k].unit.empty()) names[k].unit = stated[k].unit;
  }
  return names;
}

/// Any words may be names, so the header is known by having one over each number of the first row. Columns of
/// text lose theirs.
Header find_own_columns(const Text& file, TableReader& reader) {
  const std::vector<bool> is_number = TableReader(file).first_numbers();
  if (is_number.empty())
    reader.refuse_header(
        "no line here is a row of two or more plain numbers. If most columns have text, name the others in "
        "'columns'.");
  const auto fits = [&](const Header& header) {
    for (size_t k = 0; k < is_number.size(); ++k) {
      if (is_number[k] && (k >= header.size() || header[k].name.empty() || cells::number_in(header[k].name)))
        return false;
    }
    return header.size() <= is_number.size();
  };
  reader.find_header(fits, "a name for each column of numbers",
                     R"(Name them in the case, as in <Table columns="t, ax [m/s2]" .../>.)");
  Header header = reader.header();
  for (size_t k = 0; k < header.size(); ++k) {
    if (!is_number[k]) header[k].name.clear();
  }
  // A flaw in the first row must not make another column the one that all others are functions of.
  if (!is_number.front() && !reader.header().front().name.empty()) header.front() = reader.header().front();
  return header;
}

/// Nothing calls the first column by its name, so its unit may be a part of that, as in `t_ms`.
double si_factor(ColumnName column, bool is_first, const TableReader& reader, bool is_quiet) {
  if (const auto parts = with_unit_apart(column);
      is_first && column.unit.empty() && parts && factor_to_si(parts->unit))
    column.unit = parts->unit;
  if (column.unit.empty() || column.unit == "-") return 1;
  if (!cells::is_utf8(column.unit)) throw not_utf8(reader.header_place());
  const std::optional<double> factor = factor_to_si(column.unit);
  if (!factor && !is_quiet) {
    spdlog::warn(
        "{}: the column '{}' is in '{}', which is not converted. Formulas get its numbers as they are.",
        to_string(reader.header_place()), column.name, column.unit);
  }
  return factor.value_or(1);
}

/// T may be a temperature.
bool is_time(const ColumnName& column) { return column.name == "t" || lower_case(column.name) == "time"; }

/// Makes the first column rise. A row that only repeats the one before is dropped.
void order_rows(std::vector<Numbers>& columns, std::vector<int> lines, const std::string& name,
                const std::string& file) {
  Numbers& first = columns.front();
  if (!first.empty() && first.front() > first.back()) {
    for (Numbers& column : columns) std::ranges::reverse(column);
    std::ranges::reverse(lines);
  }
  size_t kept = 0;
  for (size_t row = 0; row < lines.size(); ++row) {
    if (kept > 0 && first[row] <= first[kept - 1]) {
      if (std::ranges::all_of(columns, [&](const Numbers& each) { return each[row] == each[kept - 1]; }))
        continue;
      throw CaseError(
          {file, lines[row]},
          fmt::format(
              "the column '{}' must only rise or only fall, but has {} beside {}. Sort the rows; for a "
              "step, put its two rows a little apart.",
              name, first[row], first[kept - 1]));
    }
    for (Numbers& column : columns) column[kept] = column[row];
    ++kept;
  }
  for (Numbers& column : columns) column.resize(kept);
}

}  // namespace

std::map<std::string, Spline> read_curves(const Element& table, bool is_quiet) {
  TableReader reader(table.at("file"));
  const Header header = table.has("columns") ? take_given_columns(table.at("columns"), reader)
                                             : find_own_columns(table.at("file"), reader);
  std::vector<size_t> wanted;
  for (size_t k = 0; k < header.size(); ++k) {
    if (!header[k].name.empty()) wanted.push_back(k);
  }
  std::vector<int> lines;
  std::vector<Numbers> columns = reader.read(wanted, {.lines = &lines});
  order_rows(columns, lines, header[wanted.front()].name, reader.header_place().file);
  if (columns.front().size() < 2) reader.refuse_header("a table needs at least two different rows.");

  std::map<std::string, Spline> curves;
  for (size_t k = 0; k < wanted.size(); ++k) {
    const ColumnName& column = header[wanted[k]];
    const double factor = si_factor(column, k == 0, reader, is_quiet);
    for (double& value : columns[k]) value *= factor;
    if (k == 0) continue;
    if (!is_quiet && is_time(column) && !is_time(header[wanted.front()])) {
      spdlog::warn(
          "{}: the columns are functions of the first, '{}', and not of '{}'. For functions of the time, put "
          "that first.",
          to_string(reader.header_place()), header[wanted.front()].name, column.name);
    }
    const std::string name = std::regex_replace(column.name, std::regex("[^A-Za-z0-9_]+"), "_");
    if (!curves.try_emplace(name, columns.front(), std::move(columns[k])).second)
      reader.refuse_header(
          fmt::format("two columns would be called '{}'. Give them other names in 'columns'.", name));
  }
  return curves;
}

}  // namespace sphlume
