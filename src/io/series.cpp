#include "io/series.hpp"

#include <nlohmann/json.hpp>

#include "core/files.hpp"

namespace sphlume {

void write_series(const std::filesystem::path& path,
                  const std::vector<std::pair<std::string, double>>& frames) {
  nlohmann::ordered_json series{{"file-series-version", "1.0"}};
  for (const auto& [name, time] : frames) series["files"].push_back({{"name", name}, {"time", time}});
  replace_file(path, series.dump(1) + "\n");
}

}  // namespace sphlume
