#include "io/hdf.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <map>

namespace sphlume::hdf {
namespace {

// HDF5 1.10 crashes when it tidies up, at exit, after a file that it could not close for want of space.
const herr_t leaves_exit_alone = H5dont_atexit();

/// Only whole files get their names, so locks protect nothing, and some clusters' file systems refuse them.
H5::FileAccPropList quiet_access() {
  H5::Exception::dontPrint();
  const H5::FileAccPropList access;
  H5Pset_file_locking(access.getId(), false, true);
  return access;
}

}  // namespace

const H5::PredType& type_of(Number number) {
  using H5::PredType;
  static const std::map<Number, const PredType*> types{
      {Number::u8, &PredType::NATIVE_UINT8},   {Number::i32, &PredType::NATIVE_INT32},
      {Number::u32, &PredType::NATIVE_UINT32}, {Number::i64, &PredType::NATIVE_INT64},
      {Number::u64, &PredType::NATIVE_UINT64}, {Number::f32, &PredType::NATIVE_FLOAT},
      {Number::f64, &PredType::NATIVE_DOUBLE}};
  return *types.at(number);
}

void put(const H5::Group& group, const std::string& path, const Rows& rows, Packing packing) {
  const std::array<hsize_t, 2> sizes{rows.values.size() / Type{rows.number}.bytes() / rows.columns,
                                     rows.columns};
  const int rank = rows.columns == 1 ? 1 : 2;
  // With no time stamps, equal frames are equal files.
  const H5::DSetCreatPropList properties;
  H5Pset_obj_track_times(properties.getId(), false);
  if (packing != Packing::plain && sizes[0] > 0) {
    // A last chunk takes its full size, so all are made about equal.
    const hsize_t chunks = sizes[0] / (1 << 15) + 1;
    const std::array<hsize_t, 2> chunk{(sizes[0] + chunks - 1) / chunks, sizes[1]};
    properties.setChunk(rank, chunk.data());
    packing == Packing::compressed ? properties.setShuffle() : properties.setFletcher32();
    if (packing == Packing::compressed) properties.setDeflate(1);
  }
  const H5::LinkCreatPropList links;
  links.setCreateIntermediateGroup(true);
  H5::DataSet set = group.createDataSet(path, type_of(rows.number), H5::DataSpace(rank, sizes.data()),
                                        properties, H5::DSetAccPropList::DEFAULT, links);
  if (sizes[0] > 0) set.write(rows.values.data(), type_of(rows.number));
  set.close();
}

void write_file(const std::filesystem::path& path, const std::function<void(const H5::H5File&)>& write) {
  try {
    const H5::FileAccPropList access = quiet_access();
    errno = 0;
    H5::H5File file(path.string(), H5F_ACC_TRUNC, H5::FileCreatPropList::DEFAULT, access);
    write(file);
    file.close();
  } catch (const H5::Exception& error) {
    throw RunError(errno != 0 ? std::strerror(errno) : error.getDetailMsg());
  }
}

H5::H5File open_file(const std::filesystem::path& path) {
  return {path.string(), H5F_ACC_RDONLY, H5::FileCreatPropList::DEFAULT, quiet_access()};
}

}  // namespace sphlume::hdf
