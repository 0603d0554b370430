#include "io/vtkhdf.hpp"

#include <H5Cpp.h>

#include <cerrno>
#include <cstring>
#include <numeric>

namespace sphlume {
namespace {

constexpr std::uint8_t vtk_vertex = 1;

const H5::PredType& hdf_type(Number number) {
  using H5::PredType;
  static const std::map<Number, const PredType*> types{
      {Number::u8, &PredType::NATIVE_UINT8},   {Number::i32, &PredType::NATIVE_INT32},
      {Number::u32, &PredType::NATIVE_UINT32}, {Number::i64, &PredType::NATIVE_INT64},
      {Number::u64, &PredType::NATIVE_UINT64}, {Number::f32, &PredType::NATIVE_FLOAT},
      {Number::f64, &PredType::NATIVE_DOUBLE}};
  return *types.at(number);
}

struct Extent {
  hsize_t rows;
  hsize_t columns = 1;
};

void put(const H5::Group& group, const std::string& name, Number number, const void* values, Extent extent) {
  // With no time stamps, equal frames are equal files.
  const H5::DSetCreatPropList properties;
  H5Pset_obj_track_times(properties.getId(), false);
  const std::array sizes{extent.rows, extent.columns};
  const H5::DataSpace space(extent.columns == 1 ? 1 : 2, sizes.data());
  const H5::DataSet set = group.createDataSet(name, hdf_type(number), space, properties);
  if (extent.rows > 0) set.write(values, hdf_type(number));
}

void write_grid(const H5::H5File& file, const SetFrame& frame) {
  const H5::Group root = file.createGroup("VTKHDF");
  const std::array<std::int64_t, 2> version{1, 0};
  const hsize_t two = version.size();
  root.createAttribute("Version", hdf_type(Number::i64), H5::DataSpace(1, &two))
      .write(hdf_type(Number::i64), version.data());
  const std::string kind = "UnstructuredGrid";
  H5::StrType text(H5::PredType::C_S1, kind.size());
  text.setStrpad(H5T_STR_NULLPAD);
  root.createAttribute("Type", text, H5::DataSpace()).write(text, kind.data());
  file.openGroup("/")
      .createAttribute("t", hdf_type(Number::f64), H5::DataSpace())
      .write(hdf_type(Number::f64), &frame.t);

  const hsize_t count = frame.points.size();
  for (const char* name : {"NumberOfPoints", "NumberOfCells", "NumberOfConnectivityIds"})
    put(root, name, Number::i64, &count, {1});
  put(root, "Points", Number::f64, frame.points.data(), {count, 3});
  std::vector<std::int64_t> rising(count + 1);
  std::iota(rising.begin(), rising.end(), 0);
  put(root, "Connectivity", Number::i64, rising.data(), {count});
  put(root, "Offsets", Number::i64, rising.data(), {count + 1});
  put(root, "Types", Number::u8, std::vector<std::uint8_t>(count, vtk_vertex).data(), {count});

  const H5::Group point_data = root.createGroup("PointData");
  for (const PointArray& array : frame.arrays)
    put(point_data, array.name, array.number, array.values.data(), {count, array.components});
}

}  // namespace

void write_vtkhdf(const std::filesystem::path& path, const SetFrame& frame) {
  H5::Exception::dontPrint();
  try {
    H5::H5File file(path.string(), H5F_ACC_TRUNC);
    write_grid(file, frame);
    file.close();
  } catch (const H5::Exception& error) {
    throw RunError(error.getDetailMsg() + ": " + std::strerror(errno));
  }
}

}  // namespace sphlume
