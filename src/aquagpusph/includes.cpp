#include "aquagpusph/includes.hpp"

#include <set>
#include <sstream>

#include "core/files.hpp"

namespace sphlume::aquagpusph {
namespace {

namespace fs = std::filesystem;

/// What follows `#include`, if the line is one.
std::optional<std::string> included_by(const std::string& line) {
  const size_t hash = line.find_first_not_of(" \t");
  if (hash == std::string::npos || line[hash] != '#') return std::nullopt;
  const size_t word = line.find_first_not_of(" \t", hash + 1);
  if (word == std::string::npos || line.compare(word, 7, "include") != 0) return std::nullopt;
  return line.substr(std::min(line.find_first_not_of(" \t", word + 7), line.size()));
}

std::set<fs::path> candidates(const std::string& name, const fs::path& beside,
                              const std::vector<fs::path>& folders) {
  std::set<fs::path> found;
  if (name.starts_with('"') || name.starts_with('<')) {
    const std::string file = name.substr(1, name.find_first_of("\">", 1) - 1);
    found.insert(beside / file);
    for (const fs::path& folder : folders) found.insert(folder / file);
    return found;
  }
  for (const auto& entry :
       fs::recursive_directory_iterator(beside, fs::directory_options::skip_permission_denied)) {
    if (std::set<fs::path>{".h", ".hcl", ".cl", ".inc"}.contains(entry.path().extension()))
      found.insert(entry.path());
  }
  return found;
}

}  // namespace

size_t fingerprint_of(const fs::path& file, const std::vector<fs::path>& folders) {
  std::vector<fs::path> files{file};
  std::set<fs::path> seen{file};
  std::string all;
  for (size_t k = 0; k < files.size(); ++k) {
    std::istringstream content(read_file(files[k], {file.string()}));
    all += content.view();
    for (std::string line; std::getline(content, line);) {
      const std::optional<std::string> name = included_by(line);
      for (const fs::path& each :
           name ? candidates(*name, files[k].parent_path(), folders) : std::set<fs::path>()) {
        if (std::error_code absent;
            fs::is_regular_file(each, absent) && seen.insert(fs::canonical(each)).second)
          files.push_back(each);
      }
    }
  }
  return std::hash<std::string>{}(all);
}

}  // namespace sphlume::aquagpusph
