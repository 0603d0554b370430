// The named sets of particles, and lists of them.
#pragma once

#include "core/types.hpp"

namespace sphlume {

struct ParticleSet {
  std::string name;
  Family family = Family::fluids;
  Location where;
  /// On all ranks.
  std::uint64_t initial_count = 0;
  /// The mean of its positions at the start.
  Point initial_centre{};
};

class Sets {
 public:
  /// Refuses a name that is taken, or that cannot be part of a file's name or of a list.
  void add(const ParticleSet& set);
  void note_start(size_t set, std::uint64_t count, const Point& centre) {
    sets_[set].initial_count = count;
    sets_[set].initial_centre = centre;
  }

  [[nodiscard]] const std::vector<ParticleSet>& all() const { return sets_; }
  [[nodiscard]] SetMask mask_of(Family family) const;
  [[nodiscard]] SetMask mask_of_all() const;
  /// The whole of every family that has a set in `mask`.
  [[nodiscard]] SetMask whole_families(SetMask mask) const;
  /// A list of sets and of the groups `fluids`, `solids` and `all`.
  [[nodiscard]] SetMask parse(const Text& list) const;
  [[nodiscard]] std::string describe(SetMask mask) const;

 private:
  [[nodiscard]] std::vector<std::pair<std::string, SetMask>> named_masks() const;

  std::vector<ParticleSet> sets_;
};

inline constexpr std::array families{Family::fluids, Family::solids, Family::others};

inline bool has_set(SetMask mask, size_t set) { return (mask >> set & 1) != 0; }

}  // namespace sphlume
