#include "scene/table_share.hpp"

#include <numeric>

#include "core/files.hpp"

namespace sphlume {
namespace {

/// Takes the next byte, and returns whether a line or the file ends with it. As for a TableReader, lines end
/// in LF, in CR LF or in CR.
bool takes_line_end(std::streambuf& file) {
  const int letter = file.sbumpc();
  return letter == EOF || letter == '\n' || (letter == '\r' && file.sgetc() != '\n');
}

/// The first start of a line that is not before this byte.
std::uint64_t line_start(std::streambuf& file, std::uint64_t byte, std::uint64_t size) {
  file.pubseekpos(byte - 1);
  while (!takes_line_end(file)) ++byte;
  return std::min(byte, size);
}

struct Lines {
  int count = 0;
  /// Whether any has an odd number of quotes, and so may go on in the next.
  bool may_be_joined = false;
};

Lines scan_lines(std::streambuf& file, std::uint64_t begin, std::uint64_t end) {
  Lines lines;
  bool quoted = false;
  for (file.pubseekpos(begin); begin < end; ++begin) {
    quoted = quoted != (file.sgetc() == '"');
    if (!takes_line_end(file)) continue;
    ++lines.count;
    lines.may_be_joined |= quoted;
  }
  return lines;
}

/// That of the first rank that has any.
Text first_among(const Text& own, const std::string& file, const Ranks& ranks) {
  const std::vector<std::string> values = ranks.all_gather_lists(own.value);
  const std::vector<int> lines = ranks.all_gather(own.where.line);
  const auto found = std::ranges::find_if_not(values, &std::string::empty);
  return found == values.end() ? Text() : Text{*found, {file, lines[found - values.begin()]}};
}

}  // namespace

std::vector<Numbers> read_share(TableReader& table, const Text& file, const std::vector<size_t>& columns,
                                const Ranks& ranks) {
  if (!ranks.are_several()) return table.read(columns);
  const auto stream = open_file(path_beside(file), file.where);
  std::streambuf& bytes = *stream->rdbuf();
  const std::uint64_t size = bytes.pubseekoff(0, std::ios::end);
  const auto [low, high] = ranks.share(size - table.next_byte());
  const std::uint64_t begin = line_start(bytes, table.next_byte() + low, size);
  const std::uint64_t end = line_start(bytes, table.next_byte() + high, size);
  const Lines scanned = scan_lines(bytes, begin, end);
  // Then no rank can tell where a row starts without all that comes before.
  if (ranks.any(scanned.may_be_joined))
    return ranks.is_first() ? table.read(columns) : std::vector<Numbers>(columns.size());
  const std::vector<int> lines = ranks.all_gather(scanned.count);
  table.limit_to(begin, end, std::reduce(lines.begin(), lines.begin() + ranks.rank(), table.lines_read()));

  DecimalMarks own;
  std::vector<Numbers> values = table.read(columns, {.marks = &own});
  const std::string& name = table.header_place().file;
  DecimalMarks{first_among(own.first_point, name, ranks), first_among(own.first_comma, name, ranks),
               ranks.any(own.comma_is_decimal)}
      .check();
  return values;
}

}  // namespace sphlume
