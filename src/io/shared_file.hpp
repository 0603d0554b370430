// One file that all ranks write, each its own bytes of it. The first rank makes it, at its full size.
#pragma once

#include <filesystem>

#include "comm/ranks.hpp"

namespace sphlume {

/// As `replace_file`, with `write` run on every rank. The file gets its name only once all have returned.
void replace_shared_file(const std::filesystem::path& path, const Ranks& ranks,
                         const std::function<void(const std::filesystem::path&)>& write);

/// Writes into a file that is there, and leaves the rest of it alone. Failures are RunErrors.
class FileInPlace {
 public:
  explicit FileInPlace(const std::filesystem::path& path);
  FileInPlace(const FileInPlace&) = delete;
  FileInPlace& operator=(const FileInPlace&) = delete;
  ~FileInPlace();

  void write(std::uint64_t offset, std::span<const std::byte> bytes) const;
  /// A network's file system may tell of a failure only now.
  void close();

 private:
  int descriptor_;
};

/// Makes a file of each rank's first section, then each rank's second, and so on. All have equally many.
void write_sections(const std::filesystem::path& path, const Ranks& ranks,
                    const std::vector<std::span<const std::byte>>& sections);

/// This rank's part of [0, count), when each takes a stretch of whole blocks. The last block may be short.
std::pair<std::uint64_t, std::uint64_t> share_of_blocks(std::uint64_t count, std::uint64_t block,
                                                        const Ranks& ranks);

}  // namespace sphlume
