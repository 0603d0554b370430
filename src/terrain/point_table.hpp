// Reads the table of a file of XYZ points.
#pragma once

#include "terrain/point_window.hpp"
#include "terrain/survey.hpp"

namespace sphlume {

/// Offers each point, in metres. One that has no height gets NaN.
HeightCoding read_point_table(const Survey& survey, PointWindow& window);

}  // namespace sphlume
