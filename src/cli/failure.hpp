// What the program says and returns when a command has failed.
#pragma once

#include <iostream>

#include "core/error.hpp"

namespace sphlume {

inline constexpr int run_failed = 1;
inline constexpr int input_is_wrong = 2;

/// Returns the exit status.
inline int report_failure(const std::exception& error, bool aloud) {
  const bool is_refusal = dynamic_cast<const CaseError*>(&error) != nullptr;
  if (aloud) std::cerr << (is_refusal ? "" : "The run failed: ") << error.what() << '\n';
  return is_refusal ? input_is_wrong : run_failed;
}

}  // namespace sphlume
