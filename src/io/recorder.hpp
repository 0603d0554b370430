// Writes frames and rows of the tables as they fall due.
#pragma once

#include <future>

#include "io/output_plan.hpp"

namespace sphlume {

/// Falls due on the first step at or after each multiple of its interval.
class Schedule {
 public:
  explicit Schedule(double interval) : interval_(interval) {}
  /// Whether it is due at `t`. If so, it moves on.
  bool take(double t);

 private:
  double interval_;
  double next_ = 0;
};

class Recorder {
 public:
  Recorder(const std::filesystem::path& folder, const OutputPlan& plan, bool with_frames, CalcServer& server);

  /// At the start, and after each step but the last.
  void record();
  /// The closing frame and rows, unless this state has them already. Returns when all is on disk.
  /// After a failure, which leaves a step half done, there is a frame but no rows.
  void close(bool failed);
  /// Until the frame that is being written is on disk. Throws if that failed.
  void wait();

 private:
  void write(bool frame, bool probes);
  void write_frame();

  std::filesystem::path folder_;
  const OutputPlan& plan_;
  bool with_frames_;
  CalcServer& server_;
  Schedule frames_due_, probes_due_;
  CsvFile totals_;
  std::optional<CsvFile> probes_;
  std::vector<double> frame_times_;
  /// The step after which each was last written.
  std::optional<std::uint64_t> last_frame_, last_totals_, last_probes_;
  std::future<void> writing_;
};

}  // namespace sphlume
