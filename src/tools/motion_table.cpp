#include "tools/motion_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <regex>
#include <set>

#include "core/table_reader.hpp"
#include "core/units.hpp"
#include "io/checksum.hpp"

namespace sphlume {
namespace {

constexpr int time_coordinate = coordinate_count;

struct Meaning {
  int coordinate;
  /// Of the derivative.
  int order = 0;
  std::string unit;
};

const Units& units_of(const Meaning& meaning) {
  if (meaning.coordinate == time_coordinate) return known_units().at("s");
  return known_units().at((meaning.coordinate < angle_coordinate ? "m" : "rad") +
                          std::string(std::array{"", "/s", "/s²"}.at(meaning.order)));
}

/// By their names, with nothing before `rate` and `acceleration`.
std::map<std::string, Meaning> known_columns() {
  std::map<std::string, Meaning> columns{{"t", {time_coordinate}}, {"time", {time_coordinate}}};
  const std::map<std::string, int> places{{"x", 0},
                                          {"y", 1},
                                          {"z", 2},
                                          {"surge", 0},
                                          {"sway", 1},
                                          {"heave", 2},
                                          {"angle", angle_coordinate},
                                          {"rotate", angle_coordinate},
                                          {"rotation", angle_coordinate},
                                          {"roll", roll_coordinate},
                                          {"pitch", roll_coordinate + 1},
                                          {"yaw", roll_coordinate + 2}};
  for (const auto& [name, coordinate] : places) {
    columns[name] = {coordinate};
    columns[name + "rate"] = columns[name + "velocity"] = {coordinate, 1};
    columns[name + "acceleration"] = {coordinate, 2};
    if (name.size() > 1) continue;
    columns["v" + name] = {coordinate, 1};
    columns["a" + name] = {coordinate, 2};
  }
  return columns;
}

/// The unit may follow an underscore or a space. A unit of angle or of time may stand alone, as `Degrees`
/// does.
std::optional<Meaning> meaning_of(ColumnName column) {
  static const std::map<std::string, Meaning> columns = known_columns();
  static const std::regex before_rate("[_ ](rate|velocity|acceleration)");
  const std::string name = column.name = std::regex_replace(lower_case(column.name), before_rate, "$1");
  if (column.unit.empty() && units_of({angle_coordinate}).contains(name))
    return Meaning{angle_coordinate, 0, name};
  if (column.unit.empty() && name == "seconds") return Meaning{time_coordinate, 0, name};
  const std::optional<ColumnName> parts = with_unit_apart(column);
  if (!parts || !columns.contains(parts->name)) return std::nullopt;
  Meaning meaning = columns.at(parts->name);
  meaning.unit = parts->unit;
  return meaning;
}

/// With one axis, any turn is about that. In 2D, heave is along y.
void fit_to_case(Meaning& meaning, const std::string& name, bool has_one_axis, int dims) {
  if (has_one_axis && meaning.coordinate >= roll_coordinate && meaning.coordinate != time_coordinate)
    meaning.coordinate = angle_coordinate;
  if (dims == 2 && lower_case(name).starts_with("heave")) meaning.coordinate = 1;
  if (dims == 2 && lower_case(name).starts_with("sway")) meaning.coordinate = 0;
}

bool is_motion_header(const TableReader::Header& header) {
  std::set<int> found;
  for (const ColumnName& column : header) {
    if (const auto meaning = meaning_of(column)) found.insert(meaning->coordinate);
  }
  return found.contains(time_coordinate) && found.size() > 1;
}

TableReader::Header names_in(const Text& columns) {
  TableReader::Header names = ColumnName::parse_list(columns.value);
  for (const ColumnName& name : names) {
    if (name.name.empty() || meaning_of(name)) continue;
    throw CaseError(
        columns.where,
        fmt::format(
            "a motion has no column '{}'. Choose from t, x, y, z, angle, roll, pitch and yaw, or their "
            "rates, such as vx, ax and roll_rate. Write - for a column that is to be passed over.",
            name.cell));
  }
  if (is_motion_header(names)) return names;
  throw CaseError(columns.where, "name the time and at least one other column, as in 't, angle (deg)'.");
}

/// Finds the rows, and returns the meaning of each column that has one.
std::map<size_t, Meaning> find_columns(const Element& motion, TableReader& reader) {
  TableReader::Header stated;
  if (motion.has("columns")) {
    stated = reader.name_columns(names_in(motion.at("columns")));
  } else {
    reader.find_header(is_motion_header, "the column t, and x, y, z or angle",
                       "Name the file's columns in the case, as in <Motion columns=\"t, x (mm)\" .../>.");
  }
  std::map<size_t, Meaning> meanings;
  for (size_t k = 0; k < reader.header().size(); ++k) {
    std::optional<Meaning> meaning = meaning_of(reader.header()[k]);
    if (!meaning) continue;
    // The file's own unit holds, unless `columns` gives one.
    if (meaning->unit.empty() && k < stated.size()) {
      const std::string name = lower_case(stated[k].name);
      const std::string last_word = name.substr(name.find_last_of("_ ") + 1);
      meaning->unit = stated[k].unit.empty() && units_of(*meaning).contains(last_word)
                          ? last_word
                          : lower_case(stated[k].unit);
    }
    meanings[k] = *meaning;
  }
  return meanings;
}

double factor_of(const Meaning& meaning, const std::string& column, const TableReader& reader) {
  const Units& units = units_of(meaning);
  if (meaning.unit.empty()) return 1;
  if (units.contains(meaning.unit)) return units.at(meaning.unit);
  reader.refuse_header(
      fmt::format("the column '{}' cannot be in '{}'. {}; the motion's 'columns' "
                  "can give another name or unit than the file does.",
                  column, meaning.unit, list_units(units)));
}

/// Whether the first `kept` rows already say what `row` does: one at its time, or the two round that.
bool is_known(const MotionTable& table, size_t kept, size_t row) {
  const auto earlier = std::span(table.times).first(kept);
  const auto after =
      static_cast<size_t>(std::ranges::lower_bound(earlier, table.times[row]) - earlier.begin());
  const bool is_between = earlier[after] != table.times[row];
  if (is_between && after == 0) return false;
  return std::ranges::all_of(table.columns, [&](const auto& column) {
    const auto& values = column.second.values;
    return values[row] == values[after] && (!is_between || values[row] == values[after - 1]);
  });
}

/// Of the rows whose time is no later than the one before, drops those that say nothing new, and refuses any
/// other.
void drop_repeats(MotionTable& table, const std::vector<int>& lines) {
  size_t kept = 0;
  for (size_t row = 0; row < lines.size(); ++row) {
    if (kept > 0 && table.times[row] <= table.times[kept - 1]) {
      if (is_known(table, kept, row)) continue;
      const bool is_same_time = table.times[row] == table.times[kept - 1];
      throw CaseError(
          {table.file, lines[row]},
          is_same_time ? fmt::format("this row and the one before give two places for t = {} s, and a wall "
                                     "cannot jump. Remove one, or write the times with more digits.",
                                     table.times[row])
                       : fmt::format("the times must rise, but {} is followed by {}. Sort the rows.",
                                     table.times[kept - 1], table.times[row]));
    }
    table.times[kept] = table.times[row];
    for (auto& [coordinate, column] : table.columns) column.values[kept] = column.values[row];
    ++kept;
  }
  table.times.resize(kept);
  for (auto& [coordinate, column] : table.columns) column.values.resize(kept);
}

}  // namespace

MotionTable MotionTable::read(const Element& motion, int dims) {
  TableReader reader(motion.at("file"));
  std::map<size_t, Meaning> meanings = find_columns(motion, reader);
  for (auto& [k, meaning] : meanings)
    fit_to_case(meaning, reader.header()[k].name, dims == 2 || motion.has("axis"), dims);
  // A record may have a place and its rates too.
  std::erase_if(meanings, [all = meanings](const auto& rate) {
    return std::ranges::any_of(all, [&](const auto& other) {
      return other.second.coordinate == rate.second.coordinate && other.second.order < rate.second.order;
    });
  });
  MotionTable table{.file = reader.header_place().file};
  std::vector<size_t> wanted;
  Numbers factors;
  for (size_t k = 0; k < reader.header().size(); ++k) {
    const std::string& name = reader.header()[k].name;
    if (!meanings.contains(k)) {
      if (!name.empty()) table.unused.push_back(name);
      continue;
    }
    wanted.push_back(k);
    factors.push_back(factor_of(meanings.at(k), name, reader));
    if (table.columns.emplace(meanings.at(k).coordinate, Column{.name = name, .order = meanings.at(k).order})
            .second)
      continue;
    reader.refuse_header(
        fmt::format("the column '{}' stands for the same as an earlier one. Choose between them with the "
                    "motion's 'columns'. In 3D, roll, pitch and yaw go together if it has no 'axis'.",
                    name));
  }
  std::vector<int> lines;
  std::vector<Numbers> values = reader.read(wanted, {.lines = &lines});
  for (size_t k = 0; k < wanted.size(); ++k) {
    for (double& value : values[k]) value *= factors[k];
    table.columns[meanings.at(wanted[k]).coordinate].values = std::move(values[k]);
  }
  table.times = std::move(table.columns.extract(time_coordinate).mapped().values);
  drop_repeats(table, lines);
  if (table.times.size() < 2) reader.refuse_header("a motion needs at least two rows of different times.");
  std::erase_if(table.columns, [](const auto& column) {
    return std::ranges::all_of(column.second.values, [](double value) { return value == 0; });
  });
  if (table.columns.contains(angle_coordinate) && table.columns.rbegin()->first >= roll_coordinate)
    reader.refuse_header(
        "a motion turns either by an angle about its 'axis', or by roll, pitch and yaw. Choose with its "
        "'columns'.");
  if (dims == 2 && table.columns.contains(2)) {
    reader.refuse_header(
        "the case is in 2D, in x and y, but this motion is along z. Call that column y in the motion's "
        "'columns'.");
  }
  return table;
}

std::uint32_t MotionTable::checksum_until(double t) const {
  std::uint32_t checksum = 0;
  // In single precision, a change of units changes no bit.
  const auto add = [&](double number) {
    const auto rounded = static_cast<float>(number);
    checksum = checksum_of(std::as_bytes(std::span(&rounded, 1)), checksum);
  };
  for (size_t row = 0; row < times.size() && times[row] <= t; ++row) {
    for (const auto& [coordinate, column] : columns) {
      if (column.values[row] == 0) continue;
      for (const double number : {times[row], static_cast<double>(coordinate), column.values[row]})
        add(number);
    }
  }
  return checksum;
}

}  // namespace sphlume
