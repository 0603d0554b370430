#include "io/recorder.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "io/vtkhdf.hpp"

namespace sphlume {
namespace {

std::string frame_name(const std::string& set, size_t number) {
  return fmt::format("frames/{}_{:05}.hdf", set, number);
}

/// The newest frame first, and then the series that names it, so that the series is always whole.
void write_set(const std::filesystem::path& folder, const std::string& set, const SetFrame& frame,
               const std::vector<double>& times) {
  replace_file(folder / frame_name(set, times.size() - 1),
               [&](const auto& temporary) { write_vtkhdf(temporary, frame); });
  nlohmann::ordered_json series{{"file-series-version", "1.0"}};
  for (size_t k = 0; k < times.size(); ++k)
    series["files"].push_back({{"name", frame_name(set, k)}, {"time", times[k]}});
  replace_file(folder / (set + ".hdf.series"), series.dump(1) + "\n");
}

}  // namespace

bool Schedule::take(double t) {
  if (t < next_) return false;
  if (interval_ > 0) next_ = (std::floor(t / interval_ + 1e-9) + 1) * interval_;
  return true;
}

Recorder::Recorder(const std::filesystem::path& folder, const OutputPlan& plan, bool with_frames,
                   CalcServer& server)
    : folder_(folder),
      plan_(plan),
      with_frames_(with_frames),
      server_(server),
      frames_due_(plan.frame_interval),
      probes_due_(plan.probe_interval),
      totals_(folder / "totals.csv", plan.totals.headers()) {
  if (!plan.probes.empty()) probes_.emplace(folder / "probes.csv", plan.probes.headers());
}

void Recorder::record() { write(frames_due_.take(server_.clock.t), probes_due_.take(server_.clock.t)); }

void Recorder::close(bool failed) {
  failed ? write_frame() : write(true, true);
  wait();
}

void Recorder::wait() {
  if (writing_.valid()) writing_.get();
}

void Recorder::write(bool frame, bool probes) {
  if (!frame && !probes) return;
  const std::uint64_t step = server_.clock.steps;
  if (frame && std::exchange(last_frame_, step) != step) write_frame();
  if (std::exchange(last_totals_, step) != step) {
    server_.run(Phase::probes);
    totals_.add(plan_.totals.row(server_));
  }
  if (probes && probes_ && std::exchange(last_probes_, step) != step) probes_->add(plan_.probes.row(server_));
}

/// One frame at a time is in flight, which bounds the memory when the disk is slower than the device.
void Recorder::write_frame() {
  if (!with_frames_) return;
  wait();
  // ParaView shows only one of the frames that share a time.
  const double earliest = frame_times_.empty() ? 0 : std::nextafter(frame_times_.back(), HUGE_VAL);
  frame_times_.push_back(std::max(server_.clock.t, earliest));
  writing_ = std::async(std::launch::async, [snapshot = Snapshot(server_, plan_.fields), folder = folder_,
                                             times = frame_times_, sets = server_.particles.sets.all()] {
    for (size_t k = 0; k < sets.size(); ++k) write_set(folder, sets[k].name, snapshot.set(k), times);
  });
}

}  // namespace sphlume
