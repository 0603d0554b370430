// Makes the terms of a sweep cheaper, without regard to how its tools were written.
#pragma once

#include "codegen/trace.hpp"

namespace sphlume {

/// Terms along one vector become one term, factors are shared, and a constant is applied to the finished sum.
void regroup_terms(Section& section, Graph& graph);

}  // namespace sphlume
