// One line of a table, as cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sphlume {

/// A cell of the header, such as "x (m)" or "x/m".
struct ColumnName {
  std::string name;
  std::string unit;  ///< empty if none is given
  std::string cell;  ///< as it was written

  static ColumnName parse(std::string_view cell);
  /// An attribute `columns`. One that is to be passed over, written `-`, has no name.
  static std::vector<ColumnName> parse_list(std::string_view columns);
};

namespace cells {

using Row = std::vector<std::string_view>;

/// In the order in which they are tried. A space stands for any run of blanks that is not before a unit.
inline constexpr std::string_view separators = ";\t,| ";

std::string_view trimmed(std::string_view text, std::string_view unwanted = " \t\"");
/// Without the empty cells at its end.
Row split(std::string_view line, char separator);
/// Whether its last cell opens with a quote that is not closed, as one that holds a line break does.
bool ends_in_quotes(std::string_view line, char separator);

/// A finite number, with a decimal point or comma.
std::optional<double> number_in(std::string_view cell);
/// As the comma of "12,345" may.
bool may_part_thousands(std::string_view number);
/// Whether it stands for a value that was not measured: it is empty, or has NaN, #N/A or the like.
bool is_gap(std::string_view cell);
bool is_comment(const Row& row);
bool is_unit(std::string_view cell);
bool is_utf8(std::string_view text);

}  // namespace cells
}  // namespace sphlume
