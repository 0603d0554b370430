// A plug-in's tool as one of the server's.
#pragma once

#include "server/calc_server.hpp"
#include "sphlume/plugin.hpp"

namespace sphlume {

/// Every hook and every tool of a plug-in has it.
Attribute ranks_attribute();

std::shared_ptr<Tool> make_plugin_tool(const plugin::ToolType& type, const Declaration& declaration,
                                       CalcServer& server);

}  // namespace sphlume
