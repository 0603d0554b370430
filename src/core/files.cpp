#include "core/files.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <link.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

namespace sphlume {

namespace fs = std::filesystem;

namespace {

/// This code is in PREFIX/bin/sphlume, or in Python's extension module in PREFIX/lib/sphlume.
fs::path find_prefix() {
  Dl_info symbol;
  link_map* library = nullptr;
  dladdr1(reinterpret_cast<void*>(&find_prefix), &symbol, reinterpret_cast<void**>(&library),
          RTLD_DL_LINKMAP);
  const bool is_program = *library->l_name == '\0';
  const fs::path folder = fs::canonical(is_program ? "/proc/self/exe" : library->l_name).parent_path();
  return is_program ? folder.parent_path() : folder.parent_path().parent_path();
}

const fs::path& prefix() {
  static const fs::path found = find_prefix();
  return found;
}

}  // namespace

fs::path resource_path(const std::string& name) { return prefix() / "share" / "sphlume" / name; }

bool is_shipped(const Location& where) {
  return where.file.empty() || where.file.starts_with(resource_path("presets/").string());
}

fs::path module_path(const std::string& name) { return prefix() / "lib" / "sphlume" / name; }

std::string read_resource(const std::string& name) { return read_file(resource_path(name), {"sphlume"}); }

/// A module that has more to load does so in `sphlume_prepare`, which gives the cause of a failure.
void* module_function(const std::string& module, const char* name, const std::string& purpose,
                      const Location& wanted_at, const std::string& remedy) {
  std::string failure;
  void* const library = dlopen(module_path(module).c_str(), RTLD_LAZY);
  if (library == nullptr) {
    failure = fmt::format("{}. {}", dlerror(), remedy);
  } else if (void* const prepare = dlsym(library, "sphlume_prepare")) {
    reinterpret_cast<void (*)(std::string&)>(prepare)(failure);
  }
  if (failure.empty()) return dlsym(library, name);
  throw CaseError(wanted_at, fmt::format("{}, which is missing: {}.", purpose, failure));
}

std::unique_ptr<std::istream> open_file(const fs::path& path, const Location& wanted_at) {
  std::error_code error;
  if (fs::is_regular_file(path, error)) {
    auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
    if (*file) return file;
    error.assign(errno, std::generic_category());
  }
  throw CaseError(wanted_at, fmt::format("cannot read '{}': {}.", path.string(),
                                         error ? error.message() : "it is not a plain file"));
}

std::string read_file(const fs::path& path, const Location& wanted_at) {
  std::ostringstream content;
  content << open_file(path, wanted_at)->rdbuf();
  return std::move(content).str();
}

fs::path path_beside(const Text& name) { return fs::path(name.where.file).parent_path() / name.value; }

fs::path existing_path(const Text& name) {
  const fs::path path = path_beside(name);
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) return fs::absolute(path);
  throw CaseError(
      name.where,
      fmt::format("there is no file '{}'. A path is relative to the file that names it.", path.string()));
}

void replace_file(const fs::path& path, const std::function<void(const fs::path&)>& write) {
  const fs::path temporary = fmt::format("{}.{}.part", path.string(), getpid());
  try {
    write(temporary);
    fs::rename(temporary, path);
  } catch (const std::exception& error) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    throw RunError(fmt::format("cannot write '{}': {}.", path.string(), error.what()));
  }
}

void replace_file(const fs::path& path, const std::string& content) {
  replace_file(path, [&](const fs::path& temporary) {
    std::ofstream file(temporary, std::ios::binary);
    file << content;
    file.close();
    if (!file) throw RunError(std::strerror(errno));
  });
}

void flush_to_disk(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY);
  const int error = file >= 0 && fsync(file) == 0 ? 0 : errno;
  close(file);
  // Some file systems have no such call, and say so.
  if (error != 0 && error != EINVAL) throw RunError(std::strerror(error));
}

}  // namespace sphlume
