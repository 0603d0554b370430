#include "case/copies.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "core/files.hpp"
#include "core/table_reader.hpp"
#include "core/units.hpp"

namespace sphlume {
namespace {

using ColumnNames = std::vector<std::string>;

ColumnNames shift_columns(int dims) { return dims == 2 ? ColumnNames{"x", "y"} : ColumnNames{"x", "y", "z"}; }
ColumnNames turn_columns(int dims) {
  return dims == 2 ? ColumnNames{"angle"} : ColumnNames{"roll", "pitch", "yaw"};
}

bool lists(const ColumnNames& names, const std::string& name) { return std::ranges::count(names, name) > 0; }

/// Null for a column that is passed over.
const Units* units_of_column(const std::string& name) {
  if (lists(shift_columns(3), name)) return &known_units().at("m");
  if (lists(turn_columns(2), name) || lists(turn_columns(3), name)) return &known_units().at("rad");
  return name == "density" ? &known_units().at("kg/m³") : name == "mass" ? &known_units().at("kg") : nullptr;
}

bool has_shift(const TableReader::Header& header) {
  return std::ranges::any_of(header, [](const ColumnName& cell) {
    const auto column = with_unit_apart(cell);
    // With the wrong separator, a whole line is one cell.
    return column && lists(shift_columns(3), column->name) &&
           column->unit.find_first_of(cells::separators) == std::string::npos;
  });
}

/// The columns that mean something, by their names and in SI units.
struct Placements {
  std::map<std::string, Numbers> columns;
  std::vector<int> lines;

  /// These columns of a row as a formula. Those that the table lacks are 0.
  [[nodiscard]] std::string formula(const ColumnNames& names, size_t row) const {
    Numbers values;
    for (const std::string& name : names)
      values.push_back(columns.contains(name) ? columns.at(name)[row] : 0);
    return fmt::format("{}", fmt::join(values, ", "));
  }
};

Placements read_placements(const Text& file, int dims) {
  TableReader reader(file);
  reader.find_header(has_shift, dims == 2 ? "the column x or y" : "the column x, y or z");
  ColumnNames names;
  std::vector<size_t> places;
  Numbers factors;
  for (size_t k = 0; k < reader.header().size(); ++k) {
    const ColumnName column = with_unit_apart(reader.header()[k]).value_or(ColumnName());
    const Units* units = units_of_column(column.name);
    const auto meant = what_was_meant(column.name, {"angle", "roll", "pitch", "density", "mass"});
    if (units == nullptr && meant)
      spdlog::warn("{}: passing over the column '{}'. Did you mean '{}'?", file.value, column.cell, *meant);
    if (units == nullptr) continue;
    if (lists(turn_columns(5 - dims), column.name) || (dims == 2 && column.name == "z")) {
      reader.refuse_header(fmt::format("in {}D a copy has no '{}'. It is moved by {}, and turned by {}.",
                                       dims, column.cell, fmt::join(shift_columns(dims), ", "),
                                       fmt::join(turn_columns(dims), ", ")));
    }
    if (lists(names, column.name))
      reader.refuse_header(fmt::format("two columns give '{}'. Remove or rename one.", column.name));
    if (!column.unit.empty() && !units->contains(column.unit))
      reader.refuse_header(fmt::format("the column '{}' cannot be in '{}'. {}.", column.cell, column.unit,
                                       list_units(*units)));
    names.push_back(column.name);
    places.push_back(k);
    factors.push_back(column.unit.empty() ? 1 : units->at(column.unit));
  }
  Placements found;
  std::vector<Numbers> values = reader.read(places, {.lines = &found.lines});
  if (found.lines.empty())
    reader.refuse_header("there are no rows under this header. Give one for each copy.");
  if (lists(names, "density") && lists(names, "mass"))
    reader.refuse_header("give copies a density or a mass, not both.");
  for (size_t k = 0; k < names.size(); ++k) {
    for (double& value : values[k]) value *= factors[k];
    found.columns[names[k]] = std::move(values[k]);
  }
  return found;
}

void add_copies(const Element& set, const Element& copies, int dims, std::vector<Element>& sets) {
  const Text& file = copies.at("file");
  const Placements table = read_placements(file, dims);
  if (table.lines.size() >= max_sets)
    throw CaseError(copies.where, fmt::format("this table has {} rows, and a case may have {} sets.",
                                              table.lines.size(), max_sets));
  for (size_t row = 0; row < table.lines.size(); ++row) {
    const Location where{path_beside(file).string(), table.lines[row]};
    const auto number = [&](Element& named) {
      named.attributes.at("name").value += fmt::format("_{}", row + 1);
    };
    Element& copy = sets.emplace_back(set);
    copy.attributes["copy_of"] = set.at("name");
    number(copy);
    for (Element& part : copy.children) {
      if (part.has("name")) number(part);
    }
    copy.attributes["first_shift"] = {table.formula(shift_columns(dims), row), where};
    copy.attributes["first_angles"] = {table.formula(turn_columns(dims), row), where};
    for (const char* name : {"density", "mass"}) {
      if (!table.columns.contains(name)) continue;
      copy.attributes.erase("density");
      copy.attributes.erase("mass");
      copy.attributes[name] = {table.formula({name}, row), where};
    }
  }
}

}  // namespace

void make_copies(std::vector<Element>& sets, int dims) {
  std::vector<Element> all;
  for (const Element& set : sets) {
    const auto count = std::ranges::count(set.children, "Copies", &Element::name);
    if (count > 1)
      throw CaseError(set.where, "a body may have only one <Copies>. Put all rows in one table.");
    if (count == 0) all.push_back(set);
    if (count == 1) add_copies(set, *std::ranges::find(set.children, "Copies", &Element::name), dims, all);
  }
  sets = std::move(all);
}

}  // namespace sphlume
