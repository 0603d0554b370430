#include "core/units.hpp"

#include <numbers>

#include "core/error.hpp"

namespace sphlume {

const std::map<std::string, Units>& known_units() {
  constexpr double degree = std::numbers::pi / 180;
  static const std::map<std::string, Units> units{
      {"s", {{"s", 1}, {"sec", 1}, {"seconds", 1}, {"ms", 1e-3}, {"min", 60}, {"h", 3600}}},
      {"m", {{"m", 1}, {"cm", 0.01}, {"mm", 1e-3}}},
      {"rad",
       {{"rad", 1}, {"radians", 1}, {"deg", degree}, {"degrees", degree}, {"°", degree}, {"º", degree}}},
      {"m/s", {{"m/s", 1}, {"cm/s", 0.01}, {"mm/s", 1e-3}, {"km/h", 1 / 3.6}}},
      {"m/s²", {{"m/s²", 1}, {"m/s2", 1}, {"m/s^2", 1}, {"g", 9.80665}}},
      {"rad/s", {{"rad/s", 1}, {"deg/s", degree}, {"°/s", degree}, {"rpm", 6 * degree}}},
      {"m³/s",
       {{"m³/s", 1},
        {"m3/s", 1},
        {"m^3/s", 1},
        {"l/s", 1e-3},
        {"l/min", 1e-3 / 60},
        {"m3/h", 1.0 / 3600},
        {"m³/h", 1.0 / 3600}}},
      {"rad/s²",
       {{"rad/s²", 1},
        {"rad/s2", 1},
        {"rad/s^2", 1},
        {"deg/s²", degree},
        {"deg/s2", degree},
        {"deg/s^2", degree},
        {"°/s²", degree}}},
      {"m²/s", {{"m²/s", 1}, {"m2/s", 1}, {"m^2/s", 1}}},
      {"kg", {{"kg", 1}, {"kg/m", 1}, {"g", 1e-3}, {"t", 1000}}},
      {"kg/m³", {{"kg/m³", 1}, {"kg/m3", 1}, {"kg/m^3", 1}, {"t/m3", 1000}, {"g/cm3", 1000}}},
      {"Pa",
       {{"Pa", 1},
        {"hPa", 100},
        {"kPa", 1e3},
        {"MPa", 1e6},
        {"mbar", 100},
        {"bar", 1e5},
        {"psi", 6894.757293168}}},
      {"N", {{"N", 1}, {"kN", 1e3}, {"MN", 1e6}}},
      {"N/m", {{"N/m", 1}, {"kN/m", 1e3}}},
      {"N m", {{"N m", 1}, {"Nm", 1}, {"kN m", 1e3}, {"kNm", 1e3}}},
      {"N m/m", {{"N m/m", 1}, {"Nm/m", 1}, {"N", 1}, {"kN", 1e3}}},
      {"J", {{"J", 1}, {"kJ", 1e3}}}};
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

std::optional<double> factor_to_si(const std::string& unit) {
  // Not grams.
  if (unit == "g") return known_units().at("m/s²").at(unit);
  for (const bool is_exact : {true, false}) {
    for (const auto& [quantity, units] : known_units()) {
      for (const auto& [name, factor] : units) {
        if (is_exact ? name == unit : name != "g" && lower_case(name) == lower_case(unit)) return factor;
      }
    }
  }
  return std::nullopt;
}

std::string list_units(const Units& units) {
  std::string text = "Choose from:";
  for (const auto& [name, factor] : units) text += (text.ends_with(':') ? " " : ", ") + name;
  return text;
}

}  // namespace sphlume
