// The units that a table's columns may have.
#pragma once

#include <map>
#include <optional>

#include "core/table_cells.hpp"

namespace sphlume {

/// By their names in lower case, what each is in SI units or in radians.
using Units = std::map<std::string, double>;

const Units& length_units();
const Units& angle_units();
const Units& time_units();

/// In lower case, with a unit that follows an underscore or a space taken from the name, as in `x_mm` and
/// `x in mm`. Nothing if more than a unit follows.
std::optional<ColumnName> with_unit_apart(const ColumnName& column);

/// "Choose from: ..."
std::string list_units(const Units& units);

}  // namespace sphlume
