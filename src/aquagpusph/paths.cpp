#include "aquagpusph/paths.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <cstdlib>

#include "core/files.hpp"

namespace sphlume::aquagpusph {
namespace {

namespace fs = std::filesystem;

/// An installation keeps `resources` in share/aquagpusph.
fs::path root_in(const fs::path& folder) {
  const fs::path installed = folder / "share/aquagpusph";
  return fs::weakly_canonical(fs::absolute(fs::exists(installed / "resources") ? installed : folder));
}

bool is_there(const fs::path& path) {
  std::error_code absent;
  return fs::exists(path, absent);
}

}  // namespace

Paths::Paths(const fs::path& fixed_root) : is_fixed_(!fixed_root.empty()) {
  const char* const named = std::getenv("AQUAGPUSPH_ROOT");
  if (is_fixed_ || (named != nullptr && *named != 0)) root_ = root_in(is_fixed_ ? fixed_root : named);
}

fs::path Paths::find(const Text& name) {
  const size_t first = name.value.find_first_not_of(" \t\r\n");
  if (first == std::string::npos) return {};
  const std::string path = name.value.substr(first, name.value.find_last_not_of(" \t\r\n") + 1 - first);
  std::vector<fs::path> candidates{path, root_ / path, path_beside({path, name.where})};
  // A source tree has its presets a level deeper. A case from another machine may name that one's resources.
  const std::string presets = "resources/Presets/";
  if (const size_t start = ("/" + path).rfind("/resources/"); start != std::string::npos && !root_.empty()) {
    const std::string own = path.substr(start);
    candidates.push_back(root_ / own);
    if (own.starts_with(presets)) candidates.push_back(root_ / presets / "src" / own.substr(presets.size()));
  }
  std::string folder = fs::absolute(name.where.file).parent_path().string() + "/";
  if (const size_t start = folder.rfind(presets + "src/"); start != std::string::npos)
    candidates.push_back((fs::path(folder.erase(start + presets.size(), 4)) / path).lexically_normal());
  for (const fs::path& candidate : candidates) {
    if (!is_there(candidate)) continue;
    fs::path found = fs::absolute(candidate).lexically_normal();
    for (fs::path above = found.parent_path(); root_.empty() && above.has_relative_path();
         above = above.parent_path()) {
      if (above.filename() == "resources" && is_there(above / "Scripts"))
        root_ = root_in(above.parent_path());
    }
    return found;
  }
  return {};
}

fs::path Paths::require(const Text& name) {
  if (fs::path found = find(name); !found.empty()) return found;
  const std::string remedy = name.value.find("resources/") == std::string::npos
                                 ? ""
                                 : " Sphlume has none of AQUAgpusph's presets and kernels: name the folder "
                                   "that holds its 'resources' "
                                   "with --root or AQUAGPUSPH_ROOT.";
  throw CaseError(name.where, fmt::format("there is no '{}' in the working folder{} or beside this file.{}",
                                          name.value, root_.empty() ? "" : ", in " + root_.string(), remedy));
}

bool Paths::move_root(const Text& name) {
  if (is_fixed_) return true;
  const fs::path found = find(name);
  if (!found.empty()) root_ = root_in(found);
  return !found.empty();
}

bool Paths::is_shipped(const Location& where) const {
  return !root_.empty() &&
         fs::weakly_canonical(where.file).string().starts_with((root_ / "resources/").string());
}

void Paths::warn(const Location& where, const std::string& warning) {
  const std::string line = where.line > 0 ? fmt::format("{}: {}", to_string(where), warning) : warning;
  if (warned_.insert(line).second)
    spdlog::log(is_shipped(where) ? spdlog::level::debug : spdlog::level::warn, "{}", line);
}

}  // namespace sphlume::aquagpusph
