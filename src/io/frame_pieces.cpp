#include "io/frame_pieces.hpp"

#include "comm/id_merge.hpp"

namespace sphlume {
namespace {

SetFrame without_rows(const SetFrame& frame) {
  SetFrame empty{frame.t, frame.dims, {}, {}};
  for (const PointArray& array : frame.arrays)
    empty.arrays.push_back({array.name, array.number, array.components, {}});
  return empty;
}

/// The rows [begin, end) of every rank, in the order of their ids, for the first rank.
SetFrame merge_rows(const SetFrame& own, size_t begin, size_t end, const Ranks& ranks) {
  const auto own_rows = [&](std::span<const std::byte> all, size_t size) {
    return all.subspan(begin * size, (end - begin) * size);
  };
  const IdMerge by_id(own_rows(own.arrays.front().values, sizeof(std::uint64_t)), ranks);
  SetFrame piece = without_rows(own);
  piece.points = from_bytes<std::vector<Point>>(
      by_id.merge(own_rows(std::as_bytes(std::span(own.points)), sizeof(Point)), sizeof(Point)));
  for (size_t k = 0; k < own.arrays.size(); ++k) {
    const PointArray& array = own.arrays[k];
    const size_t size = array.components * Type{array.number}.bytes();
    piece.arrays[k].values = by_id.merge(own_rows(array.values, size), size);
  }
  return piece;
}

}  // namespace

FramePieces::FramePieces(const SetFrame& own, const Ranks& ranks) : count(ranks.sum(own.points.size())) {
  // A piece is then no larger than a rank's mean share.
  const size_t most_rows = count / ranks.size() / ranks.size() + 1;
  for_each = [&own, ranks, most_rows](const Visit& visit) {
    const auto ids = from_bytes<std::vector<std::uint64_t>>(own.arrays.front().values);
    size_t begin = 0;
    for (std::uint64_t limit = 0; limit != UINT64_MAX;) {
      limit = std::ranges::min(
          ranks.all_gather(begin + most_rows < ids.size() ? ids[begin + most_rows] : UINT64_MAX));
      const size_t end = std::ranges::lower_bound(ids, limit) - ids.begin();
      const SetFrame piece = merge_rows(own, begin, end, ranks);
      if (ranks.is_first()) visit(piece);
      begin = end;
    }
  };
}

SetFrame FramePieces::joined() const {
  SetFrame whole;
  for_each([&](const SetFrame& piece) {
    if (whole.arrays.empty()) whole = without_rows(piece);
    whole.points.insert(whole.points.end(), piece.points.begin(), piece.points.end());
    for (size_t k = 0; k < piece.arrays.size(); ++k)
      std::ranges::copy(piece.arrays[k].values, std::back_inserter(whole.arrays[k].values));
  });
  return whole;
}

}  // namespace sphlume
