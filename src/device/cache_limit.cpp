#include "device/cache_limit.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <map>
#include <regex>
#include <vector>

namespace sphlume {
namespace {

namespace fs = std::filesystem;

struct CachedProgram {
  std::time_t last_use = 0;
  std::uintmax_t bytes = 0;
  fs::path path;
};

/// One of ours is a file, and one of PoCL's a folder. Whatever has another name is left alone.
std::vector<CachedProgram> programs_in(const fs::path& folder) {
  static const std::regex program_path(R"(^([0-9a-f]{16}\.(bin|cl)$|pocl/[A-Z]{2}/[A-Z]+(?=/)))");
  std::map<std::string, CachedProgram> by_name;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder)) {
    const std::string name = file.path().lexically_relative(folder);
    std::smatch match;
    struct stat status {};
    if (!file.is_regular_file() || !std::regex_search(name, match, program_path) ||
        stat(file.path().c_str(), &status) != 0)
      continue;
    CachedProgram& program = by_name[match.str()];
    program = {std::max({program.last_use, status.st_atime, status.st_mtime}),
               program.bytes + status.st_size / status.st_nlink, folder / match.str()};
  }
  std::vector<CachedProgram> programs;
  programs.reserve(by_name.size());
  for (const auto& [name, program] : by_name) programs.push_back(program);
  return programs;
}

}  // namespace

void limit_cache(const fs::path& folder, std::uintmax_t most_bytes) try {
  const fs::path stamp = folder / "last-limited";
  if (fs::exists(stamp) &&
      fs::last_write_time(stamp) > fs::file_time_type::clock::now() - std::chrono::hours(1))
    return;
  if (!(std::ofstream(stamp) << '\n')) return;
  std::vector<CachedProgram> programs = programs_in(folder);
  std::ranges::sort(programs, std::greater(), &CachedProgram::last_use);
  std::uintmax_t bytes = 0;
  for (const CachedProgram& program : programs) {
    bytes += program.bytes;
    if (bytes > most_bytes) fs::remove_all(program.path);
  }
} catch (const fs::filesystem_error&) {
  // Another run has changed the folder meanwhile. The next hour will do.
}

}  // namespace sphlume
