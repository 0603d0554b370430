// The points and point data of a VTU file. Each rank takes only its own stretch of them.
#include <algorithm>

#include "core/files.hpp"
#include "io/frame_formats.hpp"
#include "io/vtk_xml.hpp"
#include "meshes/vtk_outline.hpp"

namespace sphlume {
namespace {

/// It borrows the file.
StoredBytes bytes_of(std::istream& file, const std::filesystem::path& path) {
  return {std::filesystem::file_size(path), [&file, path](size_t first, size_t count) {
            std::string bytes(count, '\0');
            if (!file.seekg(first).read(bytes.data(), count))
              throw CaseError({path.string()}, "the file cannot be read.");
            return bytes;
          }};
}

/// The parser stops at appended data, and the cells at their end are not read. So neither finds a file cut
/// short there.
bool is_complete(const StoredBytes& bytes) {
  constexpr size_t tail = 4096;
  return bytes.part(bytes.size - std::min(bytes.size, tail), bytes.size).find("</VTKFile>") !=
         std::string::npos;
}

size_t components_of(const VtkArray& array, const VtkStorage& storage) {
  return std::max<size_t>(storage.whole_number(array.attributes, "NumberOfComponents"), 1);
}

/// As doubles, if they are of no type of ours.
PointArray read_rows(const VtkArray& array, const VtkStorage& storage, double first, double end) {
  const std::string name = attribute_of(array.attributes, "Name");
  const size_t components = components_of(array, storage);
  first *= static_cast<double>(components);
  end *= static_cast<double>(components);
  const auto* known = std::ranges::find(vtk_types, attribute_of(array.attributes, "type"));
  if (known == vtk_types.end())
    return {name, Number::f64, components, to_bytes<double>(storage.read(array, first, end))};
  return {name, static_cast<Number>(known - vtk_types.begin()), components,
          to_bytes<char>(storage.read_exactly(array, first, end))};
}

/// Returns whether the piece has the arrays of those before it. Any of text are passed over.
bool add_rows(VtkPiece& piece, const VtkStorage& storage, double first, double end, bool is_first,
              SetFrame& frame) {
  const VtkArray& points = piece.array("Points");
  if (components_of(points, storage) != 3) return false;
  const std::vector<double> coordinates = storage.read(points, 3 * first, 3 * end);
  for (size_t k = 0; k < coordinates.size(); k += 3)
    frame.points.push_back({coordinates[k], coordinates[k + 1], coordinates[k + 2]});
  size_t column = 0;
  for (const VtkArray& array : piece.sections["PointData"]) {
    if (!array.attributes.contains("Name") || !array.type()) continue;
    const PointArray rows = read_rows(array, storage, first, end);
    if (is_first) frame.arrays.push_back({rows.name, rows.number, rows.components});
    if (column == frame.arrays.size()) return false;
    PointArray& all = frame.arrays[column++];
    if (all.name != rows.name || all.number != rows.number || all.components != rows.components) return false;
    all.values.insert(all.values.end(), rows.values.begin(), rows.values.end());
  }
  return column == frame.arrays.size();
}

std::optional<FramePart> read_own_share(VtkOutline outline, const Ranks& ranks) {
  const VtkStorage& storage = outline.storage;
  if (attribute_of(storage.root, "type") != "UnstructuredGrid" || !is_complete(storage.bytes))
    return std::nullopt;
  const auto count_of = [&](const VtkPiece& piece) {
    return storage.whole_number(piece.attributes, "NumberOfPoints");
  };
  FramePart part;
  for (const VtkPiece& piece : outline.pieces) {
    if (__builtin_add_overflow(part.total, count_of(piece), &part.total)) return std::nullopt;
  }
  const auto [first, end] = ranks.share(part.total);
  part.first = first;
  size_t start = 0;
  for (VtkPiece& piece : outline.pieces) {
    const size_t next = start + count_of(piece);
    const auto within = [&](size_t row) { return static_cast<double>(std::clamp(row, start, next) - start); };
    if (next > start && !add_rows(piece, storage, within(first), within(end), start == 0, part.own))
      return std::nullopt;
    start = next;
  }
  return part;
}

}  // namespace

std::optional<FramePart> read_vtu(const std::filesystem::path& path, const Location& wanted_at,
                                  const Ranks& ranks) {
  const std::unique_ptr<std::istream> file = open_file(path, wanted_at);
  return read_own_share(read_vtk_outline(bytes_of(*file, path), path.string(), {"Points", "PointData"}),
                        ranks);
}

}  // namespace sphlume
