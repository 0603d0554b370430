#include "plan/formula_tool.hpp"

namespace sphlume {

Access access_of(const std::vector<FormulaTool>& tools) {
  Access access;
  for (const FormulaTool& tool : tools) {
    merge(access.reads, tool.reads);
    merge(access.reads, tool.neighbour_reads);
    merge(access.writes, tool.writes);
    if (tool.form == FormulaTool::Form::pairs) access.pairs.emplace_back(tool.on, tool.from);
    // A region is found in the cells, so no set needs a list.
    if (tool.table && tool.form == FormulaTool::Form::each && !tool.is_on_own_sets)
      access.pairs.emplace_back();
  }
  return access;
}

}  // namespace sphlume
