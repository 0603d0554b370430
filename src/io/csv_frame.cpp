// Frames as tables, with a row for each particle.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "io/frame_formats.hpp"
#include "io/shared_file.hpp"
#include "io/table.hpp"

namespace sphlume {

std::vector<FrameColumn> columns_of(const SetFrame& frame) {
  std::vector<FrameColumn> columns;
  for (const PointArray& array : frame.arrays) {
    for (size_t k = 0; k < array.components; ++k) {
      const std::string suffix = array.components == 1   ? ""
                                 : array.components <= 3 ? std::string{'.', "xyz"[k]}
                                 : array.components == 9 ? std::string{'.', "xyz"[k / 3], "xyz"[k % 3]}
                                                         : fmt::format(":{}", k);
      if (frame.dims == 3 || suffix.find('z') == std::string::npos)
        columns.push_back({array.name + suffix, &array, k});
    }
  }
  return columns;
}

namespace {

std::string header_of(const SetFrame& frame) {
  const std::vector<FrameColumn> columns = columns_of(frame);
  std::vector<std::string> names{"x", "y", "z"};
  names.resize(frame.dims);
  // A field may have the name of an axis.
  for (const FrameColumn& column : columns) {
    if (column.name == "x" || column.name == "y" || column.name == "z") names = {"r.x", "r.y", "r.z"};
  }
  names.resize(frame.dims);
  for (const FrameColumn& column : columns) names.push_back(column.name);
  return csv_header(names);
}

void print_rows(const SetFrame& frame, std::ostream& out) {
  const std::vector<FrameColumn> columns = columns_of(frame);
  for (size_t row = 0; row < frame.points.size() && out; ++row) {
    std::string line = fmt::format("{}", fmt::join(std::span(frame.points[row]).first(frame.dims), ","));
    for (const FrameColumn& column : columns)
      line += ',' + Type{column.array->number}.print(column.at(row), 0);
    out << line << '\n';
  }
}

}  // namespace

void write_csv(const std::filesystem::path& path, const FramePart& frame, const Ranks& ranks) {
  if (ranks.are_several()) {
    // A rank's place in the file is known only once those before it have printed theirs.
    std::ostringstream text;
    if (ranks.is_first()) text << header_of(frame.own);
    print_rows(frame.own, text);
    if (!text) throw std::bad_alloc();
    return write_sections(path, ranks, {std::as_bytes(std::span(text.view()))});
  }
  std::ofstream file(path, std::ios::binary);
  print_rows(frame.own, file << header_of(frame.own));
  if (!file) throw RunError(std::strerror(errno));
  file.close();
  if (!file) throw RunError(std::strerror(errno));
}

}  // namespace sphlume
