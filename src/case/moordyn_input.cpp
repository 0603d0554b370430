#include "case/moordyn_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <sstream>

#include "core/files.hpp"
#include "core/table_cells.hpp"

namespace sphlume::moordyn {

void Section::add(const Row& row) {
  const bool has_units = row.cells.front().starts_with('(') || row.cells.front().starts_with('[');
  if (!has_units || rows.empty()) return rows.push_back(row);
  header_ = rows.back();
  rows.clear();
}

std::optional<size_t> Section::column(const Words& names) const {
  for (size_t k = 0; k < header_.cells.size(); ++k) {
    const auto is_it = [&](const std::string& name) {
      return lower_case(name) == lower_case(header_.cells[k]);
    };
    if (std::ranges::any_of(names, is_it)) return k;
  }
  return std::nullopt;
}

const std::string& Section::word(const Row& row, const Words& names) const {
  const auto k = column(names);
  if (k && *k < row.cells.size()) return row.cells[*k];
  throw CaseError(row.where,
                  k ? fmt::format("this row ends before its column '{}'. Fill it in.", names.front())
                    : fmt::format("the section {} has no column '{}'. It needs a line of names, and "
                                  "then one of units in brackets.",
                                  title_, names.front()));
}

double Section::number(const Row& row, const Words& names) const {
  const std::string& text = word(row, names);
  if (const auto value = cells::number_in(text); value && std::isfinite(*value)) return *value;
  throw CaseError(row.where, fmt::format("'{}' must be one number, and is '{}'.", names.front(), text));
}

const Row& Section::find(const std::string& key, const Location& wanted_at) const {
  const auto has_key = [&](const Row& row) { return lower_case(row.cells.front()) == lower_case(key); };
  const auto count = std::ranges::count_if(rows, has_key);
  if (count == 1) return *std::ranges::find_if(rows, has_key);
  throw CaseError(wanted_at,
                  fmt::format("the section {} must have one row '{}', and has {}.", title_, key, count));
}

Section* Input::section_titled(const std::string& line) {
  const auto has = [&](const Words& phrases) {
    return std::ranges::any_of(phrases,
                               [&](const std::string& each) { return line.find(each) != line.npos; });
  };
  if (has({"line types", "line dictionary"})) return &types;
  if (has({"point", "connection", "node"})) return &points;
  if (has({"bodies", "body"})) return &bodies;
  if (has({"lines", "line properties", "line list"})) return &lines;
  return has({"options"}) ? &options : nullptr;
}

Input read_input(const Text& file) {
  const std::filesystem::path path = path_beside(file);
  std::istringstream text(read_file(path, file.where));
  Input input;
  Section* section = nullptr;
  Location where{path.string(), 0};
  for (std::string line; std::getline(text, line);) {
    ++where.line;
    if (line.find("---") != std::string::npos) {
      section = input.section_titled(lower_case(line));
      // The file's own title may have any words.
      if (section != nullptr) section->rows.clear();
      continue;
    }
    std::istringstream words(line);
    Row row{{std::istream_iterator<std::string>(words), {}}, where};
    if (section == nullptr || row.cells.empty() || row.cells.front().starts_with('#')) continue;
    section == &input.options ? section->rows.push_back(row) : section->add(row);
  }
  if (input.lines.rows.empty()) {
    throw CaseError(file.where,
                    fmt::format("'{}' lists no lines. MoorDyn's input has them under a title such as "
                                "'--- LINES ---', as text with blanks between its columns.",
                                file.value));
  }
  return input;
}

std::optional<double> water_depth(const Input& input) {
  for (const Row& row : input.options.rows) {
    const std::string key = row.cells.size() > 1 ? lower_case(row.cells[1]) : "";
    if (key != "wtrdpth" && key != "depth") continue;
    if (const auto depth = cells::number_in(row.cells[0])) return depth;
    throw CaseError(row.where, fmt::format("the depth must be a number, and is '{}'.", row.cells[0]));
  }
  return std::nullopt;
}

}  // namespace sphlume::moordyn
