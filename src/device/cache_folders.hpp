// Where compiled kernels are kept: Sphlume's own cache, and within it that of PoCL, which cannot work without
// one. They belong in the home folder, and move to the temporary folder if that is read-only or full.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace sphlume {

/// It may not exist yet, and may still be one that cannot be written.
const std::filesystem::path& program_cache_folder();

/// Bounds the cache's size, and gives PoCL its folder unless the user has. Call it before any use of OpenCL.
void prepare_caches();

/// Why PoCL cannot write in its folder now, with the remedy; nothing if it can.
std::optional<std::string> pocl_cache_fault();

}  // namespace sphlume
