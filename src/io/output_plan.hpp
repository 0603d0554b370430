// What a case asks to have written, and how often.
#pragma once

#include "io/table.hpp"

namespace sphlume {

/// The sets that are in one series of frames.
struct FrameSeries {
  std::string name;
  SetMask sets;
};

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
  /// One of `frame_formats`.
  std::string format;
  bool compress = false;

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
