#include "core/units.hpp"

#include <numbers>

#include "core/error.hpp"

namespace sphlume {

const Units& length_units() {
  static const Units units{{"m", 1}, {"cm", 0.01}, {"mm", 1e-3}};
  return units;
}

const Units& angle_units() {
  constexpr double degree = std::numbers::pi / 180;
  static const Units units{{"rad", 1},          {"radians", 1}, {"deg", degree},
                           {"degrees", degree}, {"°", degree},  {"º", degree}};
  return units;
}

const Units& time_units() {
  static const Units units{{"s", 1}, {"sec", 1}, {"seconds", 1}, {"ms", 1e-3}, {"min", 60}};
  return units;
}

std::optional<ColumnName> with_unit_apart(const ColumnName& column) {
  const std::string name = lower_case(column.name);
  const size_t mark = column.unit.empty() ? name.find_first_of("_ ") : std::string::npos;
  if (mark == std::string::npos) return ColumnName{name, lower_case(column.unit), column.cell};
  const std::string unit = name.substr(name.compare(mark, 4, " in ") == 0 ? mark + 4 : mark + 1);
  if (unit.find_first_of("_ ") != std::string::npos) return std::nullopt;
  return ColumnName{name.substr(0, mark), unit, column.cell};
}

std::string list_units(const Units& units) {
  std::string text = "Choose from:";
  for (const auto& [name, factor] : units) text += (text.ends_with(':') ? " " : ", ") + name;
  return text;
}

}  // namespace sphlume
