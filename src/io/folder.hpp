// The output folder, which must not lose an earlier run or a user's own file by accident.
#pragma once

#include "server/tool_files.hpp"

namespace sphlume {

/// Throws a CaseError if the run may not go there. Touches nothing.
void check_output_folder(const std::filesystem::path& folder, bool overwrite, const ToolFiles& of_tools = {});

/// Makes the folder, and removes from it what an earlier run wrote, and nothing else.
void prepare_output_folder(const std::filesystem::path& folder, const ToolFiles& of_tools);

}  // namespace sphlume
