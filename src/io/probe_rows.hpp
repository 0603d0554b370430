// The rows of probes.csv in a case with levels of spacing.
#pragma once

#include "io/output_plan.hpp"
#include "io/schedule.hpp"

namespace sphlume {

/// Each level samples its own share of the probes at its own steps. A row has the time of a sample of the
/// finest level that has a share, to which the coarser ones' are interpolated.
class ProbeRows {
 public:
  ProbeRows(const OutputPlan& plan, CalcServer& server);
  ProbeRows(const ProbeRows&) = delete;
  ProbeRows& operator=(const ProbeRows&) = delete;

  /// Between steps of the coarsest level, whose probes have been run. Takes that level's sample, and any that
  /// the others lack, and returns the rows that are then complete.
  std::vector<Numbers> take();
  void serialize(const State& state);

 private:
  struct Share {
    CalcServer& server;
    const Columns& columns;
    Schedule due;
    /// The last of the earlier rows' samples, and those since.
    std::vector<Numbers> samples;

    void sample();
    [[nodiscard]] double at(double t, size_t column) const;
  };

  std::deque<Share> levels_;
  bool has_begun_ = false;
};

}  // namespace sphlume
