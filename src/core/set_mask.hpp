// The numbers of a case's sets of particles, and choices among them.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace sphlume {

/// What the field `particle.set` holds.
using SetNumber = std::uint16_t;
/// The set of a particle that is waiting to be dropped.
inline constexpr SetNumber removed_set = 0xffff;
/// And of one that has gone to another rank.
inline constexpr SetNumber moved_set = 0xfffe;
inline constexpr size_t max_sets = moved_set;

/// Some of the sets. It is kept as ranges, so a thousand bodies in a row cost what one does.
class SetMask {
 public:
  struct Range {
    size_t begin = 0, end = 0;
    auto operator<=>(const Range&) const = default;
  };

  SetMask() = default;
  explicit SetMask(Range range) : ranges_{range} {}
  static SetMask of(size_t set) { return SetMask(Range{set, set + 1}); }

  [[nodiscard]] bool empty() const { return ranges_.empty(); }
  [[nodiscard]] bool contains(size_t set) const;
  [[nodiscard]] bool meets(const SetMask& other) const { return !(*this & other).empty(); }
  /// Its set, if it has exactly one.
  [[nodiscard]] std::optional<size_t> single() const;
  [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }
  /// The fewest ranges that pick it out from among the `candidates`.
  [[nodiscard]] std::vector<Range> ranges_among(const SetMask& candidates) const;
  /// For `is_among` in `prelude.cl`.
  [[nodiscard]] std::vector<std::uint8_t> bitmap() const;

  auto operator<=>(const SetMask&) const = default;
  SetMask operator|(const SetMask& other) const;
  SetMask operator&(const SetMask& other) const;
  SetMask operator-(const SetMask& other) const;
  SetMask& operator|=(const SetMask& other) { return *this = *this | other; }

 private:
  /// The sets for which `rule(is in this, is in the other)` holds.
  SetMask combined(const SetMask& other, bool (*rule)(bool, bool)) const;

  /// In order, and with gaps between them.
  std::vector<Range> ranges_;
};

inline const SetMask every_set{SetMask::Range{0, max_sets}};

}  // namespace sphlume
