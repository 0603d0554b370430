#include "io/hdf.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>

namespace sphlume::hdf {
namespace {

/// HDF5 1.10 crashes if it is asked twice to close a file that it cannot, as its handler at exit would. So
/// the file stays open, and a handler that comes before that one ends the process.
void abandon(std::unique_ptr<H5::H5File> file) {
  static_cast<void>(file.release());
  on_exit(
      [](int status, void*) {
        std::fflush(nullptr);
        std::_Exit(status);
      },
      nullptr);
}

/// Only whole files get their names, so locks protect nothing, and some clusters' file systems refuse them.
H5::FileAccPropList quiet_access() {
  H5::Exception::dontPrint();
  const H5::FileAccPropList access;
  H5Pset_file_locking(access.getId(), false, true);
  // With nothing held back, a write that fails does so at once.
  access.setSieveBufSize(0);
  access.setCache(0, 0, 0, 1);
  return access;
}

void change_file(const std::filesystem::path& path, unsigned mode,
                 const std::function<void(const H5::H5File&)>& write, size_t user_block) {
  const H5::FileAccPropList access = quiet_access();
  const H5::FileCreatPropList layout;
  layout.setUserblock(user_block);
  std::unique_ptr<H5::H5File> file;
  try {
    errno = 0;
    file = std::make_unique<H5::H5File>(path.string(), mode, layout, access);
    write(*file);
    file->close();
  } catch (const H5::Exception& error) {
    const std::string cause = errno != 0 ? std::strerror(errno) : error.getDetailMsg();
    abandon(std::move(file));
    // The open file would go on filling the disk after its name has gone.
    std::error_code ignored;
    std::filesystem::resize_file(path, 0, ignored);
    throw RunError(cause);
  }
}

}  // namespace

const H5::PredType& type_of(Number number) {
  using H5::PredType;
  static const std::map<Number, const PredType*> types{
      {Number::u8, &PredType::NATIVE_UINT8},   {Number::i32, &PredType::NATIVE_INT32},
      {Number::u32, &PredType::NATIVE_UINT32}, {Number::i64, &PredType::NATIVE_INT64},
      {Number::u64, &PredType::NATIVE_UINT64}, {Number::f32, &PredType::NATIVE_FLOAT},
      {Number::u16, &PredType::NATIVE_UINT16}, {Number::f64, &PredType::NATIVE_DOUBLE}};
  return *types.at(number);
}

namespace {

H5::DataSet create(const H5::Group& group, const std::string& path, const Rows& rows, Packing packing) {
  const std::array<hsize_t, 2> sizes{rows.total.value_or(rows.count()), rows.columns};
  const int rank = rows.columns == 1 ? 1 : 2;
  // With no time stamps, equal frames are equal files.
  const H5::DSetCreatPropList properties;
  H5Pset_obj_track_times(properties.getId(), false);
  if (packing == Packing::compressed && sizes[0] > 0) {
    const std::array<hsize_t, 2> chunk{chunk_rows(sizes[0], packing), sizes[1]};
    properties.setChunk(rank, chunk.data());
    properties.setShuffle();
    properties.setDeflate(deflate_level);
  }
  const H5::LinkCreatPropList links;
  links.setCreateIntermediateGroup(true);
  return group.createDataSet(path, type_of(rows.number), H5::DataSpace(rank, sizes.data()), properties,
                             H5::DSetAccPropList::DEFAULT, links);
}

/// The place of the rows in memory, and in the dataset.
std::pair<H5::DataSpace, H5::DataSpace> select(const H5::DataSet& set, const Rows& rows) {
  const std::array<hsize_t, 2> start{rows.first, 0};
  const std::array<hsize_t, 2> sizes{rows.count(), rows.columns};
  const H5::DataSpace in_file = set.getSpace();
  if (in_file.getSimpleExtentNdims() > 2) throw H5::DataSpaceIException("select", "no table");
  in_file.selectHyperslab(H5S_SELECT_SET, sizes.data(), start.data());
  return {H5::DataSpace(rows.columns == 1 ? 1 : 2, sizes.data()), in_file};
}

}  // namespace

bool exists(const H5::Group& group, const std::string& path) {
  for (size_t end = 0; end != std::string::npos;) {
    end = path.find('/', end + 1);
    if (!group.nameExists(path.substr(0, end))) return false;
  }
  return true;
}

void get(const H5::DataSet& set, Number number, size_t columns, size_t first, std::span<std::byte> values) {
  if (values.empty()) return;
  const auto [in_memory, in_file] = select(set, {number, values, columns, first});
  set.read(values.data(), type_of(number), in_memory, in_file);
}

H5::DataSet put(const H5::Group& group, const std::string& path, const Rows& rows, Packing packing) {
  H5::DataSet set = exists(group, path) ? group.openDataSet(path) : create(group, path, rows, packing);
  if (rows.values.empty()) return set;
  const auto [in_memory, in_file] = select(set, rows);
  set.write(rows.values.data(), type_of(rows.number), in_memory, in_file);
  return set;
}

void write_file(const std::filesystem::path& path, const std::function<void(const H5::H5File&)>& write,
                size_t user_block) {
  change_file(path, H5F_ACC_TRUNC, write, user_block);
}

void extend_file(const std::filesystem::path& path, const std::function<void(const H5::H5File&)>& write) {
  change_file(path, H5F_ACC_RDWR, write, 0);
}

H5::H5File open_file(const std::filesystem::path& path) {
  return {path.string(), H5F_ACC_RDONLY, H5::FileCreatPropList::DEFAULT, quiet_access()};
}

}  // namespace sphlume::hdf
