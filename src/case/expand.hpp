// The presets that stand behind a case's elements: motions, waves, bodies, openings, absorbers and probes.
#pragma once

#include "case/gatherer.hpp"

namespace sphlume {

/// An axis such as `x` or `-y` as the formula of a vector. Any other text stays as it is.
Text spell_out_axis(const Text& direction, int dims);

/// Reads each element's preset into `presets`, in a scope of its own, and gives the description their
/// columns. A wall's `Waves` get the attributes of a `Motion` in place of their own.
void expand_elements(CaseDescription& description, Gatherer& presets);

}  // namespace sphlume
