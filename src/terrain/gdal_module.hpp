// What passes between the engine and the module in src/gdal.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sphlume {

/// A unit of length that a file states. One that states none is in metres.
struct LengthUnit {
  std::string name;
  double metres = 1;
};

struct RasterHeader {
  int columns = 0, rows = 0, bands = 0;
  /// GDAL's geotransform, which counts from the outer corner of the first cell.
  std::optional<std::array<double, 6>> transform;
  /// Whether its values are those of points, and not of the cells round them.
  bool is_of_points = false;
  /// Its coordinate system.
  std::string system;
  bool is_in_degrees = false;
  LengthUnit plan_unit;
  std::string height_unit;
  /// A height is the number in a cell times the first, plus the second.
  double value_scale = 1, value_offset = 0;
};

struct CellRange {
  int column = 0, row = 0, columns = 0, rows = 0;
};

/// Reads the numbers in the cells that are chosen from the header, with NaN for what the file declares as no
/// data. On failure it returns false, and gives GDAL's words.
using ReadRaster = bool(const std::string& path, int band,
                        const std::function<CellRange(const RasterHeader&)>& choose,
                        std::vector<double>& heights, std::string& failure);

/// Gives the corners of the Delaunay triangles, or none on failure.
using Triangulate = void(const std::vector<double>& x, const std::vector<double>& y,
                         std::vector<std::array<std::uint32_t, 3>>& faces);

}  // namespace sphlume
