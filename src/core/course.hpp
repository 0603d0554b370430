// One coordinate of a motion, from samples of it or of one of its rates.
#pragma once

#include "core/spline.hpp"

namespace sphlume {

class Course {
 public:
  /// The samples are of the place, or with an `order` of 1 or 2 of that derivative of it. The place then
  /// starts from 0, and so does a velocity that is not given.
  Course(Spline samples, int order);

  /// The place, the velocity and the acceleration. Outside the samples' times it rests at the nearer end.
  [[nodiscard]] std::array<double, 3> at(double t) const;
  /// At the samples.
  [[nodiscard]] const Numbers& speeds() const;

 private:
  /// The spline's second integral and its first, so long after its k-th sample.
  [[nodiscard]] std::array<double, 2> integrals(size_t k, double after) const;

  Spline samples_;
  int order_;
  /// Those two at the samples, unless the order is 0.
  Numbers second_integrals_{0}, first_integrals_{0};
};

}  // namespace sphlume
