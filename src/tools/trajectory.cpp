#include "tools/trajectory.hpp"

#include <utility>

#include "core/smoothing.hpp"

namespace sphlume {

Trajectory::Trajectory(const Element& motion, Variables& variables)
    : shifts_(motion.has("translate")), turns_(motion.has("rotate")) {
  if (motion.has("file") == (shifts_ || turns_)) {
    throw CaseError(motion.where,
                    "give a motion either formulas of t, as 'translate' and 'rotate', or a table as 'file'.");
  }
  if (motion.has("columns") && !motion.has("file"))
    throw CaseError(motion.where,
                    "'columns' names those of a table. Give the motion a 'file', or remove it.");
  if (motion.has("file")) {
    const MotionTable& table = table_.emplace(MotionTable::read(motion, variables.dims()));
    follow_table(table, variables.initial(variables["spacing"]).front());
  }
  shift_.emplace_back(motion.get("translate", "0"), Scope(), variables, Type::vector(variables.dims()));
  const Text rotate = motion.get("rotate", "0");
  const bool is_attitude = variables.dims() == 3 && !motion.has("axis") &&
                           ScalarFormula(rotate, Scope(), variables).rank() != TensorRank::scalar;
  angle_.emplace_back(rotate, Scope(), variables, is_attitude ? Type::vector(3) : Type{});
  if (is_attitude) tilts_ = std::exchange(turns_, false);
  for (auto* orders : {&shift_, &angle_}) {
    merge(reads_, orders->front().reads());
    while (orders->size() < 3) orders->push_back(orders->back().rate(variables));
  }
}

void Trajectory::follow_table(const MotionTable& table, double spacing) {
  for (const auto& [coordinate, column] : table.columns) {
    const bool is_angle = coordinate >= angle_coordinate;
    (coordinate >= roll_coordinate ? tilts_ : is_angle ? turns_ : shifts_) = true;
    // Scatter below this is noise, even in a channel that has nothing else.
    const double negligible = is_angle ? 0.002 : 0.1 * spacing;
    // Only a place has its noise magnified in the acceleration so much.
    const Smoothed rows = (column.order == 0 ? smooth(table.times, column.values, negligible) : std::nullopt)
                              .value_or(Smoothed{column.values});
    curves_.emplace(coordinate, Curve{{{table.times, rows.values}, column.order}, rows.noise, rows.window});
  }
}

Trajectory::Place Trajectory::at(double t, int order, CalcServer& server) const {
  Place place;
  const Numbers angles = angle_[order].at(t, server);
  std::ranges::copy(angles, angles.size() == 1 ? &place.angle : place.attitude.data());
  std::ranges::copy(shift_[order].at(t, server), place.shift.begin());
  for (const auto& [coordinate, curve] : curves_) place[coordinate] = curve.course.at(t)[order];
  return place;
}

}  // namespace sphlume
