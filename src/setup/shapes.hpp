// From the shape elements of a set to shapes.
#pragma once

#include "geometry/shape.hpp"
#include "setup/particle_file.hpp"

namespace sphlume {

struct Resolution {
  double spacing = 0;
  int wall_layers = 0;  ///< enough to fill the kernel's support
  Periods periods;
};

/// A `Subtract` takes its shapes out of all the others, wherever it stands among them.
Shapes read_shapes(const Element& parent, const Resolution& resolution, Variables& variables,
                   GivenValues& given);

/// Refuses a `min` that is not below `max`.
void check_bounds(const Bounds& bounds, const Location& where, int dims);

}  // namespace sphlume
