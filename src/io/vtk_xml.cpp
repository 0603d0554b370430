#include "io/vtk_xml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <memory>
#include <xercesc/util/Base64.hpp>

#include "comm/ranks.hpp"
#include "core/files.hpp"

namespace sphlume {
namespace {

/// The data are inline, as some builds of ParaView 5.11 cannot read any that are appended.
std::string vtk_section(const std::string& tag, const std::vector<PointArray>& arrays) {
  std::string text = fmt::format("<{}>\n", tag);
  for (const PointArray& array : arrays) {
    const std::array<std::uint64_t, 1> size{array.values.size()};
    Bytes bytes = to_bytes<std::uint64_t>(size);
    bytes.insert(bytes.end(), array.values.begin(), array.values.end());
    text += fmt::format(
        "<DataArray type=\"{}\" Name=\"{}\" NumberOfComponents=\"{}\" format=\"binary\">{}</DataArray>\n",
        vtk_types.at(static_cast<size_t>(array.number)), array.name, array.components, base64(bytes));
  }
  return text + fmt::format("</{}>\n", tag);
}

void write_vtk_file(const std::filesystem::path& path, const std::string& type, const std::string& attributes,
                    const std::map<std::string, double>& notes, const std::string& piece) {
  std::string field_data;
  for (const auto& [name, value] : notes) {
    field_data += fmt::format(
        "<DataArray type=\"Float64\" Name=\"{}\" NumberOfTuples=\"1\" format=\"ascii\">{}</DataArray>\n",
        name, value);
  }
  replace_file(path, fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="{0}" version="1.0" byte_order="{1}Endian" header_type="UInt64">
<{0}{2}>
<FieldData>
{3}</FieldData>
{4}</Piece>
</{0}>
</VTKFile>
)",
                                 type, std::endian::native == std::endian::little ? "Little" : "Big",
                                 attributes, field_data, piece));
}

}  // namespace

std::string base64(std::span<const std::byte> bytes) {
  // Xerces counts in int, so it gets a part at a time. One that is a multiple of 3 needs no padding.
  constexpr size_t most_at_once = size_t{3} << 20;
  const auto release = [](XMLByte* data) { ::operator delete(data); };
  std::string text;
  for (size_t first = 0; first < bytes.size(); first += most_at_once) {
    XMLSize_t size = 0;
    const std::unique_ptr<XMLByte, decltype(release)> part(
        xercesc::Base64::encode(reinterpret_cast<const XMLByte*>(&bytes[first]),
                                std::min(most_at_once, bytes.size() - first), &size));
    text.append(reinterpret_cast<const char*>(part.get()), size);
  }
  // VTK takes no breaks between lines.
  std::erase(text, '\n');
  return text;
}

PointArray array_of(const std::string& name, Number number, size_t components, const Numbers& values) {
  const Type type{number};
  PointArray array{name, number, components, Bytes(values.size() * type.bytes())};
  type.store_each(array.values.data(), 0, values);
  return array;
}

Point PointGrid::operator[](size_t number) const {
  Point point = origin;
  for (int axis = 0; axis < 3; number /= counts[axis++])
    point[axis] += pitch[axis] * static_cast<double>(number % counts[axis]);
  return point;
}

void write_vti(const std::filesystem::path& path, const PointGrid& grid,
               const std::vector<PointArray>& arrays, const std::map<std::string, double>& notes) {
  const std::string extent =
      fmt::format("0 {} 0 {} 0 {}", grid.counts[0] - 1, grid.counts[1] - 1, grid.counts[2] - 1);
  write_vtk_file(path, "ImageData",
                 fmt::format(R"( WholeExtent="{}" Origin="{}" Spacing="{}")", extent,
                             fmt::join(grid.origin, " "), fmt::join(grid.pitch, " ")),
                 notes, fmt::format("<Piece Extent=\"{}\">\n", extent) + vtk_section("PointData", arrays));
}

void write_vtp(const std::filesystem::path& path, const SetFrame& frame, const Numbers& corners,
               int to_a_cell, const std::vector<PointArray>& cell_arrays) {
  const std::string cells = to_a_cell == 2 ? "Lines" : "Polys";
  Numbers ends(corners.size() / to_a_cell);
  for (size_t k = 0; k < ends.size(); ++k) ends[k] = static_cast<double>((k + 1) * to_a_cell);
  write_vtk_file(path, "PolyData", "", {{"TimeValue", frame.t}},
                 fmt::format("<Piece NumberOfPoints=\"{}\" NumberOf{}=\"{}\">\n", frame.points.size(), cells,
                             ends.size()) +
                     vtk_section("PointData", frame.arrays) + vtk_section("CellData", cell_arrays) +
                     vtk_section("Points", {{"Points", Number::f64, 3, to_bytes<Point>(frame.points)}}) +
                     vtk_section(cells, {array_of("connectivity", Number::i32, 1, corners),
                                         array_of("offsets", Number::i32, 1, ends)}));
}

}  // namespace sphlume
