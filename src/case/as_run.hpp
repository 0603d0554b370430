// The case as it is run: with the command line's changes, and as one file.
#pragma once

#include "case/description.hpp"

namespace sphlume {

/// Both take a description that has no presets in it yet.
void apply_overrides(const Overrides& overrides, CaseDescription& description);
Element flatten(const CaseDescription& description, const std::vector<Declaration>& component_files,
                const std::vector<Declaration>& rate_templates);

}  // namespace sphlume
