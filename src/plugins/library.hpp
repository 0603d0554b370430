// Shared libraries that add types of tool.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

/// The library stays loaded until the process ends. `where` is blamed if it is no plug-in of this version.
std::vector<ToolType> load_plugin(const std::filesystem::path& library, const Location& where);

/// A tool that does nothing, in place of one whose code may not be run.
std::shared_ptr<Tool> make_untrusted(const Declaration& declaration, CalcServer& server);

}  // namespace sphlume
