#include "io/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/files.hpp"
#include "core/limits.hpp"

namespace sphlume {
namespace {

using Row = std::vector<std::string_view>;

std::string_view trimmed(std::string_view text, std::string_view unwanted = " \t\"") {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

/// Without the empty cells at its end. A space stands for any run of blanks that is not before a unit.
Row split(std::string_view line, char separator) {
  const bool by_blanks = separator == ' ';
  Row cells;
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
    if (!by_blanks || !cell.empty()) cells.push_back(cell);
    start = k + 1;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

ColumnName name_in(std::string_view cell) {
  const size_t bracket = std::min(cell.find_first_of("(["), cell.size());
  return {std::string(trimmed(cell.substr(0, bracket))), std::string(trimmed(cell.substr(bracket), "()[] "))};
}

/// A spreadsheet's errors, such as #N/A and #DIV/0!, start as a comment does.
bool is_comment(const Row& cells) {
  const std::string_view first = cells.front();
  return first.starts_with('#') && first != "#N/A" && first != "#NV" &&
         first.find_first_of("!?") != first.size() - 1;
}

bool is_unit(std::string_view cell) { return cell.find_first_of("0123456789") > 1 && !cell.starts_with('#'); }

/// As "12,345" does.
bool may_part_thousands(std::string_view number) {
  number = trimmed(number, "+-");
  const size_t comma = number.find(',');
  return comma >= 1 && comma <= 3 && number.size() == comma + 4 && number.front() != '0';
}

}  // namespace

TableReader::TableReader(const Text& file, const HeaderTest& is_header, const std::string& wanted)
    : TableReader(open_file(path_beside(file), file.where), path_beside(file).string(), is_header, wanted) {}

TableReader::TableReader(std::unique_ptr<std::istream> stream, const std::string& name,
                         const HeaderTest& is_header, const std::string& wanted)
    : stream_(std::move(stream)), here_{name, 0} {
  read_more();
  const std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (content_.starts_with(byte_order_mark)) position_ = byte_order_mark.size();
  for (std::string_view line; here_.line <= limits::lines_above_header && next_line(line);) {
    for (const char separator : {';', '\t', ',', '|', ' '}) {
      header_.clear();
      std::ranges::transform(split(trimmed(line, "# "), separator), std::back_inserter(header_), name_in);
      if (!is_header(header_)) continue;
      separator_ = separator;
      header_place_ = here_;
      take_units();
      return;
    }
  }
  throw CaseError(
      {here_.file, 1},
      fmt::format(
          "no line here is a header with {}. Put one above the numbers, and save the file as CSV in UTF-8.",
          wanted));
}

/// From a row of their own, just under the header.
void TableReader::take_units() {
  std::string_view line;
  const Row cells = next_line(line) ? split(line, separator_) : Row();
  if (cells.empty() || cells.size() > header_.size() || !std::ranges::all_of(cells, is_unit)) {
    position_ = line_start_;
    here_ = header_place_;
    return;
  }
  for (size_t k = 0; k < cells.size(); ++k) header_[k].unit += trimmed(cells[k], "()[]- ");
}

/// Keeps room for the longest line ahead, so that a file of any size takes little memory.
void TableReader::read_more() {
  if (content_.size() - position_ > limits::table_line_bytes + 2 || stream_->eof()) return;
  content_.erase(0, std::exchange(position_, 0));
  std::array<char, 1 << 16> block;
  while (content_.size() < 4 * limits::table_line_bytes && *stream_) {
    stream_->read(block.data(), block.size());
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
  if (line.size() <= limits::table_line_bytes) return true;
  throw CaseError(here_,
                  fmt::format("this line is longer than {} MiB, so the file is no table. Save it as CSV.",
                              limits::table_line_bytes >> 20));
}

double TableReader::number_in(std::string_view cell, const std::string& column) {
  std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
  std::ranges::replace(text, ',', '.');
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) {
    constexpr size_t most_shown = 40;
    throw CaseError(
        here_, fmt::format("the column '{}' needs a plain, finite number, but this row has {}.", column,
                           cell.empty() ? "nothing there" : fmt::format("'{}'", cell.substr(0, most_shown))));
  }
  const bool has_comma = cell.find(',') != std::string_view::npos;
  Text& first = has_comma ? first_comma_ : first_point_;
  if (first.value.empty() && text.find('.') != std::string::npos) first = {std::string(cell), here_};
  if (has_comma && (separator_ == ';' || !may_part_thousands(cell))) comma_is_decimal_ = true;
  return number;
}

std::vector<Numbers> TableReader::read(const std::vector<size_t>& columns) {
  std::vector<Numbers> values(columns.size());
  for (std::string_view line; next_line(line);) {
    const Row cells = split(line, separator_);
    if (cells.empty() || is_comment(cells)) continue;
    if (cells.size() > header_.size() || (separator_ == ' ' && cells.size() < header_.size())) {
      throw CaseError(
          here_,
          fmt::format("this row has {} cells, and the header on line {} has {}.{}", cells.size(),
                      header_place_.line, header_.size(),
                      separator_ == ',' ? " Where commas part the cells, numbers need decimal points." : ""));
    }
    for (size_t k = 0; k < columns.size(); ++k) {
      values[k].push_back(
          number_in(columns[k] < cells.size() ? cells[columns[k]] : "", header_[columns[k]].name));
    }
  }
  if (!first_comma_.value.empty() && (!first_point_.value.empty() || !comma_is_decimal_)) {
    const std::string other =
        first_point_.value.empty()
            ? ""
            : fmt::format(", and line {} has '{}'", first_point_.where.line, first_point_.value);
    throw CaseError(
        first_comma_.where,
        fmt::format("the comma in '{}' may mark decimals or thousands{}. Write all numbers with a "
                    "decimal point, and no mark for thousands.",
                    first_comma_.value, other));
  }
  return values;
}

}  // namespace sphlume
