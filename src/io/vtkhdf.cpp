// Frames as VTKHDF.
#include <numeric>

#include "io/frame_formats.hpp"
#include "io/hdf.hpp"

namespace sphlume {
namespace {

constexpr std::uint8_t vtk_vertex = 1;

template <class Range>
std::span<const std::byte> bytes_of(const Range& values) {
  return std::as_bytes(std::span(values));
}

void write_attributes(const H5::H5File& file, const H5::Group& root, double t) {
  const std::array<std::int64_t, 2> version{1, 0};
  const hsize_t two = version.size();
  root.createAttribute("Version", hdf::type_of(Number::i64), H5::DataSpace(1, &two))
      .write(hdf::type_of(Number::i64), version.data());
  const std::string kind = "UnstructuredGrid";
  H5::StrType text(H5::PredType::C_S1, kind.size());
  text.setStrpad(H5T_STR_NULLPAD);
  root.createAttribute("Type", text, H5::DataSpace()).write(text, kind.data());
  file.openGroup("/")
      .createAttribute("t", hdf::type_of(Number::f64), H5::DataSpace())
      .write(hdf::type_of(Number::f64), &t);
}

/// The piece starts at the row `first` of `total`.
void write_piece(const H5::Group& root, const SetFrame& piece, size_t first, size_t total,
                 hdf::Packing packing) {
  const size_t count = piece.points.size();
  hdf::put(root, "Points", {Number::f64, bytes_of(piece.points), 3, first, total}, packing);
  std::vector<std::int64_t> rising(count + 1);
  std::iota(rising.begin(), rising.end(), first);
  hdf::put(root, "Connectivity", {Number::i64, bytes_of(std::span(rising).first(count)), 1, first, total},
           packing);
  hdf::put(root, "Offsets", {Number::i64, bytes_of(rising), 1, first, total + 1}, packing);
  hdf::put(root, "Types",
           {Number::u8, bytes_of(std::vector<std::uint8_t>(count, vtk_vertex)), 1, first, total}, packing);
  const H5::Group point_data =
      root.nameExists("PointData") ? root.openGroup("PointData") : root.createGroup("PointData");
  for (const PointArray& array : piece.arrays)
    hdf::put(point_data, array.name, {array.number, array.values, array.components, first, total}, packing);
}

/// Its rows and columns, or zeros if it is no table.
std::array<hsize_t, 2> extent_of(const H5::DataSet& set) {
  std::array<hsize_t, 2> sizes{0, 1};
  const int rank = set.getSpace().getSimpleExtentNdims();
  if (rank != 1 && rank != 2) return {};
  set.getSpace().getSimpleExtentDims(sizes.data());
  return sizes;
}

}  // namespace

void write_vtkhdf(const std::filesystem::path& path, const FramePieces& frame, bool compress) {
  hdf::write_file(path, [&](const H5::H5File& file) {
    const H5::Group root = file.createGroup("VTKHDF");
    size_t first = 0;
    frame.for_each([&](const SetFrame& piece) {
      if (!root.attrExists("Type")) {
        write_attributes(file, root, piece.t);
        for (const char* name : {"NumberOfPoints", "NumberOfCells", "NumberOfConnectivityIds"})
          hdf::put(root, name, {Number::i64, bytes_of(std::array<std::uint64_t, 1>{frame.count})});
      }
      write_piece(root, piece, first, frame.count, compress ? hdf::Packing::compressed : hdf::Packing::plain);
      first += piece.points.size();
    });
  });
}

std::optional<SetFrame> read_vtkhdf(const std::filesystem::path& path) {
  try {
    const H5::Group root = hdf::open_file(path).openGroup("VTKHDF");
    const H5::DataSet points = root.openDataSet("Points");
    const auto [count, axes] = extent_of(points);
    // A file with `Steps` holds many times, one after another.
    if (axes != 3 || count > INT32_MAX || root.nameExists("Steps")) return std::nullopt;
    SetFrame frame{.points = std::vector<Point>(count)};
    if (count > 0) points.read(frame.points.data(), hdf::type_of(Number::f64));
    if (!root.nameExists("PointData")) return frame;
    const H5::Group data = root.openGroup("PointData");
    for (hsize_t k = 0; k < data.getNumObjs(); ++k) {
      PointArray& array = frame.arrays.emplace_back(PointArray{data.getObjnameByIdx(k)});
      const H5::DataSet set = data.openDataSet(array.name);
      const auto [rows, columns] = extent_of(set);
      if (rows != count) return std::nullopt;
      array.number = set.getDataType() == hdf::type_of(Number::f32) ? Number::f32 : Number::f64;
      array.components = columns;
      array.values.resize(rows * columns * Type{array.number}.bytes());
      if (!array.values.empty()) set.read(array.values.data(), hdf::type_of(array.number));
    }
    return frame;
  } catch (const H5::Exception&) {
    return std::nullopt;
  }
}

}  // namespace sphlume
