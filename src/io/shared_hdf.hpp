// An HDF5 file in which each rank writes its own rows of the tables. It needs no parallel HDF5.
#pragma once

#include "io/hdf.hpp"

namespace sphlume::hdf {

/// This rank's rows of a table.
struct Stretch {
  std::string path;
  Number number;
  size_t columns = 1;
  size_t first = 0, count = 0, total = 0;
  /// Gives their bytes, in `room` unless it has them elsewhere. It may be called until the file is written.
  std::function<std::span<const std::byte>(Bytes& room)> values;

  [[nodiscard]] size_t row_bytes() const { return columns * Type{number}.bytes(); }
};

class SharedFile {
 public:
  /// All ranks run `describe`, and add stretches of the same tables in the same order. If they are to be
  /// compressed, those are of whole chunks. Otherwise as `write_file`. A rank returns when its own are
  /// written.
  static void write(const std::filesystem::path& path, const Ranks& ranks, Packing packing,
                    const std::function<void(SharedFile&)>& describe, size_t user_block = 0);

  /// For all that is no stretch. Only the first rank has it.
  const H5::H5File* file = nullptr;
  void add(Stretch stretch);

 private:
  SharedFile(Ranks ranks, Packing packing) : ranks_(std::move(ranks)), packing_(packing) {}

  void write_in_place(const std::filesystem::path& path) const;
  void write_chunks(const std::filesystem::path& path) const;

  Ranks ranks_;
  Packing packing_;
  /// Those that wait until the first rank has closed the file, and where it has put their tables.
  std::vector<Stretch> stretches_;
  std::vector<std::uint64_t> offsets_;
};

}  // namespace sphlume::hdf
