// Frames as VTKHDF.
#include <fmt/format.h>

#include "io/frame_formats.hpp"
#include "io/shared_file.hpp"
#include "io/shared_hdf.hpp"

namespace sphlume {
namespace {

template <class Range>
std::span<const std::byte> bytes_of(const Range& values) {
  return std::as_bytes(std::span(values));
}

void write_head(const H5::H5File& file, double t, std::uint64_t total) {
  const H5::Group root = file.createGroup("VTKHDF");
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
  for (const char* name : {"NumberOfPoints", "NumberOfCells", "NumberOfConnectivityIds"})
    hdf::put(root, name, {Number::i64, bytes_of(std::array{total})});
}

/// A table of the numbers from 0 on.
hdf::Stretch rising_table(const std::string& path, size_t total, Packing packing, const Ranks& ranks) {
  const auto [first, end] = share_of_blocks(total, chunk_rows(total, packing), ranks);
  const auto values = [first = first, end = end](Bytes& room) {
    return bytes_of(room = rising_numbers(first, end - first));
  };
  return {path, Number::i64, 1, first, end - first, total, values};
}

/// Its rows and columns, or zeros if it is no table.
std::array<hsize_t, 2> extent_of(const H5::DataSet& set) {
  std::array<hsize_t, 2> sizes{0, 1};
  const int rank = set.getSpace().getSimpleExtentNdims();
  if (rank != 1 && rank != 2) return {};
  set.getSpace().getSimpleExtentDims(sizes.data());
  return sizes;
}

void require_filters(const H5::DataSet& set, const std::string& name, const Location& where) {
  if (set.getCreatePlist().allFiltersAvail()) return;
  throw CaseError(where, fmt::format("the array '{}' is compressed by a filter that this HDF5 library lacks. "
                                     "Save it with gzip, or plain.",
                                     name));
}

}  // namespace

void write_vtkhdf(const std::filesystem::path& path, const FramePart& frame, Packing packing,
                  const Ranks& ranks) {
  const Bytes types(frame.own.points.size(), vtk_vertex);
  hdf::SharedFile::write(path, ranks, packing, [&](hdf::SharedFile& shared) {
    const auto add = [&](const std::string& name, Number number, size_t columns,
                         std::span<const std::byte> values) {
      shared.add({"VTKHDF/" + name, number, columns, frame.first, frame.own.points.size(), frame.total,
                  [values](Bytes& /*room*/) { return values; }});
    };
    if (shared.file != nullptr) write_head(*shared.file, frame.own.t, frame.total);
    add("Points", Number::f64, 3, bytes_of(frame.own.points));
    shared.add(rising_table("VTKHDF/Connectivity", frame.total, packing, ranks));
    shared.add(rising_table("VTKHDF/Offsets", frame.total + 1, packing, ranks));
    add("Types", Number::u8, 1, types);
    for (const PointArray& array : frame.own.arrays)
      add("PointData/" + array.name, array.number, array.components, array.values);
  });
}

std::optional<FramePart> read_vtkhdf(const std::filesystem::path& path, const Ranks& ranks) {
  const Location where{path.string()};
  try {
    const H5::Group root = hdf::open_file(path).openGroup("VTKHDF");
    const H5::DataSet points = root.openDataSet("Points");
    const auto [total, axes] = extent_of(points);
    const auto [first, end] = ranks.share(total);
    if (axes != 3 || total / ranks.size() > INT32_MAX) return std::nullopt;
    if (root.nameExists("Steps"))
      throw CaseError(where, "this file holds many times. Save one of them by itself.");
    require_filters(points, "Points", where);
    FramePart frame{{.points = std::vector<Point>(end - first)}, first, total};
    hdf::get(points, Number::f64, 3, first, std::as_writable_bytes(std::span(frame.own.points)));
    if (!root.nameExists("PointData")) return frame;
    const H5::Group data = root.openGroup("PointData");
    for (hsize_t k = 0; k < data.getNumObjs(); ++k) {
      PointArray& array = frame.own.arrays.emplace_back(PointArray{data.getObjnameByIdx(k)});
      const H5::DataSet set = data.openDataSet(array.name);
      const auto [rows, columns] = extent_of(set);
      if (rows != total) {
        throw CaseError(
            where,
            fmt::format(
                "the array '{}' has {} rows, and there are {} points. Remove it, or give it one for each.",
                array.name, rows, total));
      }
      require_filters(set, array.name, where);
      array.number = set.getDataType() == hdf::type_of(Number::f32) ? Number::f32 : Number::f64;
      array.components = columns;
      array.values.resize((end - first) * columns * Type{array.number}.bytes());
      hdf::get(set, array.number, columns, first, array.values);
    }
    return frame;
  } catch (const H5::Exception&) {
    return std::nullopt;
  }
}

}  // namespace sphlume
