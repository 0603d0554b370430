// The named sets of particles, and lists of them.
#pragma once

#include <map>

#include "core/types.hpp"

namespace sphlume {

struct ParticleSet {
  std::string name;
  /// What its particles are.
  Family kind = Family::fluids;
  Location where;
  /// If it is a copy, the name that stands for all of them.
  std::string group;
  bool has_nodes = false;
  /// On all ranks.
  std::uint64_t initial_count = 0;
  /// The mean of its positions at the start.
  Point initial_centre{};
  /// Of nodes: how many are within a holder, and how many beside one.
  std::array<std::uint64_t, 2> held{};
  /// Where they are stored.
  Family family = kind;
};

class Sets {
 public:
  /// Refuses a name that is taken, or that cannot be part of a file's name or of a list.
  void add(const ParticleSet& set);
  void note_start(size_t set, std::uint64_t count, const Point& centre) {
    sets_[set].initial_count = count;
    sets_[set].initial_centre = centre;
  }

  void note_held(size_t set, bool is_beside) { ++sets_[set].held[is_beside ? 1 : 0]; }

  [[nodiscard]] const std::vector<ParticleSet>& all() const { return sets_; }
  [[nodiscard]] const SetMask& mask_of(Family family) const {
    return of_families_[static_cast<size_t>(family)];
  }
  /// In whichever family.
  [[nodiscard]] const SetMask& solids() const { return solids_; }
  [[nodiscard]] SetMask mask_of_all() const;
  /// A list of sets and of the groups `fluids`, `solids` and `all`.
  [[nodiscard]] SetMask parse(const Text& list) const;
  [[nodiscard]] std::string describe(const SetMask& mask) const;

 private:
  [[nodiscard]] std::optional<SetMask> find(const std::string& name) const;

  std::vector<ParticleSet> sets_;
  /// The sets, and the groups of copies.
  std::map<std::string, SetMask> named_;
  std::array<SetMask, family_count> of_families_;
  SetMask solids_;
};

inline constexpr std::array families{Family::fluids, Family::solids, Family::others};

}  // namespace sphlume
