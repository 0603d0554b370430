// The `Shared` presets of components.
#pragma once

#include "case/gatherer.hpp"

namespace sphlume {

/// Reads each that the case's elements name once, as a part of the model. In it `these` are all the sets that
/// share it.
void read_shared_presets(const CaseDescription& description, Gatherer& presets, int dims);

}  // namespace sphlume
