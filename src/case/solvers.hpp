// Writes each tool of the type `solve` out as formula tools, from presets/solvers/conjugate_gradients.xml.
#pragma once

#include "case/description.hpp"

namespace sphlume {

/// The tools between its tags go into the loop of that file, which takes their place.
void expand_solvers(CaseDescription& description);

}  // namespace sphlume
