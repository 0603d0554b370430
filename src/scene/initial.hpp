// The fields at the start, worked out on the host in double precision.
#pragma once

#include "scene/layout.hpp"

namespace sphlume {

/// A field on one set, as the device holds it.
struct InitialValues {
  int field = 0;
  size_t set = 0;
  size_t first_slot = 0;
  size_t count = 0;
  /// Null where the field starts uniform.
  LargeArray<std::byte> bytes;
  Numbers uniform;
};
/// What is missing is zero.
using InitialFields = std::vector<InitialValues>;

/// Needs no particles.
void check_initial_formulas(const CaseDescription& description, CalcServer& server, Mistakes& mistakes);

/// Also notes in each field on which sets it starts uniform.
InitialFields initial_fields(const CaseDescription& description, const Layout& layout, CalcServer& server);

}  // namespace sphlume
