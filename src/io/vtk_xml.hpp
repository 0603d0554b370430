// Small files in VTK's XML formats, which one rank writes.
#pragma once

#include <filesystem>
#include <map>

#include "io/set_frame.hpp"

namespace sphlume {

/// In the order of Number.
inline constexpr std::array vtk_types{"UInt8",  "Int32",   "UInt32",  "Int64",
                                      "UInt64", "Float32", "Float64", "UInt16"};

/// On one line.
std::string base64(std::span<const std::byte> bytes);

/// From rows of so many numbers each.
PointArray array_of(const std::string& name, Number number, size_t components, const Numbers& values);

/// Points at equal distances along each axis. They are numbered along x first.
struct PointGrid {
  Point origin{}, pitch{1, 1, 1};
  std::array<size_t, 3> counts{1, 1, 1};

  [[nodiscard]] size_t size() const { return counts[0] * counts[1] * counts[2]; }
  [[nodiscard]] Point operator[](size_t number) const;
};

/// `notes` become field data.
void write_vti(const std::filesystem::path& path, const PointGrid& grid,
               const std::vector<PointArray>& arrays, const std::map<std::string, double>& notes);

/// The frame's points, joined to lines or to triangles, by how many `corners` there are to a cell.
void write_vtp(const std::filesystem::path& path, const SetFrame& frame, const Numbers& corners,
               int to_a_cell, const std::vector<PointArray>& cell_arrays);

}  // namespace sphlume
