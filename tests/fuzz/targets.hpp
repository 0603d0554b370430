// What libFuzzer feeds. Any input must be either taken or refused with a CaseError; all else is a finding.
#pragma once

#include <string>

namespace sphlume {

/// As an attribute, and as the statements of a tool, down to their OpenCL.
void try_formula(const std::string& text);
void try_table(const std::string& text);

}  // namespace sphlume
