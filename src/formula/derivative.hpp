#pragma once

// Derivatives of formulas.
#include "formula/graph.hpp"

namespace sphlume {

/// Of `root` by the input `variable`. A jump or a kink adds nothing: each side has its own derivative.
NodeId derivative(Graph& graph, NodeId root, NodeId variable);

}  // namespace sphlume
