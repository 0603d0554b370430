#include "scene/particle_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <set>

#include "core/files.hpp"
#include "core/table_reader.hpp"
#include "formula/lower.hpp"
#include "io/frame_formats.hpp"
#include "scene/table_share.hpp"

namespace sphlume {
namespace {

using Part = std::pair<int, int>;

/// The components of fields by the headings that stand for them. Positions have a z in 2D too.
class Headings {
 public:
  explicit Headings(Variables& variables) : position_(variables["r"].index) {
    for (int axis = 0; axis < 3; ++axis) {
      const std::string letter(1, "xyz"[axis]);
      for (const std::string& name : {letter, "r." + letter, "r_" + letter, fmt::format("Points:{}", axis)})
        parts_[name] = {position_, axis};
    }
    for (const Variable& field : variables) {
      if (!field.is_field() || !field.is_writable() || field.is_position()) continue;
      if (field.type.rank == TensorRank::scalar) {
        parts_.try_emplace(field.name, field.index, 0);
        continue;
      }
      const Value shape{field.type.rank, std::vector<NodeId>(field.type.components())};
      for (int k = 0; k < field.type.components(); ++k) {
        const std::string letters = component_name(shape, k);
        for (const std::string& suffix : {"." + letters, "_" + letters, fmt::format(":{}", k)})
          parts_.try_emplace(field.name + suffix, field.index, k);
      }
    }
  }

  /// In another letter case there may be several.
  [[nodiscard]] std::set<Part> find(const std::string& heading) const {
    if (parts_.contains(heading)) return {parts_.at(heading)};
    std::set<Part> found;
    for (const auto& [name, part] : parts_) {
      if (name.size() == heading.size() && lower_case(name) == lower_case(heading)) found.insert(part);
    }
    return found;
  }

  [[nodiscard]] bool names_axes(const TableReader::Header& header, int dims) const {
    std::set<Part> all;
    for (const ColumnName& column : header) all.merge(find(column.name));
    return all.contains({position_, 0}) && all.contains({position_, 1}) &&
           (dims == 2 || all.contains({position_, 2}));
  }

 private:
  int position_;
  std::map<std::string, Part> parts_;
};

void check_unit(const ColumnName& column, const Variable& field, const Location& where) {
  static const std::map<std::string, std::vector<std::string>> units{
      {"r", {"m"}}, {"u", {"m/s"}}, {"rho", {"kg/m3", "kg/m^3", "kg/m³"}}, {"p", {"pa"}}, {"m", {"kg"}}};
  const auto right = units.find(field.name);
  if (column.unit.empty() || right == units.end() ||
      std::ranges::count(right->second, lower_case(column.unit)) > 0)
    return;
  if (!cells::is_utf8(column.unit)) throw not_utf8(where);
  throw CaseError(where, fmt::format("the column '{}' is in '{}', but a case is in SI units. Convert it.",
                                     column.name, column.unit));
}

/// The column of each component that the file has.
std::map<Part, size_t> match_columns(const TableReader::Header& header, const Location& where,
                                     const Headings& headings, Variables& variables) {
  std::map<Part, size_t> matched;
  std::vector<std::string> unused;
  for (size_t k = 0; k < header.size(); ++k) {
    const ColumnName& column = header[k];
    const std::set<Part> parts = headings.find(column.name);
    if (parts.empty()) {
      if (!column.name.empty() && column.name != "id") unused.push_back("'" + column.name + "'");
      continue;
    }
    if (parts.size() > 1) {
      throw CaseError(
          where,
          fmt::format(
              "the column '{}' fits several fields. Write it in the letter case of the one that is meant.",
              column.name));
    }
    check_unit(column, variables[parts.begin()->first], where);
    if (const auto [earlier, is_new] = matched.emplace(*parts.begin(), k); !is_new) {
      throw CaseError(where, fmt::format("the columns '{}' and '{}' mean the same. Remove one.",
                                         header[earlier->second].name, column.name));
    }
  }
  if (!unused.empty()) {
    spdlog::warn("{}: passing over the column {}. A column needs a <Field> of its name.", to_string(where),
                 fmt::join(unused, ", "));
  }
  return matched;
}

/// A number for each row, for each component that the file has.
using Values = std::map<Part, Numbers>;

Values read_table(const Text& file, Variables& variables, const Ranks& ranks) {
  const int dims = variables.dims();
  const Headings headings(variables);
  TableReader table(file);
  table.find_header([&](const auto& header) { return headings.names_axes(header, dims); },
                    dims == 2 ? "the columns x and y" : "the columns x, y and z");
  const std::map<Part, size_t> matched =
      match_columns(table.header(), table.header_place(), headings, variables);
  std::vector<size_t> wanted(matched.size());
  std::ranges::transform(matched, wanted.begin(), [](const auto& match) { return match.second; });
  std::vector<Numbers> columns = read_share(table, file, wanted, ranks);
  if (!ranks.any(!columns.front().empty()))
    throw CaseError(table.header_place(), "there is no row under this header.");
  Values values;
  for (const auto& [part, index] : matched) values.emplace(part, std::move(columns[values.size()]));
  return values;
}

Values read_frame(const Text& file, bool is_vtu, Variables& variables, const Ranks& ranks) {
  const std::filesystem::path path = existing_path(file);
  const Location where{path_beside(file).string()};
  std::optional<FramePart> frame = is_vtu ? read_vtu(path, file.where, ranks) : read_vtkhdf(path, ranks);
  if (!frame || frame->total == 0) {
    throw CaseError(file.where,
                    fmt::format("'{}' {}", file.value,
                                frame ? "holds no particle."
                                      : "cannot be read as one frame, an unstructured grid. It may "
                                        "be cut short, or in another format than its name says."));
  }
  frame->own.dims = variables.dims();
  const std::vector<FrameColumn> columns = columns_of(frame->own);
  TableReader::Header header;
  for (const FrameColumn& column : columns) header.push_back({column.name});
  Values values;
  const auto take = [&](const Part& part, const auto& number_in) {
    Numbers& numbers = values[part] = Numbers(frame->own.points.size());
    for (size_t row = 0; row < numbers.size(); ++row) {
      if (std::isfinite(numbers[row] = number_in(row))) continue;
      throw CaseError(where, fmt::format("'{}' is {} at point {}. Start from a frame in which it is finite.",
                                         variables[part.first].name, numbers[row], frame->first + row));
    }
  };
  for (const auto& [part, index] : match_columns(header, where, Headings(variables), variables))
    take(part, [&, &column = columns[index]](size_t row) {
      return Type{column.array->number}.load(column.at(row), 0);
    });
  for (int axis = 0; axis < 3; ++axis)
    take({variables["r"].index, axis}, [&](size_t row) { return frame->own.points[row][axis]; });
  return values;
}

void require_in_range(const Numbers& values, const Variable& field, const Text& file) {
  const auto found = std::ranges::find_if(values, [](double value) { return std::abs(value) > FLT_MAX; });
  if (field.type.number != Number::f32 || found == values.end()) return;
  throw CaseError(file.where,
                  fmt::format("'{}' gives '{}' the value {}, which is too large for single precision. "
                              "Correct it, or use precision=\"double\".",
                              file.value, field.name, *found));
}

bool varies(const Numbers& own, const Ranks& ranks) {
  const Numbers extremes =
      ranks.join(own.empty() ? Numbers() : Numbers{std::ranges::min(own), std::ranges::max(own)});
  return std::ranges::min(extremes) != std::ranges::max(extremes);
}

}  // namespace

std::vector<Point> read_particle_file(const Element& particles, const Periods& periods, Variables& variables,
                                      GivenValues& given, const Ranks& ranks) {
  const Text& file = particles.at("file");
  const std::string ending = lower_case(std::filesystem::path(file.value).extension().string());
  if (ending == ".series")
    throw CaseError(file.where, "a series only lists frames. Name one of the files in the folder 'frames'.");
  const bool is_frame = std::set<std::string>{".vtu", ".hdf", ".vtkhdf", ".h5", ".hdf5"}.contains(ending);
  Values columns =
      is_frame ? read_frame(file, ending == ".vtu", variables, ranks) : read_table(file, variables, ranks);

  std::vector<Point> points(columns.begin()->second.size());
  for (auto& [part, values] : columns) {
    if (!variables[part.first].is_position()) {
      require_in_range(values, variables[part.first], file);
      Numbers& all = given.columns[part];
      all.resize(given.rows, NAN);
      all.insert(all.end(), values.begin(), values.end());
    } else if (part.second < variables.dims()) {
      for (size_t k = 0; k < points.size(); ++k) points[k][part.second] = values[k];
    } else if (varies(values, ranks)) {
      throw CaseError(file.where,
                      fmt::format("the case is in 2D, in x and y, but z varies in '{}'. Remove that "
                                  "column, or rename it.",
                                  file.value));
    }
    values = Numbers();
  }
  given.rows += points.size();
  for (auto& [part, values] : given.columns) values.resize(given.rows, NAN);
  for (Point& point : points) point = periods.wrap(point);
  return points;
}

}  // namespace sphlume
