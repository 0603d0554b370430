// Compiles OpenCL C from a user's file, so that errors point into that file.
#pragma once

#include "core/error.hpp"
#include "device/device.hpp"

namespace sphlume {

/// The code, behind a directive that gives it its own line numbers.
std::string with_line_numbers(const Text& code);

/// A compiler's complaint about such code, as an error in the case.
CaseError blame(const Text& code, const BuildError& error);

/// Returns what `build` makes of the code.
template <class Build>
auto compile_users(const Text& code, Build build) {
  try {
    return build(with_line_numbers(code));
  } catch (const BuildError& error) {
    throw blame(code, error);
  }
}

}  // namespace sphlume
