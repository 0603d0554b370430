// The JSON file that tells ParaView of frames and their times.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sphlume {

/// Names are relative to the series' own folder.
void write_series(const std::filesystem::path& path,
                  const std::vector<std::pair<std::string, double>>& frames);

}  // namespace sphlume
