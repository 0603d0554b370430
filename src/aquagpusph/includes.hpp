// What a kernel file includes, as far as the cache of programs has to know.
#pragma once

#include <filesystem>
#include <vector>

namespace sphlume::aquagpusph {

/// Changes when the file does, or any that it includes from beside the including file or from these folders.
/// Where macros put a name together, it may be that of any source under the including file's folder.
size_t fingerprint_of(const std::filesystem::path& file, const std::vector<std::filesystem::path>& folders);

}  // namespace sphlume::aquagpusph
