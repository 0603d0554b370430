// Declares the built-in variables and those of the case and its presets.
#pragma once

#include "variables/variables.hpp"

namespace sphlume {

/// Nothing is evaluated yet, as formulas may read what only the geometry will tell.
void declare_variables(const CaseDescription& description, Variables& variables, Mistakes& mistakes);

/// Evaluates every scalar and array length, and checks the `Require` elements.
void settle_variables(const CaseDescription& description, Variables& variables);

}  // namespace sphlume
