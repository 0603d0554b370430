// Whole files in and out, and the place of the shipped resources.
#pragma once

#include <filesystem>
#include <functional>
#include <istream>
#include <memory>
#include <string>

#include "core/error.hpp"

namespace sphlume {

/// A shipped file, such as "kernels/scan.cl". They lie in ../share/sphlume from the executable.
std::filesystem::path resource_path(const std::string& name);
std::string read_resource(const std::string& name);
/// Whether this place is in one of those, or in no file.
bool is_shipped(const Location& where);
/// A shipped library that is loaded on demand. They lie in ../lib/sphlume.
std::filesystem::path module_path(const std::string& name);

/// A function of such a library, which stays loaded. `wanted_at` is blamed if that needs a package which is
/// missing: `purpose` says for what, as in "a raster needs GDAL".
void* module_function(const std::string& module, const char* name, const std::string& purpose,
                      const Location& wanted_at,
                      const std::string& remedy = "Install that, or build Sphlume again with it");

/// A plain file, or all its bytes. `wanted_at` is blamed if it cannot be read.
std::unique_ptr<std::istream> open_file(const std::filesystem::path& path, const Location& wanted_at);
std::string read_file(const std::filesystem::path& path, const Location& wanted_at);

/// A path written in a user's file, which is relative to that file.
std::filesystem::path path_beside(const Text& name);
/// The same, as an absolute path. Refuses one at which there is no file.
std::filesystem::path existing_path(const Text& name);

/// Has `write` fill a temporary file and then renames it, so that no reader meets half a file.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const std::filesystem::path&)>& write);
void replace_file(const std::filesystem::path& path, const std::string& content);

/// Returns when the file or folder would outlast a loss of power.
void flush_to_disk(const std::filesystem::path& path);

}  // namespace sphlume
