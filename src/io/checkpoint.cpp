#include "io/checkpoint.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include "core/files.hpp"
#include "io/checksum.hpp"
#include "io/format_1.hpp"
#include "io/shared_file.hpp"
#include "io/shared_hdf.hpp"

namespace sphlume {
namespace {

/// Every earlier version must go on loading: tests/cases/stored has a checkpoint of each.
constexpr std::int32_t format_version = 2;
constexpr const char* version_name = "sphlume_checkpoint_version";

/// The file starts with this many bytes that are no part of HDF5, and hold the checksum of all the rest.
constexpr size_t seal_bytes = 512;

std::string seal_of(std::istream& file, const Ranks& ranks) {
  std::string seal = fmt::format("Sphlume checkpoint, CRC-32 {:08x}\n", checksum_of(file, seal_bytes, ranks));
  seal.resize(seal_bytes);
  return seal;
}

void add_seal(const std::filesystem::path& path, const Ranks& ranks) {
  std::ifstream written(path, std::ios::binary);
  if (!written) throw RunError(std::strerror(errno));
  const std::string seal = seal_of(written, ranks);
  if (!ranks.is_first()) return;
  FileInPlace file(path);
  file.write(0, std::as_bytes(std::span(seal)));
  file.close();
}

/// Of what is not in parts, the first rank's is written.
class Writer : public Archive {
 public:
  explicit Writer(hdf::SharedFile& shared) : shared_(shared) {
    version = format_version;
    if (shared.file == nullptr) return;
    shared.file->openGroup("/")
        .createAttribute(version_name, hdf::type_of(Number::i32), H5::DataSpace())
        .write(hdf::type_of(Number::i32), &format_version);
  }

  [[nodiscard]] bool is_loading() const override { return false; }

  bool exchange(const std::string& path, Number number, size_t columns,
                std::vector<std::byte>& values) override {
    if (shared_.file != nullptr) hdf::put(*shared_.file, path, {number, values, columns});
    return true;
  }

  std::optional<size_t> exchange_part(const std::string& path, Number number, size_t columns,
                                      const Part& part) override {
    const size_t row_bytes = columns * Type{number}.bytes();
    shared_.add(
        {path, number, columns, part.first_row, part.count, part.rows, [part, row_bytes](Bytes& room) {
           room.resize(part.count * row_bytes);
           part.transfer(room);
           return std::span<const std::byte>(room);
         }});
    return part.rows * row_bytes;
  }

 private:
  hdf::SharedFile& shared_;
};

CaseError damaged(const Location& where) {
  return {
      where,
      "this checkpoint is damaged, or is not Sphlume's. Put a good copy in its place, or start again with "
      "--overwrite."};
}

/// Returns whether the file has a seal. One of format 1 starts as HDF5 does, and has none.
bool verify_seal(const std::filesystem::path& path, const Ranks& ranks) {
  const auto file = open_file(path, {"sphlume"});
  std::string start(seal_bytes, '\0');
  file->read(start.data(), seal_bytes);
  if (start.starts_with("\x89HDF")) return false;
  if (start != seal_of(*file, ranks)) throw damaged({path.string()});
  return true;
}

class Reader : public Archive {
 public:
  explicit Reader(const std::filesystem::path& path) : file_(hdf::open_file(path)) {
    where = {path.string()};
    file_.openGroup("/").openAttribute(version_name).read(hdf::type_of(Number::i32), &version);
    if (version <= format_version) return;
    throw CaseError(where,
                    fmt::format("this checkpoint has format version {}, and this Sphlume reads up to {}. "
                                "Resume it with a later Sphlume.",
                                version, format_version));
  }

  [[nodiscard]] bool is_loading() const override { return true; }

  bool exchange(const std::string& path, Number number, size_t /*columns*/,
                std::vector<std::byte>& values) override {
    return visit(path, [&](const H5::DataSet& set) {
      values.resize(set.getSpace().getSimpleExtentNpoints() * Type{number}.bytes());
      if (!values.empty()) set.read(values.data(), hdf::type_of(number));
    });
  }

  std::optional<size_t> exchange_part(const std::string& path, Number number, size_t columns,
                                      const Part& part) override {
    std::optional<size_t> bytes;
    visit(path, [&](const H5::DataSet& set) {
      bytes = set.getSpace().getSimpleExtentNpoints() * Type{number}.bytes();
      if (bytes != part.rows * columns * Type{number}.bytes()) return;
      Bytes values(part.count * columns * Type{number}.bytes());
      hdf::get(set, number, columns, part.first_row, values);
      part.transfer(values);
    });
    return bytes;
  }

 private:
  /// Returns whether there is such a dataset.
  bool visit(const std::string& path, const std::function<void(const H5::DataSet&)>& read) {
    try {
      const std::string stored = version == 1 ? path_in_format_1(path) : path;
      if (!hdf::exists(file_, stored)) return false;
      read(file_.openDataSet(stored));
      return true;
    } catch (const H5::Exception&) {
      throw damaged(where);
    }
  }

  H5::H5File file_;
};

}  // namespace

void write_checkpoint(const std::filesystem::path& path, const Ranks& ranks,
                      const std::function<void(const State&)>& save) {
  replace_shared_file(path, ranks, [&](const std::filesystem::path& temporary) {
    const auto describe = [&](hdf::SharedFile& shared) {
      Writer writer(shared);
      save(State(writer));
    };
    hdf::SharedFile::write(temporary, ranks, Packing::plain, describe, seal_bytes);
    ranks.barrier();
    add_seal(temporary, ranks);
    flush_to_disk(temporary);
  });
}

std::unique_ptr<Archive> open_checkpoint(const std::filesystem::path& path, const Ranks& ranks) {
  const bool is_sealed = verify_seal(path, ranks);
  try {
    auto reader = std::make_unique<Reader>(path);
    if (is_sealed != (reader->version > 1)) throw damaged({path.string()});
    return reader;
  } catch (const H5::Exception&) {
    throw damaged({path.string()});
  }
}

}  // namespace sphlume
