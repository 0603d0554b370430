// A `Particles` element's file: positions, and values for the fields that its columns name.
#pragma once

#include "comm/ranks.hpp"
#include "variables/variables.hpp"

namespace sphlume {

/// For each `Terrain` that reads a raster: the checksum of the heights that are used, and of where they are.
/// Files beside a raster can change both.
using RasterChecksums = std::map<const Element*, std::uint32_t>;

/// What the files of one set give, besides its shapes.
struct GivenValues {
  RasterChecksums raster_checksums;
  /// The rows of particles that this rank has read.
  size_t rows = 0;
  /// By variable and component, a number for each row. It is NaN in the rows of a file with no such column.
  std::map<std::pair<int, int>, Numbers> columns;
};

/// Each rank reads one stretch of the rows, in the order of the ranks. Returns their positions, each within
/// the periods, and adds them to `given`.
std::vector<Point> read_particle_file(const Element& particles, const Periods& periods, Variables& variables,
                                      GivenValues& given, const Ranks& ranks);

}  // namespace sphlume
