// Running totals on the device, with the same bits every time.
#pragma once

#include "primitives/combination.hpp"

namespace sphlume {

class Scan {
 public:
  /// What each element of the result combines.
  enum class Form {
    exclusive,   ///< the elements before it
    inclusive,   ///< those and itself
    with_total,  ///< as exclusive, and one more element at the end has them all
  };

  /// The null must be an identity.
  explicit Scan(Device& device, const Combination& how = Combination::named("sum", {Number::u32}));

  /// `out` may be `in`.
  void run(const Buffer& in, std::uint32_t count, Form form, const Buffer& out);
  /// Turns counts into the places at which they start, and the end of the last.
  void to_offsets(const Buffer& counts, std::uint32_t count) { run(counts, count, Form::with_total, counts); }

 private:
  Device& device_;
  size_t item_bytes_;
  Program program_;
  Buffer null_, sums_;
};

}  // namespace sphlume
