#include "io/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <regex>
#include <vector>

#include "core/error.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

/// The files in the folder that have the names of a run's, or the temporary names of those.
std::vector<fs::path> run_files(const fs::path& folder, const ToolFiles& of_tools) {
  std::vector<fs::path> found;
  const std::regex temporary(R"(\.\d+\.part$)");
  const auto collect = [&](const fs::path& where, const std::regex& names) {
    if (!fs::is_directory(where)) return;
    for (const fs::directory_entry& entry : fs::directory_iterator(where)) {
      const std::string name = std::regex_replace(entry.path().filename().string(), temporary, "");
      if (std::regex_match(name, names) || (where == folder && of_tools.claimed().contains(name)))
        found.push_back(entry.path());
    }
  };
  collect(folder, std::regex(run_file_names));
  collect(folder / "frames", std::regex(R"(.+_\d{5,}\.(hdf|vtu|csv))"));
  return found;
}

bool is_result(const fs::path& file) {
  return file.filename() != "run.log" && file.filename() != "checkpoint.h5" && file.extension() != ".part";
}

}  // namespace

void check_output_folder(const fs::path& folder, Earlier earlier, const ToolFiles& of_tools) {
  const Location here{folder.string()};
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw CaseError(here, "this is a file. Name a folder with -o.");
  const std::vector<fs::path> files = run_files(folder, of_tools);
  const bool has_checkpoint = fs::exists(folder / "checkpoint.h5");
  if (files.empty() || (earlier == Earlier::resume && has_checkpoint)) return;
  if (!fs::exists(folder / "run.log") && !has_checkpoint) {
    throw CaseError(here,
                    fmt::format("a run would replace '{}', which no run wrote. Name another folder with -o.",
                                files.front().filename().string()));
  }
  if (earlier == Earlier::refuse) {
    throw CaseError(
        here,
        "this folder holds an earlier run. Add --resume to go on with it or --overwrite to replace "
        "it, or name another with -o.");
  }
  if (earlier == Earlier::resume && std::ranges::any_of(files, is_result)) {
    throw CaseError(here,
                    "the run here has no checkpoint.h5 to resume from. Put that back, or start again with "
                    "--overwrite.");
  }
}

FolderLock::FolderLock(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder / "frames", error);
  log_ = open((folder / "run.log").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (error || log_ < 0) {
    throw CaseError({folder.string()}, fmt::format("cannot write here: {}. Name another folder with -o.",
                                                   error ? error.message() : std::strerror(errno)));
  }
  // A file system that has no locks fails in another way, and is used without.
  if (flock(log_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  close(log_);
  throw CaseError({folder.string()},
                  "a run is still writing here. Stop it first, or name another folder with -o.");
}

FolderLock::~FolderLock() { close(log_); }

void remove_output(const fs::path& folder, const ToolFiles& of_tools) {
  for (const fs::path& file : run_files(folder, of_tools)) {
    if (is_result(file)) fs::remove(file);
  }
}

void remove_unfinished(const fs::path& folder, const ToolFiles& of_tools) {
  for (const fs::path& file : run_files(folder, of_tools)) {
    if (file.extension() == ".part" && !of_tools.claimed().contains(file.filename().string()))
      fs::remove(file);
  }
}

}  // namespace sphlume
