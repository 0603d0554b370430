// A case on its way to its end, with its output folder and its checkpoints.
#pragma once

#include "core/stopwatch.hpp"
#include "io/folder.hpp"
#include "io/recorder.hpp"
#include "run/identity.hpp"
#include "run/log_file.hpp"
#include "run/progress_file.hpp"
#include "run/summary.hpp"
#include "setup/simulation.hpp"

namespace sphlume {

struct RunOptions {
  std::filesystem::path folder;
  Earlier earlier = Earlier::refuse;
  bool plain = false;
  bool frames = true;
  bool checkpoints = true;
  /// Of wall time.
  double checkpoint_seconds = HUGE_VAL;
};

class Run {
 public:
  /// Sets the case up, and loads the checkpoint that is to be resumed. Whatever it refuses, it changes no
  /// file.
  Run(CaseDescription description, Device& device, RunOptions options);

  [[nodiscard]] CalcServer& server() const { return *simulation_.server; }
  /// The run that was to be resumed has reached this end before, so there is no need to begin.
  [[nodiscard]] bool is_done_already() const { return is_done_already_; }

  /// Readies the folder, and runs the set-up phase with the first frame unless that has been done.
  void begin() {
    prepare();
    record_start();
  }
  /// Its two halves, between which the first state may still be changed.
  void prepare();
  void record_start();
  [[nodiscard]] bool can_step() const { return !outcome.failure && !server().clock.over(); }
  void step();
  /// For a program that may read the tables between steps.
  void wait_for_rows() {
    attempt([&] { recorder_.wait_for_rows(); });
  }
  /// The last checkpoint, frame and rows, and the summary. Call it after a failure too.
  void close();
  /// Lets another run have the folder.
  void release() {
    log_.reset();
    folder_.reset();
  }

  [[nodiscard]] std::filesystem::path series_path(size_t set) const {
    const auto has_it = [&](const FrameSeries& series) { return series.sets.contains(set); };
    return recorder_.frames.series_path(std::ranges::find_if(simulation_.output.series, has_it)->name);
  }

  /// `begin`, `step` and `close` put their first failure on any rank here, and do not throw it.
  Outcome outcome;

 private:
  [[nodiscard]] const Ranks& ranks() const { return server().device.ranks; }
  [[nodiscard]] FolderUse folder_use() const;
  void load(const State& state);
  void save();
  void check_losses();
  void serialize_progress(const State& state);
  void start_afresh();
  void ready_folder();
  void attempt(const std::function<void()>& work);

  CaseDescription description_;
  RunOptions options_;
  std::optional<LogFile> log_;
  std::unique_ptr<Archive> earlier_;
  Simulation simulation_;
  Identity identity_;
  Recorder recorder_;
  /// On the first rank.
  std::optional<OutputFolder> folder_;
  ProgressFile progress_;
  bool is_done_already_ = false;
  /// The step whose state the checkpoint on disk holds. The first checkpoint holds none.
  std::optional<std::uint64_t> saved_step_;
  Stopwatch since_saved_;
  double last_dt_ = 0;
};

}  // namespace sphlume
