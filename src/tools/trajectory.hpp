// The course of a `Motion`, from its formulas or from its table.
#pragma once

#include "core/course.hpp"
#include "server/scalar_formula.hpp"
#include "tools/motion_table.hpp"

namespace sphlume {

class Trajectory {
 public:
  struct Place {
    Point shift{};
    double angle = 0;
    /// Roll, pitch and yaw.
    Point attitude{};

    bool operator==(const Place&) const = default;
    double& operator[](int coordinate) {
      return coordinate < angle_coordinate    ? shift[coordinate]
             : coordinate == angle_coordinate ? angle
                                              : attitude[coordinate - roll_coordinate];
    }
  };

  /// The curve through one column of the table.
  struct Curve {
    Course course;
    /// If the rows were smoothed: see Smoothed.
    double noise = 0, window = 0;
  };

  Trajectory(const Element& motion, Variables& variables);

  /// With an order of 1 or 2, that derivative of it.
  [[nodiscard]] Place at(double t, int order, CalcServer& server) const;
  [[nodiscard]] bool shifts() const { return shifts_; }
  /// About its axis, and by roll, pitch and yaw. It never does both.
  [[nodiscard]] bool turns() const { return turns_; }
  [[nodiscard]] bool tilts() const { return tilts_; }
  [[nodiscard]] const Touched& reads() const { return reads_; }
  [[nodiscard]] const std::optional<MotionTable>& table() const { return table_; }
  /// By coordinate.
  [[nodiscard]] const std::map<int, Curve>& curves() const { return curves_; }

 private:
  void follow_table(const MotionTable& table, double spacing);

  std::vector<ScalarFormula> shift_, angle_;  ///< by order
  std::optional<MotionTable> table_;
  std::map<int, Curve> curves_;
  bool shifts_, turns_, tilts_ = false;
  Touched reads_;
};

}  // namespace sphlume
