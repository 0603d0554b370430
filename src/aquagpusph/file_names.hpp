// The marks in the names of a case's files.
#pragma once

#include <string>

namespace sphlume::aquagpusph {

/// With {mpi_rank} and {version} filled in.
std::string name_for(int rank, const std::string& pattern);

/// A name with a counter, `{index}` or `%d`, that passes over files which are there already.
class CountedName {
 public:
  CountedName(const std::string& pattern, int digits);
  [[nodiscard]] bool has_counter() const;
  /// With no counter it is always the same.
  std::string next();

 private:
  std::string pattern_;
  int digits_;
  size_t index_ = 0;
};

}  // namespace sphlume::aquagpusph
