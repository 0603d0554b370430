// The units that a table's columns may have.
#pragma once

#include <map>
#include <optional>

#include "core/table_cells.hpp"

namespace sphlume {

/// By their names, what each is in the SI unit of its quantity, or in radians.
using Units = std::map<std::string, double>;

/// By that unit, as in "m/s".
const std::map<std::string, Units>& known_units();

/// In lower case, with a unit that follows an underscore or a space taken from the name, as in `x_mm` and
/// `x in mm`. Nothing if more than a unit follows.
std::optional<ColumnName> with_unit_apart(const ColumnName& column);

/// For a unit of any quantity. Nothing if it is not known.
std::optional<double> factor_to_si(const std::string& unit);

/// "Choose from: ..."
std::string list_units(const Units& units);

}  // namespace sphlume
