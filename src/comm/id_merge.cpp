#include "comm/id_merge.hpp"

namespace sphlume {

IdMerge::IdMerge(std::span<const std::byte> ids, Ranks ranks) : ranks_(std::move(ranks)) {
  const std::vector<Bytes> lists = ranks_.collect(to_bytes(ids));
  for (size_t rank = 0; rank < lists.size(); ++rank) {
    for (const std::uint64_t id : from_bytes<std::vector<std::uint64_t>>(lists[rank]))
      owners_.emplace_back(id, rank);
  }
  std::ranges::stable_sort(owners_);
}

Bytes IdMerge::merge(std::span<const std::byte> own, size_t size) const {
  const std::vector<Bytes> parts = ranks_.collect(to_bytes(own));
  std::vector<size_t> taken(parts.size());
  Bytes table(rows() * size);
  for (size_t row = 0; row < rows(); ++row) {
    const size_t rank = owners_[row].second;
    std::memcpy(&table[row * size], &parts[rank][size * taken[rank]++], size);
  }
  return table;
}

Bytes IdMerge::split(std::span<const std::byte> table) const {
  std::vector<Bytes> parts(ranks_.size());
  for (size_t row = 0; row < rows(); ++row) {
    const size_t size = table.size() / rows();
    std::ranges::copy(table.subspan(row * size, size), std::back_inserter(parts[owners_[row].second]));
  }
  return ranks_.all_to_all(std::move(parts)).front();
}

}  // namespace sphlume
