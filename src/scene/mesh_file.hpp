#pragma once

// From a `Mesh` element and its file to a form.
#include "case/description.hpp"
#include "geometry/forms.hpp"
#include "variables/variables.hpp"

namespace sphlume {

/// Says which holes it has capped. `parent` is its set, or a `Subtract`.
Form read_mesh(const Element& element, double spacing, const Element& parent, Variables& variables);

}  // namespace sphlume
