#include "io/shared_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <fstream>
#include <utility>

#include "core/files.hpp"

namespace sphlume {

void replace_shared_file(const std::filesystem::path& path, const Ranks& ranks,
                         const std::function<void(const std::filesystem::path&)>& write) {
  if (!ranks.are_several()) return replace_file(path, write);
  // No name is used twice, as another machine may remember it for the file that has since been renamed.
  const auto number = ranks.all_gather(std::chrono::system_clock::now().time_since_epoch().count()).front();
  const std::filesystem::path temporary = fmt::format("{}.{}.part", path.string(), number);
  try {
    ranks.together([&] { write(temporary); });
    ranks.together([&] {
      if (ranks.is_first()) std::filesystem::rename(temporary, path);
    });
  } catch (const std::exception& error) {
    std::error_code ignored;
    if (ranks.is_first()) std::filesystem::remove(temporary, ignored);
    throw RunError(fmt::format("cannot write '{}': {}.", path.string(), error.what()));
  }
}

FileInPlace::FileInPlace(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_WRONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw RunError(std::strerror(errno));
  // NFS may send back all of a page that it has cached, over the bytes that another machine has put there.
  posix_fadvise(descriptor_, 0, 0, POSIX_FADV_DONTNEED);
}

FileInPlace::~FileInPlace() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void FileInPlace::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t more = pwrite(descriptor_, &bytes[done], bytes.size() - done, offset + done);
    if (more < 0 && errno != EINTR) throw RunError(std::strerror(errno));
    done += std::max<ssize_t>(more, 0);
  }
}

void FileInPlace::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) throw RunError(std::strerror(errno));
}

void write_sections(const std::filesystem::path& path, const Ranks& ranks,
                    const std::vector<std::span<const std::byte>>& sections) {
  std::vector<std::uint64_t> own(sections.size());
  std::ranges::transform(sections, own.begin(), [](const auto& section) { return section.size(); });
  const auto sizes = ranks.all_gather_lists(own);
  std::vector<std::uint64_t> offsets(sections.size());
  std::uint64_t end = 0;
  for (size_t k = 0; k < sections.size(); ++k) {
    for (int rank = 0; rank < ranks.size(); end += sizes[rank++][k]) {
      if (rank == ranks.rank()) offsets[k] = end;
    }
  }
  if (ranks.is_first()) {
    if (!std::ofstream(path)) throw RunError(std::strerror(errno));
    if (truncate(path.c_str(), end) != 0) throw RunError(std::strerror(errno));
  }
  ranks.barrier();
  FileInPlace file(path);
  for (size_t k = 0; k < sections.size(); ++k) file.write(offsets[k], sections[k]);
  file.close();
}

std::pair<std::uint64_t, std::uint64_t> share_of_blocks(std::uint64_t count, std::uint64_t block,
                                                        const Ranks& ranks) {
  const auto [begin, end] = ranks.share((count + block - 1) / block);
  return {std::min(begin * block, count), std::min(end * block, count)};
}

}  // namespace sphlume
