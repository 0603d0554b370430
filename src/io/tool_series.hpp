// Numbered files that a tool writes among the frames, and the series that lists them.
#pragma once

#include "core/state.hpp"
#include "server/tool_files.hpp"

namespace sphlume {

/// But for its making, it is for the first rank alone.
class ToolSeries {
 public:
  /// Each time has a file with each of the `endings`. The series lists those with the first.
  ToolSeries(const Text& stem, std::vector<std::string> endings, ToolFiles& files);

  /// `write` gets the path of each file, in the order of the endings.
  void add(double t, const std::function<void(const std::vector<std::filesystem::path>&)>& write);
  /// Loading drops the files that came after the checkpoint.
  void serialize(const State& state);

 private:
  std::string stem_;
  std::vector<std::string> endings_;
  const ToolFiles& files_;
  Numbers times_;
};

}  // namespace sphlume
