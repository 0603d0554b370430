#include "core/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/files.hpp"
#include "core/limits.hpp"

namespace sphlume {
namespace {

using cells::Row;

std::string_view uncommented(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of("#%/ "), line.size()));
}

TableReader::Header header_in(std::string_view line, char separator) {
  TableReader::Header header;
  for (const std::string_view cell : cells::split(uncommented(line), separator))
    header.push_back(ColumnName::parse(cell));
  return header;
}

/// Names of several words, each of which ends in its unit, as in "Time (s)  Paddle position (mm)".
TableReader::Header header_by_units(std::string_view line) {
  TableReader::Header header;
  line = uncommented(line);
  for (size_t end = 0; (end = line.find_first_of(")]")) != std::string_view::npos;
       line.remove_prefix(end + 1))
    header.push_back(ColumnName::parse(line.substr(0, end + 1)));
  return header;
}

bool is_usual_unit(std::string_view cell) {
  static const std::set<std::string> units{"s", "ms", "min", "m", "cm", "mm", "rad", "deg"};
  return units.contains(lower_case(std::string(cells::trimmed(cell, "()[] "))));
}

bool is_number(std::string_view cell) { return cells::number_in(cell).has_value(); }

}  // namespace

CaseError not_utf8(const Location& where) {
  return {
      where,
      "this file is not UTF-8 text. It may be UTF-16, Windows-1252 or a workbook. Save it as 'CSV UTF-8'."};
}

void DecimalMarks::check() const {
  if (first_comma.value.empty() || (first_point.value.empty() && comma_is_decimal)) return;
  const std::string other =
      first_point.value.empty()
          ? ""
          : fmt::format(", and line {} has '{}'", first_point.where.line, first_point.value);
  throw CaseError(first_comma.where,
                  fmt::format("the comma in '{}' may mark decimals or thousands{}. Write all numbers with a "
                              "decimal point, and no mark for thousands.",
                              first_comma.value, other));
}

TableReader::TableReader(const Text& file)
    : TableReader(open_file(path_beside(file), file.where), path_beside(file).string()) {}

TableReader::TableReader(std::unique_ptr<std::istream> stream, const std::string& name)
    : stream_(std::move(stream)), here_{name, 0}, header_place_{name, 1} {
  read_more();
  constexpr size_t looked_at = 1024;
  if (content_.find('\0') < looked_at) throw not_utf8(header_place_);
}

void TableReader::refuse_header(const std::string& cause) const {
  throw cells::is_utf8(header_line_) ? CaseError(header_place_, cause) : not_utf8(header_place_);
}

bool TableReader::next_line_above_rows(std::string_view& line) {
  return here_.line <= limits::lines_above_header && next_line(line);
}

void TableReader::find_header(const HeaderTest& is_header, const std::string& wanted,
                              const std::string& remedy) {
  if (seek_header(is_header)) return;
  refuse_header(fmt::format("no line here is a header with {}. {}{}", wanted, remedy,
                            is_utf8_ ? "" : " The file is not UTF-8 text, so save it as 'CSV UTF-8' too."));
}

bool TableReader::seek_header(const HeaderTest& is_header) {
  std::string_view line;
  while (header_.empty() && next_line_above_rows(line)) {
    is_utf8_ = is_utf8_ && cells::is_utf8(line);
    take_header(line, is_header);
  }
  if (header_.empty()) return false;
  // A comment may look like a header, and have the real one below it.
  while (next_line(line)) {
    if (!starts_rows(line)) {
      if (take_header(line, is_header)) continue;
      if (const Row row = cells::split(line, separator_); row.empty() || cells::is_comment(row)) continue;
    }
    put_line_back();
    break;
  }
  return true;
}

bool TableReader::take_header(std::string_view line, const HeaderTest& is_header) {
  for (const char separator : cells::separators) {
    const Header header = header_in(line, separator);
    if (!is_header(header)) continue;
    header_ = header;
    header_line_ = line;
    header_place_ = here_;
    separator_ = separator;
    take_units();
    return true;
  }
  return false;
}

/// From a row of their own, just under the header.
void TableReader::take_units() {
  std::string_view line;
  if (!next_line_above_rows(line)) return;
  Row row = cells::split(line, separator_);
  if (!row.empty() && cells::is_comment(row)) {
    row = cells::split(uncommented(line), separator_);
    if (row.size() != header_.size() || std::ranges::none_of(row, is_usual_unit)) return put_line_back();
  }
  if (row.empty() || row.size() > header_.size() || !std::ranges::all_of(row, cells::is_unit) ||
      lower_case(std::string(row[0])) == lower_case(header_[0].name))
    return put_line_back();
  header_line_ += line;
  for (size_t k = 0; k < row.size(); ++k) {
    // Two units that differ make one that is refused.
    const std::string_view unit = cells::trimmed(row[k], "()[]- ");
    if (unit != header_[k].unit) header_[k].unit += unit;
  }
}

/// Whether it has a number in each column. The rows need not have the header's separator.
bool TableReader::starts_rows(std::string_view line) {
  for (const char separator : separator_ + std::string(cells::separators)) {
    const Row row = cells::split(line, separator);
    if (row.size() != header_.size() || !std::ranges::all_of(row, is_number)) continue;
    separator_ = separator;
    return true;
  }
  return false;
}

TableReader::Header TableReader::name_columns(const Header& names) {
  const auto has_numbers = [&](const Row& row) {
    for (size_t k = 0; k < names.size(); ++k) {
      if (k >= row.size() || (!names[k].name.empty() && !is_number(row[k]))) return false;
    }
    return !cells::is_comment(row);
  };
  std::vector<std::string> above;
  for (std::string_view line; header_.empty() && next_line_above_rows(line);) {
    for (const char separator : cells::separators) {
      const Row row = cells::split(line, separator);
      if (!has_numbers(row)) continue;
      header_ = names;
      header_.resize(row.size());
      header_place_ = here_;
      separator_ = separator;
      put_line_back();
      break;
    }
    if (header_.empty() && !cells::trimmed(line, " \t;,|").empty()) above.emplace_back(line);
  }
  if (header_.empty()) {
    refuse_header(
        fmt::format("no line here starts with {} numbers, one for each name in 'columns'. Give as "
                    "many names as the file has columns, or fewer.",
                    names.size()));
  }
  return header_among(above);
}

std::vector<bool> TableReader::first_numbers() {
  for (std::string_view line; next_line_above_rows(line);) {
    for (const char separator : cells::separators) {
      const Row row = cells::split(line, separator);
      const auto numbers = std::ranges::count_if(row, is_number);
      if (numbers < 2 || 2 * numbers + std::ranges::count(row, "") <= std::ssize(row) ||
          cells::is_comment(row))
        continue;
      std::vector<bool> found(
          std::max<size_t>(row.size(), separator == ' ' ? 0 : std::ranges::count(line, separator) + 1));
      std::transform(row.begin(), row.end(), found.begin(), [](std::string_view cell) {
        return is_number(cell) || (!cell.empty() && cells::is_gap(cell));
      });
      return found;
    }
  }
  return {};
}

/// The last of these lines that gives a unit for a column, or else the very last if it has a name for each.
TableReader::Header TableReader::header_among(const std::vector<std::string>& lines) {
  const auto has_unit = [](const ColumnName& column) {
    return is_usual_unit(column.unit.empty() ? column.name.substr(column.name.find_last_of("_ ") + 1)
                                             : column.unit);
  };
  for (const bool needs_unit : {true, false}) {
    for (size_t k = lines.size(); k-- > 0 && (needs_unit || k + 1 == lines.size());) {
      std::vector<Header> readings;
      for (const char separator : cells::separators) readings.push_back(header_in(lines[k], separator));
      readings.push_back(header_by_units(lines[k]));
      for (const Header& stated : readings) {
        if (stated.size() != header_.size() || (needs_unit && std::ranges::none_of(stated, has_unit)))
          continue;
        header_line_ = lines[k];
        return stated;
      }
    }
  }
  return {};
}

/// Keeps room for the longest line ahead, so that a file of any size takes little memory.
void TableReader::read_more() {
  const auto left = [this] { return end_ - dropped_ - content_.size(); };
  if (content_.size() - position_ > limits::table_line_bytes + 2 || stream_->eof() || left() == 0) return;
  dropped_ += position_;
  content_.erase(0, std::exchange(position_, 0));
  std::array<char, 1 << 16> block;
  while (content_.size() < 4 * limits::table_line_bytes && *stream_ && left() > 0) {
    stream_->read(block.data(), std::min<std::uint64_t>(block.size(), left()));
    content_.append(block.data(), stream_->gcount());
  }
  if (stream_->bad()) throw CaseError(here_, "the file cannot be read past this line.");
}

bool TableReader::next_line(std::string_view& line) {
  read_more();
  line_start_ = position_;
  if (position_ == content_.size()) return false;
  const std::string_view rest = std::string_view(content_).substr(position_);
  line = rest.substr(
      0, std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }) - rest.begin());
  position_ += std::min(rest.size(), line.size() + (rest.substr(line.size()).starts_with("\r\n") ? 2 : 1));
  ++here_.line;
  // Files that were joined have one each.
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  if (line.size() <= limits::table_line_bytes) return true;
  throw CaseError(here_,
                  fmt::format("this line is longer than {} MiB, so the file is no table. Save it as CSV.",
                              limits::table_line_bytes >> 20));
}

void TableReader::put_line_back() {
  position_ = line_start_;
  --here_.line;
}

double TableReader::number_in(std::string_view cell, const std::string& column) {
  const std::optional<double> number = cells::number_in(cell);
  if (!number) {
    if (!cells::is_utf8(cell)) throw not_utf8(here_);
    constexpr size_t most_shown = 40;
    throw CaseError(
        here_, fmt::format("the column '{}' needs a plain, finite number, but this row has {}.", column,
                           cell.empty() ? "nothing there" : fmt::format("'{}'", cell.substr(0, most_shown))));
  }
  const bool has_comma = cell.find(',') != std::string_view::npos;
  Text& first = has_comma ? marks_.first_comma : marks_.first_point;
  if (first.value.empty() && (has_comma || cell.find('.') != std::string_view::npos))
    first = {std::string(cell), here_};
  if (has_comma && (separator_ == ';' || !cells::may_part_thousands(cell))) marks_.comma_is_decimal = true;
  return *number;
}

void TableReader::check_width(const Row& row) const {
  if (row.size() == header_.size() || (separator_ != ' ' && row.size() < header_.size())) return;
  throw CaseError(
      here_,
      fmt::format("this row has {} cells, and line {} has {}.{}", row.size(), header_place_.line,
                  header_.size(),
                  separator_ == ',' ? " Where commas part the cells, numbers need decimal points." : ""));
}

void TableReader::limit_to(std::uint64_t begin, std::uint64_t end, int lines_before) {
  content_.clear();
  position_ = 0;
  dropped_ = begin;
  end_ = end;
  here_.line = lines_before;
  stream_->clear();
  stream_->seekg(begin);
}

/// The row that starts with this line, whose last cell goes on over the next ones.
std::string TableReader::joined_row(std::string_view line) {
  const Location start = here_;
  std::string row(line);
  bool is_open = true;
  while (is_open && row.size() <= limits::table_line_bytes && next_line(line)) {
    is_open = cells::ends_in_quotes('"' + std::string(line), separator_);
    row += ' ' + std::string(line);
  }
  if (is_open)
    throw CaseError(start, "a cell in this row opens with a quote that is never closed. Remove or close it.");
  return row;
}

std::vector<Numbers> TableReader::read(const std::vector<size_t>& columns, const Options& options) {
  std::vector<Numbers> values(columns.size());
  for_each_row(columns, options, [&](const Numbers& row, int /*line*/) {
    for (size_t k = 0; k < row.size(); ++k) values[k].push_back(row[k]);
  });
  return values;
}

void TableReader::for_each_row(const std::vector<size_t>& columns, const Options& options,
                               const std::function<void(const Numbers&, int)>& visit) {
  Numbers values(columns.size());
  for (std::string_view line; next_line(line);) {
    Row row = cells::split(line, separator_);
    // Logs that were joined have their header again.
    if (row.empty() || cells::is_comment(row) || line == header_line_) continue;
    std::string joined;
    if (cells::ends_in_quotes(line, separator_)) row = cells::split(joined = joined_row(line), separator_);
    check_width(row);
    for (size_t k = 0; k < columns.size(); ++k) {
      const std::string_view cell = columns[k] < row.size() ? row[columns[k]] : "";
      values[k] = options.takes_gaps && cells::is_gap(cell) ? NAN : number_in(cell, header_[columns[k]].name);
    }
    visit(values, here_.line);
    if (options.lines != nullptr) options.lines->push_back(here_.line);
  }
  if (options.marks != nullptr) {
    *options.marks = marks_;
  } else {
    marks_.check();
  }
}

}  // namespace sphlume
