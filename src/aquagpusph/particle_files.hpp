// Reads the particles of a set, as a `Load` element says.
#pragma once

#include "aquagpusph/context.hpp"

namespace sphlume::aquagpusph {

size_t count_particles(const Element& load);

void load_particles(const Element& load, const SetRange& range, Context& context);

}  // namespace sphlume::aquagpusph
