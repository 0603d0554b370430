#include "device/cache_folders.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <system_error>

#include "device/cache_limit.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

/// Several times what PoCL writes for a case.
constexpr std::uintmax_t room_wanted = 32 << 20;
constexpr std::uintmax_t most_cached_bytes = 1 << 30;

/// An empty variable counts as none.
std::optional<fs::path> folder_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0' ? std::optional<fs::path>(value) : std::nullopt;
}

fs::path users_cache() {
  return folder_in("XDG_CACHE_HOME").value_or(folder_in("HOME").value_or("/nonexistent") / ".cache");
}

fs::path pocl_folder() { return folder_in("POCL_CACHE_DIR").value_or(users_cache() / "pocl" / "kcache"); }

std::error_code last_error() { return {errno, std::generic_category()}; }

/// What keeps files from being written in this folder, or it from being made. It leaves nothing behind.
std::error_code try_writing(fs::path folder) {
  std::error_code error;
  folder = fs::absolute(folder, error);
  while (!fs::exists(folder, error) && folder.has_relative_path()) folder = folder.parent_path();
  // Only a write meets a quota, and a network file system may not tell of it until the file is closed.
  std::string name = folder / ".sphlume-XXXXXX";
  const int file = mkostemp(name.data(), O_CLOEXEC);
  if (file < 0) return last_error();
  const std::string block(4096, '\n');
  error = write(file, block.data(), block.size()) < 0 ? last_error() : std::error_code();
  if (close(file) != 0) error = last_error();
  unlink(name.c_str());
  if (error) return error;
  // Some file systems give their size as 0.
  const fs::space_info space = fs::space(folder, error);
  const bool is_full = !error && space.capacity > 0 && space.available < room_wanted;
  return is_full ? std::make_error_code(std::errc::no_space_on_device) : std::error_code();
}

/// Compiled kernels are code that gets run, so nobody else may be able to write there.
std::optional<fs::path> private_temporary_folder() {
  const fs::path folder = folder_in("TMPDIR").value_or("/tmp") / fmt::format("sphlume-cache-{}", geteuid());
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status {};
  const bool is_private = lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
                          status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return is_private && !try_writing(folder) ? std::optional(folder) : std::nullopt;
}

/// A folder to use in place of `usual`, if that cannot be written and there is one that can.
std::optional<fs::path> substitute_for(const fs::path& usual) {
  const std::error_code error = try_writing(usual);
  const std::optional<fs::path> temporary = error ? private_temporary_folder() : std::nullopt;
  if (!temporary) return std::nullopt;
  spdlog::info("Compiled kernels go into {}, as {} cannot be written: {}.", temporary->string(),
               usual.string(), error.message());
  return *temporary / "sphlume";
}

}  // namespace

const fs::path& program_cache_folder() {
  static const fs::path folder = [] {
    if (const auto chosen = folder_in("SPHLUME_CACHE")) return *chosen;
    const fs::path usual = users_cache() / "sphlume";
    return substitute_for(usual).value_or(usual);
  }();
  return folder;
}

void prepare_caches() {
  static std::once_flag done;
  std::call_once(done, [] {
    limit_cache(program_cache_folder(), most_cached_bytes);
    const fs::path own = program_cache_folder() / "pocl";
    if (!try_writing(own)) setenv("POCL_CACHE_DIR", own.c_str(), 0);
  });
}

std::optional<std::string> pocl_cache_fault() {
  const fs::path folder = pocl_folder();
  const std::error_code error = try_writing(folder);
  if (!error) return std::nullopt;
  return fmt::format(
      "PoCL cannot write in '{}': {}. Make room there, or name another folder in POCL_CACHE_DIR.",
      folder.string(), error.message());
}

}  // namespace sphlume
