// A checkpoint as an HDF5 file.
#pragma once

#include <filesystem>
#include <memory>

#include "comm/ranks.hpp"
#include "core/state.hpp"

namespace sphlume {

/// Replaces the file only once the new one is whole and on the disk.
void write_checkpoint(const std::filesystem::path& path, const Ranks& ranks,
                      const std::function<void(const State&)>& save);

/// Refuses a file that is damaged, or of a later format. The ranks verify all of it, a stretch each,
/// before any is used.
std::unique_ptr<Archive> open_checkpoint(const std::filesystem::path& path, const Ranks& ranks);

}  // namespace sphlume
