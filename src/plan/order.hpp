// Puts the tools of a case and its presets in the order in which they run.
#pragma once

#include "case/description.hpp"

namespace sphlume {

/// Tools and anchors. The model's stand between `begin` and `end`, and the others after `end` unless
/// they say `before` or `after`. Tools at one place keep their document order. One whose place is a mistake
/// goes after `begin`, where it can still be checked.
std::vector<Declaration> order_tools(const std::vector<Declaration>& declared, Mistakes& mistakes);

}  // namespace sphlume
