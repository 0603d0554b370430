#include "core/set_mask.hpp"

#include <algorithm>

namespace sphlume {

bool SetMask::contains(size_t set) const {
  const auto range = std::ranges::upper_bound(ranges_, set, {}, &Range::end);
  return range != ranges_.end() && range->begin <= set;
}

std::optional<size_t> SetMask::single() const {
  if (ranges_.size() != 1 || ranges_.front().end != ranges_.front().begin + 1) return std::nullopt;
  return ranges_.front().begin;
}

std::vector<SetMask::Range> SetMask::ranges_among(const SetMask& candidates) const {
  std::vector<Range> wide = (*this | (every_set - candidates)).ranges_;
  std::erase_if(wide, [&](const Range& range) { return !meets(SetMask(range)); });
  return wide;
}

std::vector<std::uint8_t> SetMask::bitmap() const {
  std::vector<std::uint8_t> bits(removed_set / 8 + 1);
  for (const auto& [begin, end] : ranges_) {
    for (size_t set = begin; set < end; ++set) bits[set / 8] |= 1U << set % 8;
  }
  return bits;
}

SetMask SetMask::combined(const SetMask& other, bool (*rule)(bool, bool)) const {
  std::vector<size_t> bounds;
  for (const SetMask* mask : {this, &other}) {
    for (const auto& [begin, end] : mask->ranges_) bounds.insert(bounds.end(), {begin, end});
  }
  std::ranges::sort(bounds);
  SetMask result;
  bool was_in = false;
  for (const size_t set : bounds) {
    const bool is_in = rule(contains(set), other.contains(set));
    if (is_in && !was_in) result.ranges_.push_back({set, set});
    if (was_in) result.ranges_.back().end = set;
    was_in = is_in;
  }
  return result;
}

SetMask SetMask::operator|(const SetMask& other) const {
  return combined(other, [](bool a, bool b) { return a || b; });
}

SetMask SetMask::operator&(const SetMask& other) const {
  return combined(other, [](bool a, bool b) { return a && b; });
}

SetMask SetMask::operator-(const SetMask& other) const {
  return combined(other, [](bool a, bool b) { return a && !b; });
}

}  // namespace sphlume
