// A `Particles` element's file: positions, and values for the fields that its columns name.
#pragma once

#include "variables/variables.hpp"

namespace sphlume {

/// What the files of one set give its fields.
struct GivenValues {
  size_t rows = 0;
  /// By variable and component, a number for each row. It is NaN in the rows of a file with no such column.
  std::map<std::pair<int, int>, Numbers> columns;
};

/// Returns the positions, each within the periods, and adds the file's rows to `given`.
std::vector<Point> read_particle_file(const Element& particles, const Periods& periods, Variables& variables,
                                      GivenValues& given);

}  // namespace sphlume
