// Reads a table of numbers under a header, as spreadsheets and scripts save it.
#pragma once

#include <functional>
#include <istream>
#include <memory>

#include "core/types.hpp"

namespace sphlume {

/// A cell of the header, such as "x (m)".
struct ColumnName {
  std::string name;
  std::string unit;  ///< empty if none is given
};

/// Cells are parted by semicolons, tabs, commas or spaces, whichever the header has. Lines above the header,
/// empty rows and lines that start with # are passed over.
class TableReader {
 public:
  using Header = std::vector<ColumnName>;
  using HeaderTest = std::function<bool(const Header&)>;

  /// The header is the first line that `is_header` takes. `wanted` describes it, for when there is none.
  TableReader(const Text& file, const HeaderTest& is_header, const std::string& wanted);
  TableReader(std::unique_ptr<std::istream> stream, const std::string& name, const HeaderTest& is_header,
              const std::string& wanted);

  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const Location& header_place() const { return header_place_; }

  /// These columns, which must hold finite numbers. The others may hold anything. Call it once.
  std::vector<Numbers> read(const std::vector<size_t>& columns);

 private:
  void take_units();
  void read_more();
  bool next_line(std::string_view& line);
  double number_in(std::string_view cell, const std::string& column);

  std::unique_ptr<std::istream> stream_;
  /// A stretch of the file, with the starts in it of the next line and of the last.
  std::string content_;
  size_t position_ = 0, line_start_ = 0;
  Location here_;
  Header header_;
  Location header_place_;
  char separator_ = ',';
  /// The first number with a point, the first with a comma, and whether some comma cannot part thousands.
  Text first_point_, first_comma_;
  bool comma_is_decimal_ = false;
};

}  // namespace sphlume
