#include "io/tool_series.hpp"

#include "io/series.hpp"

namespace sphlume {

ToolSeries::ToolSeries(const Text& stem, std::vector<std::string> endings, ToolFiles& files)
    : stem_(stem.value), endings_(std::move(endings)), files_(files) {
  files.claim({series_name(stem_, endings_.front()), stem.where});
  for (const std::string& ending : endings_) files.numbered.emplace_back(stem_, ending);
}

void ToolSeries::add(double t, const std::function<void(const std::vector<std::filesystem::path>&)>& write) {
  if (!files_.folder) return;
  std::vector<std::filesystem::path> paths;
  for (const std::string& ending : endings_) {
    const std::string name = frame_name(stem_, times_.size(), ending);
    files_.announce(name);
    paths.push_back(*files_.folder / name);
  }
  write(paths);
  times_.push_back(t);
  list_frames(*files_.folder, stem_, times_, endings_.front());
}

void ToolSeries::serialize(const State& state) {
  state.serialize("times", times_);
  if (!state.is_loading() || !files_.folder) return;
  state.afterwards([this, folder = *files_.folder] {
    list_frames(folder, stem_, times_, endings_.front());
    for (const std::string& ending : endings_) remove_frames(folder, stem_, times_.size(), ending);
  });
}

}  // namespace sphlume
