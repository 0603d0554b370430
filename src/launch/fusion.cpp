// Which formula tools may share a launch.
#include "launch/launch.hpp"

namespace sphlume {
namespace {

using Form = FormulaTool::Form;

/// Each costs a register or two in every work-item.
constexpr int most_totals = 48;

/// What a launch has done so far, as far as it limits what may join it.
class Hazards {
 public:
  explicit Hazards(Variables& variables) : variables_(variables) {}

  [[nodiscard]] bool admits(const FormulaTool& tool) const {
    if (tool.form == Form::set) return !overlap(tool.reads, over_rows_);
    if (closed_ || totals_ >= most_totals || overlap(tool.reads, scalars_)) return false;
    return tool.form == Form::each ||
           (!overlap(tool.neighbour_reads, written_) && !overlap(tool.reads, late_));
  }

  void note(const FormulaTool& tool, const Sets& sets) {
    closed_ = closed_ || tool.form == Form::set;
    const bool is_late = tool.form == Form::pairs || overlap(tool.reads, late_);
    for (const auto& [index, on] : tool.writes) {
      const Variable& variable = variables_[index];
      if (variable.is_scalar() && !scalars_.contains(index)) totals_ += variable.type.components();
      (variable.is_scalar() ? scalars_ : written_)[index] |= on;
      if (tool.table && variable.is_scalar() && !variable.table) over_rows_[index] = on;
      // One node holds a field's value for a whole family, so it is late for all of it.
      if (is_late) late_[index] |= sets.whole_families(on);
    }
  }

 private:
  Variables& variables_;
  Touched written_;    ///< fields; neighbours would be read as they were before
  Touched late_;       ///< fields that are not known until the loop over neighbours has ended
  Touched scalars_;    ///< not known until all particles are done
  Touched over_rows_;  ///< not known until all rows of a table are done
  int totals_ = 0;
  bool closed_ = false;
};

}  // namespace

bool Launch::absorb(const Launch& next, CalcServer& server) {
  if (next.trigger != trigger || next.depth != depth) return false;
  const FormulaTool& first = tools_.front();
  for (const FormulaTool& tool : next.tools_) {
    if (tool.table != first.table || (tool.form != Form::set && tool.is_on_own_sets != first.is_on_own_sets))
      return false;
  }
  Hazards hazards(server.variables);
  for (const FormulaTool& tool : tools_) hazards.note(tool, server.particles.sets);
  for (const FormulaTool& tool : next.tools_) {
    if (!hazards.admits(tool)) return false;
    hazards.note(tool, server.particles.sets);
  }
  tools_.insert(tools_.end(), next.tools_.begin(), next.tools_.end());
  name += " + " + next.name;
  return true;
}

}  // namespace sphlume
