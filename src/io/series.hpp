// The JSON file that tells ParaView of frames and their times.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sphlume {

/// From the output folder.
std::string series_name(const std::string& set, const std::string& format);
std::string frame_name(const std::string& set, size_t number, const std::string& format);

/// Those from this number on.
void remove_frames(const std::filesystem::path& folder, const std::string& set, size_t first,
                   const std::string& format);

/// Writes the series of a set's frames, which have these times. With no frames, it removes the series.
void list_frames(const std::filesystem::path& folder, const std::string& set,
                 const std::vector<double>& times, const std::string& format);

/// Names are relative to the series' own folder.
void write_series(const std::filesystem::path& path,
                  const std::vector<std::pair<std::string, double>>& frames);

}  // namespace sphlume
