// Writes frames and rows of the tables, and has samples taken, as they fall due.
#pragma once

#include <future>

#include "io/frames.hpp"
#include "io/probe_rows.hpp"

namespace sphlume {

class Recorder {
 public:
  /// Writes nothing yet.
  Recorder(const std::filesystem::path& folder, const OutputPlan& plan, bool with_frames, CalcServer& server);

  /// What is due: at the start, and after each step but one that was cut short to reach the end.
  void record();
  /// The closing frame and rows, unless this state has them already. Returns when all is on disk.
  /// After a failure, which leaves a step half done, there is a frame but no rows.
  void close(bool failed);
  /// Returns when the rows and frames so far are written.
  void wait();
  /// The same for the rows alone.
  void wait_for_rows();
  /// Call `wait` before saving.
  void serialize(const State& state);

  FrameWriter frames;

 private:
  void write(bool frame, bool probes);
  void write_bodies();

  const OutputPlan& plan_;
  bool with_frames_;
  CalcServer& server_;
  Schedule frames_due_, probes_due_;
  CsvFile totals_, probes_, bodies_;
  std::optional<ProbeRows> of_levels_;
  /// The step after which each was last written.
  std::uint64_t last_frame_ = UINT64_MAX, last_totals_ = UINT64_MAX, last_probes_ = UINT64_MAX;
  /// A row of many bodies takes as long as a step, so it is written beside the next ones.
  std::future<void> bodies_written_;
};

}  // namespace sphlume
