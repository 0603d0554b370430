// Rows that are spread over the ranks, each rank's in the order of their ids, as one table in that order.
#pragma once

#include "comm/ranks.hpp"

namespace sphlume {

/// The table is on the first rank. On the others it has no rows.
class IdMerge {
 public:
  /// Takes this rank's ids, of 64 bits each.
  IdMerge(std::span<const std::byte> ids, Ranks ranks);

  [[nodiscard]] size_t rows() const { return owners_.size(); }
  /// From this rank's rows of `size` bytes each to the table, and back.
  [[nodiscard]] Bytes merge(std::span<const std::byte> own, size_t size) const;
  [[nodiscard]] Bytes split(std::span<const std::byte> table) const;

 private:
  Ranks ranks_;
  /// Each row's id and rank.
  std::vector<std::pair<std::uint64_t, size_t>> owners_;
};

}  // namespace sphlume
