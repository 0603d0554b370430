#include "terrain/point_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/table_reader.hpp"
#include "core/units.hpp"
#include "geometry/triangle_mesh.hpp"
#include "terrain/last_number.hpp"

namespace sphlume {
namespace {

using Header = TableReader::Header;
/// The columns of x, y and z.
using Axes = std::array<size_t, 3>;

/// In lower case and without its unit. The "point_x" of a GIS is "x".
ColumnName plain_name(const ColumnName& column) {
  ColumnName name = column;
  if (lower_case(name.name).starts_with("point_")) name.name.erase(0, std::string_view("point_").size());
  name = with_unit_apart(name).value_or(name);
  if (name.unit.starts_with("coord")) name.unit.clear();
  return name;
}

std::optional<Axes> axes_in(const Header& header) {
  // An earlier name counts before a later one.
  static const std::array<std::vector<std::string>, 3> names{
      {{"x", "easting", "east", "e", "longitude", "lon", "long"},
       {"y", "northing", "north", "n", "latitude", "lat"},
       {"z", "elevation", "elev", "height", "level", "altitude", "h", "depth"}}};
  Axes axes{};
  for (int axis = 0; axis < 3; ++axis) {
    auto found = header.end();
    for (auto name = names[axis].begin(); name != names[axis].end() && found == header.end(); ++name)
      found =
          std::ranges::find(header, *name, [](const ColumnName& column) { return plain_name(column).name; });
    if (found == header.end()) return std::nullopt;
    axes[axis] = found - header.begin();
  }
  return axes;
}

/// A table that is ready to read, with the names and units of its columns.
struct PointTable {
  TableReader reader;
  Header header;
};

std::optional<PointTable> table_by_header(const Survey& survey) {
  TableReader reader(survey.file);
  if (!reader.seek_header([](const Header& header) { return axes_in(header).has_value(); }))
    return std::nullopt;
  Header header = reader.header();
  return PointTable{std::move(reader), std::move(header)};
}

PointTable table_by_names(const Survey& survey, Header names) {
  TableReader reader(survey.file);
  const Header stated = reader.name_columns(names);
  for (size_t k = 0; k < std::min(names.size(), stated.size()); ++k) {
    if (plain_name(names[k]).unit.empty()) names[k].unit = stated[k].unit;
  }
  return {std::move(reader), std::move(names)};
}

PointTable open_point_table(const Survey& survey) {
  if (survey.columns) return table_by_names(survey, ColumnName::parse_list(survey.columns->value));
  if (std::optional<PointTable> table = table_by_header(survey)) return std::move(*table);
  const std::vector<bool> is_number = TableReader(survey.file).first_numbers();
  const auto count = std::ranges::count(is_number, true);
  if (count < 3)
    survey.refuse("has no rows with x, y and z. Give each point a line with those three numbers.");
  if (count > 3) {
    survey.refuse(
        fmt::format(R"(has {} columns of numbers, and no header that names x, y and z. Say which they are, )"
                    R"(as in columns="x, y, z", or columns="-, y, x, z" for point, northing and easting.)",
                    count));
  }
  Header names;
  for (size_t axis = 0; axis < 3;)
    names.push_back({is_number[names.size()] ? std::string(1, "xyz"[axis++]) : ""});
  return table_by_names(survey, names);
}

SurveyScales scales_of(const Header& header, const Axes& axes, const Survey& survey) {
  const ColumnName x = plain_name(header[axes[0]]);
  const ColumnName y = plain_name(header[axes[1]]);
  const ColumnName z = plain_name(header[axes[2]]);
  if (x.name.starts_with("lon")) survey.refuse_degrees(fmt::format("it has the column '{}'", x.cell));
  if (z.name == "depth" && !survey.vertical_scale)
    survey.refuse(R"(has depths in place of heights. If they count downwards, add vertical_scale="-1".)");
  const LengthUnit plan = survey.unit_named(x.unit);
  if (survey.unit_named(y.unit).metres != plan.metres)
    survey.refuse(fmt::format("has the columns '{}' and '{}'. Give both in one unit.", x.cell, y.cell));
  return survey.scales_for(plan, survey.unit_named(z.unit));
}

}  // namespace

HeightCoding read_point_table(const Survey& survey, PointWindow& window) {
  PointTable table = open_point_table(survey);
  const std::optional<Axes> axes = axes_in(table.header);
  if (!axes)
    throw CaseError(survey.file.where, R"('columns' must name x, y and z, as in columns="-, y, x, z".)");
  const SurveyScales scales = scales_of(table.header, *axes, survey);
  Location here = table.reader.header_place();
  LastNumber last;
  const auto take = [&](const Numbers& row, int line) {
    here.line = line;
    const Point place{row[0] * scales.plan, row[1] * scales.plan,
                      survey.is_gap(row[2]) ? NAN : row[2] * scales.height};
    if (!(std::abs(place[0]) + std::abs(place[1]) < farthest_vertex))
      throw CaseError(here, "this row lacks its x or its y. Complete it, or remove it.");
    last.add(row[2]);
    window.offer({place, line});
  };
  table.reader.for_each_row({axes->begin(), axes->end()}, {.takes_gaps = true}, take);
  last.require_whole(here);
  return {scales.height};
}

}  // namespace sphlume
