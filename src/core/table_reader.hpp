// Reads a table of numbers, as spreadsheets, loggers and scripts save it.
#pragma once

#include <functional>
#include <istream>
#include <memory>

#include "core/table_cells.hpp"
#include "core/types.hpp"

namespace sphlume {

CaseError not_utf8(const Location& where);

/// What some rows show of the meaning of their commas.
struct DecimalMarks {
  /// The first number with a point, the first with a comma, and whether some comma cannot part thousands.
  Text first_point, first_comma;
  bool comma_is_decimal = false;

  /// Refuses commas that may mark decimals or thousands.
  void check() const;
};

/// Cells are parted by semicolons, tabs, commas, bars or spaces. Lines above the header, empty rows and
/// comments are passed over.
class TableReader {
 public:
  using Header = std::vector<ColumnName>;
  using HeaderTest = std::function<bool(const Header&)>;

  explicit TableReader(const Text& file);
  TableReader(std::unique_ptr<std::istream> stream, const std::string& name);

  /// The header is the last line above the numbers that `is_header` takes. If there is none, the file is
  /// refused with what is `wanted` in one, and a `remedy`.
  void find_header(const HeaderTest& is_header, const std::string& wanted,
                   const std::string& remedy = "Put one above the numbers.");
  /// The same for a file that may have no header. Returns whether it has one; if not, the reader is spent.
  bool seek_header(const HeaderTest& is_header);
  /// Instead: these are the first columns, whatever the file calls them. The rows start at the first that has
  /// a number under each that has a name. Returns what the line above that calls them, if it has enough
  /// cells.
  Header name_columns(const Header& names);

  /// To look ahead: which cells are numbers, or say that one is missing, in the first line that has mostly
  /// those, and at least two. The empty ones at its end count too. Nothing if there is no such line.
  std::vector<bool> first_numbers();

  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const Location& header_place() const { return header_place_; }
  /// Throws this about the header, or else that the file is not UTF-8, if that is the likely cause.
  [[noreturn]] void refuse_header(const std::string& cause) const;

  struct Options {
    /// A cell with no value gives NaN, and is not refused.
    bool takes_gaps = false;
    /// If given, gets the line of each row.
    std::vector<int>* lines = nullptr;
    /// If given, gets the marks, which are then left unchecked.
    DecimalMarks* marks = nullptr;
  };
  /// These columns, which must hold finite numbers. The others may hold anything. Call it once.
  std::vector<Numbers> read(const std::vector<size_t>& columns, const Options& options);
  std::vector<Numbers> read(const std::vector<size_t>& columns) { return read(columns, {}); }
  /// Instead, for a file that is too large to keep: visits the values and the line of each row.
  void for_each_row(const std::vector<size_t>& columns, const Options& options,
                    const std::function<void(const Numbers&, int)>& visit);

  /// Once the header is known: the byte at which the rows start, and the number of lines above that.
  [[nodiscard]] std::uint64_t next_byte() const { return dropped_ + position_; }
  [[nodiscard]] int lines_read() const { return here_.line; }
  /// Leaves to `read` only the lines in these bytes of the file, which has so many before them.
  void limit_to(std::uint64_t begin, std::uint64_t end, int lines_before);

 private:
  void read_more();
  bool next_line(std::string_view& line);
  void put_line_back();
  bool next_line_above_rows(std::string_view& line);
  bool take_header(std::string_view line, const HeaderTest& is_header);
  void take_units();
  Header header_among(const std::vector<std::string>& lines);
  bool starts_rows(std::string_view line);
  std::string joined_row(std::string_view line);
  void check_width(const cells::Row& row) const;
  double number_in(std::string_view cell, const std::string& column);

  std::unique_ptr<std::istream> stream_;
  /// A stretch of the file, with the starts in it of the next line and of the last.
  std::string content_;
  size_t position_ = 0, line_start_ = 0;
  /// The bytes of the file before that stretch, and where reading ends.
  std::uint64_t dropped_ = 0, end_ = UINT64_MAX;
  Location here_;
  Header header_;
  std::string header_line_;
  Location header_place_;
  /// Whether all lines that were tried as the header are.
  bool is_utf8_ = true;
  char separator_ = ',';
  DecimalMarks marks_;
};

}  // namespace sphlume
