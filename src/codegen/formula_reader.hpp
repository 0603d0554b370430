// Reads and checks an `each`, `pairs` or `set` tool.
#pragma once

#include "plan/formula_tool.hpp"
#include "server/calc_server.hpp"
#include "variables/resolver.hpp"

namespace sphlume {

FormulaTool read_formula_tool(FormulaTool::Form form, const Declaration& declaration, CalcServer& server);

/// What a sum or an extreme of nothing is.
NodeId identity(Op op, Kind kind, Graph& graph);

/// What `these` stands for in each row.
std::vector<SetMask> sets_of_rows(const Table& table, const Sets& sets);

/// The functions of a table's preset that give the corners of a row's region. It reaches a support beyond
/// them.
inline constexpr std::array region_corners{"region_low()", "region_high()"};

}  // namespace sphlume
