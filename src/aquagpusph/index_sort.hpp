// The server's radix sort, with permutations as wide as the case's `size_t`.
#pragma once

#include "aquagpusph/context.hpp"

namespace sphlume::aquagpusph {

class IndexSort {
 public:
  /// The element's `perm` and `inv_perm` must have room for `count` indices.
  IndexSort(const Element& element, const Variable& keys, std::uint32_t count, Context& context);

  /// The keys may be known to fit in `bits`.
  void run(std::optional<int> bits);
  [[nodiscard]] Access access() const;

 private:
  CalcServer& server_;
  const Variable& keys_;
  const Variable& perm_;
  const Variable& inverse_;
  std::uint32_t count_;
  std::unique_ptr<Sort> sort_;
  /// For 64-bit indices alone.
  Buffer narrow_;
  Program widening_;
};

}  // namespace sphlume::aquagpusph
