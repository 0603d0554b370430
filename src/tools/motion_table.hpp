// The table of a `Motion`, in SI units.
#pragma once

#include <map>

#include "case/xml.hpp"
#include "core/types.hpp"

namespace sphlume {

/// A motion's coordinates are x, y and z; the angle about its axis; and, if it has no axis in 3D, roll, pitch
/// and yaw.
inline constexpr int angle_coordinate = 3, roll_coordinate = 4, coordinate_count = 7;

struct MotionTable {
  struct Column {
    std::string name;
    Numbers values;
    /// 1 if they are velocities, and 2 if accelerations.
    int order = 0;
  };

  /// From the element's `file`, `columns` and `axis`.
  static MotionTable read(const Element& motion, int dims);

  /// Of the rows up to this time, in whatever way and units they were written.
  [[nodiscard]] std::uint32_t checksum_until(double t) const;

  std::string file;
  /// They rise, and are at least two.
  Numbers times;
  /// By coordinate. Those that are 0 throughout are left out.
  std::map<int, Column> columns;
  /// The names of the file's columns that mean nothing to a motion, or are the rate of another.
  std::vector<std::string> unused;
};

}  // namespace sphlume
