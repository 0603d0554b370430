// The dialect's main loop. Time is moved on by the case's own tools.
#pragma once

#include <algorithm>

#include "aquagpusph/html_log.hpp"
#include "aquagpusph/saver.hpp"

namespace sphlume::aquagpusph {

class Run {
 public:
  /// Sets the case up, and loads its particles.
  Run(Description description, int dims, Device& device, const Ranks& ranks, HtmlLog& log);

  [[nodiscard]] bool is_over() const { return is_over_; }
  /// Returns whether a frame was due. Call it until none is, before each step.
  bool save_if_due();
  void step();
  /// Saves a run that has been interrupted, and returns when all is on disk.
  void close();

  CalcServer& server() { return context_.server; }
  double part_done() { return std::clamp(context_.part_done(), 0.0, 1.0); }
  [[nodiscard]] std::uint32_t particles() const { return context_.particles(); }
  /// The latest line of each report for the screen.
  [[nodiscard]] std::string screen() const;
  /// Of this run segment, and without its frames.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] double loop_seconds() const { return loop_seconds_; }

 private:
  void apply(const Element& option);
  bool has_finished();
  bool is_frame_due();
  void save();
  void log_failure();
  size_t count_removed();

  Context context_;
  HtmlLog& log_;
  Saver saver_;
  float frames_per_second_ = 0;
  double steps_per_frame_ = 0;
  /// When the last frame was due.
  float frame_time_ = 0;
  double frame_iter_ = 0;
  bool is_over_ = false;
  std::uint64_t steps_ = 0;
  double loop_seconds_ = 0;
  size_t first_removed_ = 0, removed_ = 0;
};

}  // namespace sphlume::aquagpusph
