// The types of tool, and the making of one from its element.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

std::vector<ToolType> tool_types();

/// Checks the element against its type's declaration.
std::unique_ptr<Tool> make_tool(const Declaration& declaration, CalcServer& server);

/// The phases that a tool's `run` attribute puts it in.
std::vector<Phase> phases_of(const Element& tool);

// Each is defined in the file of its name.
ToolType advance_type();
ToolType copy_type();
std::vector<ToolType> formula_types();
ToolType kernel_type();
ToolType neighbours_type();
ToolType reduction_type();
ToolType sort_type();
ToolType unsort_type();

}  // namespace sphlume
