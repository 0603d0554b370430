#include "io/series.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/files.hpp"

namespace sphlume {

std::string series_name(const std::string& set, const std::string& format) {
  return fmt::format("{}.{}.series", set, format);
}

std::string frame_name(const std::string& set, size_t number, const std::string& format) {
  return fmt::format("frames/{}_{:05}.{}", set, number, format);
}

/// From the last back, so that what a killed run leaves of them has no gap.
void remove_frames(const std::filesystem::path& folder, const std::string& set, size_t first,
                   const std::string& format) {
  size_t end = first;
  while (std::filesystem::exists(folder / frame_name(set, end, format))) ++end;
  while (end-- > first) std::filesystem::remove(folder / frame_name(set, end, format));
}

void list_frames(const std::filesystem::path& folder, const std::string& set,
                 const std::vector<double>& times, const std::string& format) {
  const std::filesystem::path path = folder / series_name(set, format);
  if (times.empty()) return static_cast<void>(std::filesystem::remove(path));
  std::vector<std::pair<std::string, double>> frames;
  frames.reserve(times.size());
  for (const double time : times) frames.emplace_back(frame_name(set, frames.size(), format), time);
  write_series(path, frames);
}

void write_series(const std::filesystem::path& path,
                  const std::vector<std::pair<std::string, double>>& frames) {
  nlohmann::ordered_json series{{"file-series-version", "1.0"}};
  for (const auto& [name, time] : frames) series["files"].push_back({{"name", name}, {"time", time}});
  replace_file(path, series.dump(1) + "\n");
}

}  // namespace sphlume
