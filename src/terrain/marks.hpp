// Finds the values that a file has in place of missing heights, where it does not declare them as NoData.
#pragma once

#include <optional>

#include "terrain/ground.hpp"

namespace sphlume {

/// How a number in a file becomes a height in metres.
struct HeightCoding {
  double factor = 1, offset = 0;

  [[nodiscard]] double height_of(double number) const { return number * factor + offset; }
  [[nodiscard]] double number_of(double height) const { return (height - offset) / factor; }
};

/// Any number beyond this is a mark, such as the limit of a type of 32 bits.
inline constexpr double largest_height = 1e9;

/// To single precision, in which a file may have either.
inline bool is_same_number(double one, double other) {
  return std::abs(one - other) <= 1e-6 * std::max(std::abs(other), 1.0);
}

/// Whether surveys use it for a missing height: -999, 9999, -99.99, or the limit of a type of integer.
bool looks_like_mark(double number);

/// A number of the file that does not fit the ground round it.
struct Stray {
  double number = 0;
  /// Where the step to the ground beside it is greatest, and the number there. That is NaN if there is none.
  Point place{};
  double beside = NAN;
  /// It looks like a mark, and is so far from all the ground that it can be nothing else.
  bool is_surely_mark = false;
  /// It is no mark itself, but what resampling makes of one and of the ground.
  bool is_blend = false;
};

/// Tries each number that looks like a mark, and 0, -1 and 255. Ground that merely passes through such a
/// number has no stray. The last may be any number at a step that no ground has. `given_height` is one that
/// is not from the file. `metre` is the height that a metre of the site has in the case.
std::vector<Stray> find_strays(const Ground& ground, const HeightCoding& coding,
                               std::optional<double> given_height, double metre);

}  // namespace sphlume
