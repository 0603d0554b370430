#pragma once

// The course of a `Motion`, from its formulas or from its table.
#include "core/spline.hpp"
#include "server/scalar_formula.hpp"

namespace sphlume {

class Trajectory {
 public:
  struct Place {
    Point shift{};
    double angle = 0;
  };

  Trajectory(const Element& motion, Variables& variables);

  /// With an order of 1 or 2, that derivative of it.
  [[nodiscard]] Place at(double t, int order, CalcServer& server) const;
  [[nodiscard]] bool shifts() const { return shifts_; }
  [[nodiscard]] bool turns() const { return turns_; }
  [[nodiscard]] const Touched& reads() const { return reads_; }
  /// Where its table ends, or 0.
  [[nodiscard]] double last_time() const { return last_time_; }

  /// About its table, for whoever reads that first to log.
  std::vector<std::string> warnings;

 private:
  void read_table(const Text& file, int dims);

  std::vector<ScalarFormula> shift_, angle_;  ///< by order
  std::map<int, Spline> columns_;             ///< by axis, and then the angle
  bool shifts_, turns_;
  Touched reads_;
  double last_time_ = 0;
};

}  // namespace sphlume
