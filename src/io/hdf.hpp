// What frames and checkpoints share of HDF5. Only this folder includes it.
#pragma once

#include <H5Cpp.h>

#include <filesystem>
#include <functional>
#include <span>

#include "core/types.hpp"

namespace sphlume::hdf {

const H5::PredType& type_of(Number number);

enum class Packing { plain, checksummed, compressed };

/// Rows of numbers.
struct Rows {
  Number number;
  std::span<const std::byte> values;
  size_t columns = 1;
};

/// Makes the groups of the path too.
void put(const H5::Group& group, const std::string& path, const Rows& rows, Packing packing = Packing::plain);

/// Throws a RunError with the system's reason, if there is one.
void write_file(const std::filesystem::path& path, const std::function<void(const H5::H5File&)>& write);

/// Throws an H5::Exception, and prints nothing.
H5::H5File open_file(const std::filesystem::path& path);

}  // namespace sphlume::hdf
