// Gathers the mistakes of a case, so that one run of the program reports them all.
#pragma once

#include <functional>

#include "core/error.hpp"

namespace sphlume {

/// Ends a check that needs what is not known yet, or what has a mistake of its own. Only validation meets
/// it.
struct Unknown : std::exception {};

class Mistakes {
 public:
  /// Each is kept once. Raises them all when there are more than would be shown.
  void add(const CaseError& error);
  /// Returns whether the check got to its end.
  bool attempt(const std::function<void()>& check);
  /// Throws them as one CaseError, in the order of their lines, unless there are none.
  void raise() const;

 private:
  std::vector<Text> found_;
};

}  // namespace sphlume
