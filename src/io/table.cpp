#include "io/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iomanip>
#include <sstream>

#include "core/files.hpp"

namespace sphlume {
namespace {

/// A spreadsheet would run a cell that starts like a formula, so such a name gets an apostrophe.
std::string csv_cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  std::ostringstream quoted;
  quoted << std::quoted(text, '"', '"');
  return quoted.str();
}

}  // namespace

std::string csv_header(const std::vector<std::string>& names) {
  std::vector<std::string> cells(names.size());
  std::ranges::transform(names, cells.begin(), csv_cell);
  return fmt::format("{}\n", fmt::join(cells, ","));
}

void CsvFile::add(const Numbers& row) {
  if (bytes_ == 0) {
    replace_file(path_, header_);
    bytes_ = header_.size();
  }
  if (!file_.is_open()) {
    // With no buffer, a row is one call to the system, and none is left over after a failure.
    file_.rdbuf()->pubsetbuf(nullptr, 0);
    file_.open(path_, std::ios::app);
  }
  const std::string line = fmt::format("{}\n", fmt::join(row, ","));
  if (file_ << line) {
    bytes_ += line.size();
    return;
  }
  const std::string cause = std::strerror(errno);
  std::error_code ignored;
  std::filesystem::resize_file(path_, bytes_, ignored);
  throw RunError(fmt::format("cannot write '{}': {}.", path_.string(), cause));
}

void CsvFile::serialize(const State& state) {
  state.top().at("tables").serialize(path_.filename().string(), bytes_);
  if (!std::filesystem::exists(path_)) {
    bytes_ = 0;
  } else if (!state.is_loading()) {
    flush_to_disk(path_);
  } else if (bytes_ == 0) {
    state.afterwards([this] { std::filesystem::remove(path_); });
  } else {
    const std::string content = read_file(path_, {path_.string()});
    if (!content.starts_with(header_)) {
      throw CaseError(
          {path_.string(), 1},
          fmt::format("the run cannot add to this table, whose header is not {}. Give the case its "
                      "former columns, or move the file away to start a new one.",
                      header_.substr(0, header_.size() - 1)));
    }
    if (content.size() < bytes_)
      spdlog::warn("{} is shorter than the run left it, so it will lack rows before the checkpoint.",
                   path_.string());
    bytes_ = std::max(content.rfind('\n', bytes_ - 1) + 1, header_.size());
    state.afterwards([this] { std::filesystem::resize_file(path_, bytes_); });
  }
}

}  // namespace sphlume
