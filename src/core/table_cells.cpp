#include "core/table_cells.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "core/error.hpp"

namespace sphlume {

ColumnName ColumnName::parse(std::string_view cell) {
  const size_t mark = std::min(cell.find_first_of("([/"), cell.size());
  return {std::string(cells::trimmed(cell.substr(0, mark))),
          std::string(cells::trimmed(cell.substr(mark), "()[]/ ")), std::string(cell)};
}

std::vector<ColumnName> ColumnName::parse_list(std::string_view columns) {
  std::vector<ColumnName> names;
  const char separator = columns.find(',') != std::string_view::npos ? ',' : ' ';
  for (const std::string_view cell : cells::split(columns, separator))
    names.push_back(parse(cell == "-" || cell == "_" ? "" : cell));
  return names;
}

namespace cells {

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

Row split(std::string_view line, char separator) {
  const bool by_blanks = separator == ' ';
  Row row;
  bool quoted = false;
  size_t start = 0;
  for (size_t k = 0; k <= line.size(); ++k) {
    if (k < line.size()) {
      quoted = quoted != (line[k] == '"');
      const bool parts =
          by_blanks ? (line[k] == ' ' || line[k] == '\t') && line.substr(k + 1, 1).find_first_of("([ \t") != 0
                    : line[k] == separator;
      if (quoted || !parts) continue;
    }
    const std::string_view cell = trimmed(line.substr(start, k - start));
    if (!by_blanks || !cell.empty()) row.push_back(cell);
    start = k + 1;
  }
  while (!row.empty() && row.back().empty()) row.pop_back();
  return row;
}

bool ends_in_quotes(std::string_view line, char separator) {
  bool may_open = true, quoted = false;
  for (const char letter : line) {
    // A quote within quotes is doubled, which closes them and opens them again.
    const bool toggles = letter == '"' && (quoted || may_open);
    quoted = quoted != toggles;
    may_open = toggles || letter == separator || (may_open && letter == ' ');
  }
  return quoted;
}

std::optional<double> number_in(std::string_view cell) {
  std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
  // Fortran writes the exponent of a double with D.
  for (char& letter : text) letter = letter == ',' ? '.' : letter == 'D' ? 'E' : letter;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

bool may_part_thousands(std::string_view number) {
  number = trimmed(number, "+-");
  const size_t comma = number.find(',');
  return comma >= 1 && comma <= 3 && number.size() == comma + 4 && number.front() != '0';
}

bool is_gap(std::string_view cell) {
  static const std::set<std::string> words{"", "nan", "na", "n/a", "#n/a", "#nv", "null", "none"};
  return words.contains(lower_case(std::string(trimmed(cell, "-"))));
}

/// A spreadsheet's errors, such as #N/A and #DIV/0!, start as a comment does.
bool is_comment(const Row& row) {
  const std::string_view first = row.front();
  return first.starts_with('%') || first.starts_with("//") ||
         (first.starts_with('#') && !is_gap(first) && first.find_first_of("!?") != first.size() - 1);
}

bool is_unit(std::string_view cell) { return cell.find_first_of("0123456789") > 1 && !cell.starts_with('#'); }

bool is_utf8(std::string_view text) {
  try {
    static_cast<void>(nlohmann::json(text).dump());
    return true;
  } catch (const nlohmann::json::type_error&) {
    return false;
  }
}

}  // namespace cells
}  // namespace sphlume
