// The functions that every formula has.
#pragma once

#include "formula/lower.hpp"

namespace sphlume {

/// Empty if the language has no function of that name.
std::optional<Value> call_built_in(const Expr& call, const std::vector<Value>& arguments, Graph& graph,
                                   int dims);

std::vector<std::string> built_in_function_names();

}  // namespace sphlume
