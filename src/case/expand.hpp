// Expands each element of a component into that component's variables and tools.
#pragma once

#include "case/gatherer.hpp"

namespace sphlume {

/// `presets` has read the model, and gains all that the elements expand to. The description gains their
/// tables, columns and instances.
void expand_elements(CaseDescription& description, const Schema& schema, Gatherer& presets);

}  // namespace sphlume
