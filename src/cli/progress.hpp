// One line that shows how far a run is, and how long it has left.
#pragma once

#include "core/stopwatch.hpp"
#include "server/calc_server.hpp"

namespace sphlume {

/// On a terminal it redraws itself. Into a file or a pipe it prints at most ten lines, and so it does under
/// mpirun, which passes for a terminal wherever its output goes.
class Progress {
 public:
  /// Parts are from 0 to 1.
  Progress(double first_part, const Ranks& ranks);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void update(double part, const Clock& clock);
  /// Makes way for other lines.
  void clear() const;

 private:
  Stopwatch watch_;
  bool terminal_;
  double first_part_;
  double shown_at_ = 0;
  double shown_part_ = 0;
};

}  // namespace sphlume
