// The file of a `Table`, whose columns become functions of the first.
#pragma once

#include "case/xml.hpp"
#include "core/spline.hpp"

namespace sphlume {

/// In SI units, by the names that formulas call them. Unless it `is_quiet`, it warns of a unit that it does
/// not know.
std::map<std::string, Spline> read_curves(const Element& table, bool is_quiet);

}  // namespace sphlume
