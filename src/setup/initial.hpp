// The fields at the start, worked out on the host in double precision.
#pragma once

#include "setup/layout.hpp"

namespace sphlume {

/// By the index of the field, its values in slot order, as the device holds them. A field that is
/// missing is zero everywhere.
using InitialFields = std::map<int, std::vector<std::byte>>;

/// Also notes in each field on which sets it starts uniform.
InitialFields initial_fields(const CaseDescription& description, const Layout& layout, CalcServer& server);

}  // namespace sphlume
