// One line that shows how far a run is, and how long it has left.
#pragma once

#include <chrono>

#include "server/calc_server.hpp"

namespace sphlume {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// On a terminal it redraws itself. Into a file or a pipe it prints at most ten lines.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void update(const Clock& clock);

 private:
  Stopwatch watch_;
  bool terminal_;
  double shown_at_ = 0;
  double shown_part_ = 0;
};

}  // namespace sphlume
