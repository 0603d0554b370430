// The case as it stands now, as one file of the dialect. Running that resumes it.
#pragma once

#include "aquagpusph/context.hpp"

namespace sphlume::aquagpusph {

/// `files` has the particles of each set. Scalars are written exactly.
std::string state_file(Context& context, const std::vector<std::string>& files);

}  // namespace sphlume::aquagpusph
