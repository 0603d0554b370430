#include "io/folder.hpp"

#include <fmt/format.h>

#include <regex>
#include <vector>

#include "core/error.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

/// The files in the folder that have the names of a run's.
std::vector<fs::path> run_files(const fs::path& folder, const ToolFiles& of_tools) {
  std::vector<fs::path> found;
  const auto collect = [&](const fs::path& where, const char* names) {
    const std::regex pattern(fmt::format(R"(({})(\.\d+\.part)?)", names));
    if (!fs::is_directory(where)) return;
    for (const fs::directory_entry& entry : fs::directory_iterator(where)) {
      if (std::regex_match(entry.path().filename().string(), pattern)) found.push_back(entry.path());
    }
  };
  collect(folder, run_file_names);
  for (const auto& [name, where] : of_tools.claimed()) {
    if (fs::exists(folder / name)) found.push_back(folder / name);
  }
  collect(folder / "frames", R"(.+_\d{5,}\.hdf)");
  return found;
}

}  // namespace

void check_output_folder(const fs::path& folder, bool overwrite, const ToolFiles& of_tools) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw CaseError({folder.string()}, "this is a file. Name a folder with -o.");
  }
  const std::vector<fs::path> files = run_files(folder, of_tools);
  if (files.empty()) return;
  if (!fs::exists(folder / "run.log")) {
    throw CaseError({folder.string()},
                    fmt::format("a run would replace '{}', which no run wrote. Name another folder with -o.",
                                files.front().filename().string()));
  }
  if (!overwrite) {
    throw CaseError(
        {folder.string()},
        "this folder holds an earlier run. Add --overwrite to replace it, or name another with -o.");
  }
}

void prepare_output_folder(const fs::path& folder, const ToolFiles& of_tools) {
  try {
    for (const fs::path& file : run_files(folder, of_tools)) fs::remove(file);
    fs::create_directories(folder / "frames");
  } catch (const fs::filesystem_error& error) {
    throw CaseError({folder.string()}, fmt::format("cannot write here: {}. Name another folder with -o.",
                                                   error.code().message()));
  }
}

}  // namespace sphlume
