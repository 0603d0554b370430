// Writes the sets as their `Save` elements say, and the state file that resumes from them.
#pragma once

#include <future>

#include "aquagpusph/file_names.hpp"
#include "aquagpusph/unsorter.hpp"

namespace sphlume::aquagpusph {

class Saver {
 public:
  explicit Saver(Context& context);

  /// Takes the particles from the device, and writes them on another thread. A state that has failed gets no
  /// state file, so the last good one stays.
  void save(bool with_state);
  /// Until all is on disk. Throws if that failed.
  void wait();

 private:
  struct Set {
    std::string format;
    Unsorter unsorter;
    CountedName name;
    std::string series_name;
    std::vector<std::pair<std::string, double>> series;
  };

  void write(Set& set, const std::string& file, const std::vector<Column>& columns, double t) const;

  Context& context_;
  std::vector<Set> sets_;
  std::string state_name_;
  std::future<void> writing_;
};

/// The significant digits of the numbers in a file of particles.
inline int digits_of(const Layout& layout) { return layout.index == Number::u64 ? 16 : 7; }

}  // namespace sphlume::aquagpusph
