// The frames of a run, and for each set the series that lists them.
#pragma once

#include <future>

#include "io/output_plan.hpp"
#include "io/snapshot.hpp"

namespace sphlume {

class FrameWriter {
 public:
  FrameWriter(std::filesystem::path folder, const OutputPlan& plan, CalcServer& server)
      : folder_(std::move(folder)), plan_(plan), server_(server) {}

  /// Takes the particles from the device, and writes them on another thread. One frame at a time is in
  /// flight, which bounds the memory when the disk is slower than the device. Several ranks write it before
  /// they return, each its own part.
  void add();
  /// Until the frame that is being written is on disk. Throws if that failed.
  void wait();
  /// Loading drops the frames that came after the checkpoint.
  void serialize(const State& state);

  [[nodiscard]] std::filesystem::path series_path(const std::string& set) const;

 private:
  [[nodiscard]] std::string name_of(const std::string& set, size_t number) const;
  void write(const FrameSeries& series) const;
  void drop_later(const std::string& set) const;

  std::filesystem::path folder_;
  const OutputPlan& plan_;
  CalcServer& server_;
  Numbers times_;
  Snapshot snapshot_;
  std::future<void> writing_;
};

}  // namespace sphlume
