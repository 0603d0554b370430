// Checks the text of an ESRI ASCII grid, before GDAL reads it.
#include <fmt/format.h>

#include <map>
#include <set>

#include "core/files.hpp"
#include "core/table_cells.hpp"
#include "terrain/last_number.hpp"
#include "terrain/survey.hpp"

namespace sphlume {
namespace {

/// The words of a file, one after another.
class Words {
 public:
  explicit Words(const Text& file)
      : here{path_beside(file).string(), 1}, stream_(open_file(path_beside(file), file.where)) {}

  /// Empty at the end.
  std::string next() {
    constexpr size_t longest = 500;
    std::streambuf& bytes = *stream_->rdbuf();
    std::string word;
    int lines = 0;
    for (int letter = bytes.sgetc(); letter != EOF && word.size() < longest; letter = bytes.sgetc()) {
      const bool is_blank = std::isspace(letter) != 0;
      if (is_blank && !word.empty()) break;
      const int following = bytes.snextc();
      if (!is_blank) word += static_cast<char>(letter);
      if (letter == '\n' || (letter == '\r' && following != '\n')) ++lines;
    }
    if (!word.empty()) here.line += lines;
    return word;
  }

  /// That of the last word.
  Location here;

 private:
  std::unique_ptr<std::istream> stream_;
};

double grid_number(const std::string& word, const Location& where) {
  if (lower_case(word) == "nan") return NAN;
  // GDAL stops at Fortran's exponent.
  const std::optional<double> number =
      word.find('D') == std::string::npos ? cells::number_in(word) : std::nullopt;
  if (number) return *number;
  constexpr size_t most_shown = 40;
  throw CaseError(where,
                  fmt::format("'{}' is not a plain number. An ESRI ASCII grid has numbers that are parted by "
                              "spaces, with its NODATA_value in a cell that has no height.",
                              word.substr(0, most_shown)));
}

using GridHeader = std::map<std::string, double>;

/// Leaves the first word after it in `word`.
GridHeader read_grid_header(Words& words, std::string& word) {
  static const std::set<std::string> sizes{"ncols", "nrows", "cellsize", "dx", "dy"};
  static const std::set<std::string> others{"xllcorner", "yllcorner", "xllcenter", "yllcenter",
                                            "nodata_value"};
  GridHeader header;
  for (word = words.next(); sizes.contains(lower_case(word)) || others.contains(lower_case(word));
       word = words.next()) {
    const std::string value = words.next();
    const double number = header[lower_case(word)] = grid_number(value, words.here);
    if (sizes.contains(lower_case(word)) && !(number > 0))
      throw CaseError(words.here, fmt::format("'{}' must be positive, but it is {}.", word, value));
  }
  const auto has = [&](const char* one, const char* other) {
    return header.contains(one) && header.contains(other);
  };
  if (has("ncols", "nrows") && (has("xllcorner", "yllcorner") || has("xllcenter", "yllcenter")) &&
      (header.contains("cellsize") || has("dx", "dy")))
    return header;
  throw CaseError(words.here,
                  "the header ends here, and is incomplete. It needs 'ncols', 'nrows' and 'cellsize', with "
                  "'xllcorner' and 'yllcorner', or 'xllcenter' and 'yllcenter'.");
}

}  // namespace

void check_ascii_grid(const Text& file) {
  Words words(file);
  std::string start(std::string_view("ncols").size(), ' ');
  open_file(path_beside(file), file.where)->read(start.data(), std::ssize(start));
  if (lower_case(start) != "ncols" && lower_case(start) != "nrows") {
    throw CaseError(words.here,
                    "an ESRI ASCII grid starts with 'ncols'. Remove what is before that: a title, blanks, "
                    "or the byte order mark that some editors save.");
  }
  std::string word;
  const GridHeader header = read_grid_header(words, word);
  // GDAL would take its line for one of the header.
  if (lower_case(word) == "nan")
    throw CaseError(words.here,
                    "a grid cannot start with 'nan'. Export it with a NODATA_value such as -9999.");
  std::int64_t count = 0;
  LastNumber last;
  for (; !word.empty(); word = words.next(), ++count) last.add(grid_number(word, words.here));
  const double cells = header.at("ncols") * header.at("nrows");
  if (static_cast<double>(count) != cells) {
    throw CaseError(
        words.here,
        fmt::format("the grid has {} values, and its {} columns and {} rows need {:.0f}. {}", count,
                    header.at("ncols"), header.at("nrows"), cells,
                    static_cast<double>(count) < cells ? "It is cut short, so copy or export it again."
                                                       : "Correct 'ncols' and 'nrows'."));
  }
  last.require_whole(words.here);
}

}  // namespace sphlume
