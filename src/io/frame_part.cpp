#include "io/frame_part.hpp"

#include <numeric>

#include "io/shared_file.hpp"

namespace sphlume {
namespace {

using Ids = std::vector<std::uint64_t>;

/// Each rank asks for a `row` of the `total`, and all find by bisection an id that has so many below it.
/// Returns how many of this rank's ids are below each of those, and then their count.
Ids split_ids(const Ids& ids, size_t row, size_t total, const Ranks& ranks) {
  // No two are the same, so with no gaps among them there is nothing to search.
  std::uint64_t low = std::ranges::min(ranks.all_gather(ids.empty() ? UINT64_MAX : ids.front())) + row;
  std::uint64_t high = ranks.most(ids.empty() ? 0 : ids.back()) + 1 - (total - row);
  while (true) {
    const bool is_found = !ranks.any(low < high);
    const std::uint64_t middle = low + (high - low) / 2;
    Ids below = ranks.all_gather(middle);
    for (std::uint64_t& each : below) each = std::ranges::lower_bound(ids, each) - ids.begin();
    if (is_found) {
      below.push_back(ids.size());
      return below;
    }
    below = ranks.all_to_all_counts(below);
    if (std::reduce(below.begin(), below.end()) < row) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
}

/// Gives rank k the rows from `splits[k]` on. Returns those for this rank, in the order of their senders.
Bytes deal_rows(std::span<const std::byte> rows, size_t size, const Ids& splits, const Ranks& ranks) {
  std::vector<Bytes> parts(ranks.size());
  for (size_t k = 0; k < parts.size(); ++k)
    parts[k] = to_bytes(rows.subspan(splits[k] * size, (splits[k + 1] - splits[k]) * size));
  Bytes arrived;
  for (const Bytes& part : ranks.all_to_all(std::move(parts)))
    arrived.insert(arrived.end(), part.begin(), part.end());
  return arrived;
}

}  // namespace

FramePart sort_across_ranks(SetFrame own, Packing packing, const Ranks& ranks) {
  const size_t total = ranks.sum(own.points.size());
  if (!ranks.are_several() || total == 0) return {std::move(own), 0, total};
  const size_t first = share_of_blocks(total, chunk_rows(total, packing), ranks).first;
  const Bytes& own_ids = own.arrays.front().values;
  const Ids splits = split_ids(from_bytes<Ids>(own_ids), first, total, ranks);

  const auto ids = from_bytes<Ids>(deal_rows(own_ids, sizeof(std::uint64_t), splits, ranks));
  std::vector<size_t> order(ids.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t row) { return ids[row]; });
  const auto sorted = [&](std::span<const std::byte> rows, size_t size) {
    const Bytes arrived = deal_rows(rows, size, splits, ranks);
    Bytes in_order(arrived.size());
    for (size_t k = 0; k < order.size(); ++k)
      std::memcpy(&in_order[k * size], &arrived[order[k] * size], size);
    return in_order;
  };
  own.points = from_bytes<std::vector<Point>>(sorted(std::as_bytes(std::span(own.points)), sizeof(Point)));
  for (PointArray& array : own.arrays)
    array.values = sorted(array.values, array.components * Type{array.number}.bytes());
  return {std::move(own), first, total};
}

Bytes rising_numbers(std::int64_t first, size_t count) {
  Bytes numbers(count * sizeof first);
  for (size_t k = 0; k < count; ++k, ++first) std::memcpy(&numbers[k * sizeof first], &first, sizeof first);
  return numbers;
}

}  // namespace sphlume
