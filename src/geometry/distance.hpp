// How far points are from some shapes.
#pragma once

#include "core/node_grid.hpp"
#include "geometry/shape.hpp"

namespace sphlume {

/// The distance from the shapes' surface, which is negative within them, on a grid round `middle` that
/// reaches at least `margin` beyond them. Its pitch is the one that is asked for, unless that would take over
/// two million nodes.
NodeGrid distance_grid(const Shapes& shapes, const Point& middle, double margin, double pitch);

}  // namespace sphlume
