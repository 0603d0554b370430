// How a reduction or a scan makes one value of two.
#pragma once

#include "core/types.hpp"
#include "device/device.hpp"

namespace sphlume {

struct Combination {
  Type type;
  /// OpenCL C that sets `c` from `a` and `b`. For matrices it acts on each row.
  std::string statement;
  /// The result for no values.
  Numbers null;
  /// For a type that the case format lacks: OpenCL C that declares it as `item`. It is then combined whole.
  std::string declarations;

  /// "sum", "min" or "max", with its identity as the null.
  static Combination named(const std::string& op, const Type& type);

  /// Compiles a shipped file that uses `item` and `combine(a, b)`.
  Program build(Device& device, const std::string& resource) const;
};

}  // namespace sphlume
