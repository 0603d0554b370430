// Keeps the cache of compiled kernels from growing without end.
#pragma once

#include <cstdint>
#include <filesystem>

namespace sphlume {

/// Removes the programs that were used longest ago, ours and those in the folder `pocl`, until the rest fit.
/// That takes a walk through all files, so it is done at most once an hour.
void limit_cache(const std::filesystem::path& folder, std::uintmax_t most_bytes);

}  // namespace sphlume
