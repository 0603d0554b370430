// What frames and checkpoints share of HDF5. Only this folder includes it.
#pragma once

#include <H5Cpp.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include "core/types.hpp"
#include "io/compression.hpp"

namespace sphlume::hdf {

const H5::PredType& type_of(Number number);

/// Rows of numbers.
struct Rows {
  Number number;
  std::span<const std::byte> values;
  size_t columns = 1;
  /// If they are part of a table: where they start, and its rows in all.
  size_t first = 0;
  std::optional<size_t> total;

  [[nodiscard]] size_t count() const { return values.size() / Type{number}.bytes() / columns; }
};

bool exists(const H5::Group& group, const std::string& path);
/// Fills `values` with the rows from `first` on.
void get(const H5::DataSet& set, Number number, size_t columns, size_t first, std::span<std::byte> values);

/// Makes the dataset and the groups of its path, unless an earlier part has.
H5::DataSet put(const H5::Group& group, const std::string& path, const Rows& rows,
                Packing packing = Packing::plain);

/// Throws a RunError with the system's reason, if there is one. The file starts with a `user_block` of so
/// many bytes, which HDF5 leaves alone.
void write_file(const std::filesystem::path& path, const std::function<void(const H5::H5File&)>& write,
                size_t user_block = 0);
/// The same for a file that has been written before.
void extend_file(const std::filesystem::path& path, const std::function<void(const H5::H5File&)>& write);

/// Throws an H5::Exception, and prints nothing.
H5::H5File open_file(const std::filesystem::path& path);

}  // namespace sphlume::hdf
