// What a case asks to have written, and how often.
#pragma once

#include "io/table.hpp"

namespace sphlume {

/// The sets that are in one series of frames.
struct FrameSeries {
  std::string name;
  SetMask sets;
};

/// Where there are levels, these fields say how much a particle's own level counts there, and the next finer.
/// Frames have those particles in which the first is a half or more, and the second is not.
inline constexpr std::array level_weights{"model.own_weight", "model.finer_weight"};

struct OutputPlan {
  Columns totals;
  Columns probes;
  Columns bodies;
  /// In seconds. Infinite for just the first and the last, and 0 for every step.
  double frame_interval = HUGE_VAL;
  double probe_interval = HUGE_VAL;
  /// One for each set, but that many bodies share one.
  std::vector<FrameSeries> series;
  /// The point data of frames. The first is `id`.
  std::vector<int> fields;
  /// Those and the default ones. A shorter list in the case thus changes no kernel, and so no rounding.
  std::vector<int> kept_fields;
  /// The point data of nodes. They are shown where the last has carried them.
  std::vector<int> node_fields;
  /// Of those fields that frames do not call by their own.
  std::map<int, std::string> names;
  /// The `level_weights`, if the case has them.
  std::vector<int> level_fields;
  /// One of `frame_formats`.
  std::string format;
  bool compress = false;
  /// That of the next finer level, whose probes add to these.
  std::shared_ptr<const OutputPlan> finer;

  /// The variables that the tables read.
  [[nodiscard]] Touched observed() const {
    Touched all = totals.reads();
    merge(all, probes.reads());
    merge(all, bodies.reads());
    return all;
  }
};

OutputPlan plan_output(const CaseDescription& description, CalcServer& server);

}  // namespace sphlume
