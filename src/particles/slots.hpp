// Where the particles are in the buffers of their fields.
#pragma once

#include "neighbours/neighbours.hpp"
#include "primitives/permute.hpp"
#include "variables/sets.hpp"
#include "variables/variables.hpp"

namespace sphlume {

/// Up to so many, a GPU spends much of a step on launches.
inline constexpr std::uint32_t few_particles = 250'000;

/// Slots [0, count()) hold this rank's particles, family by family, and its ghosts follow. Buffers have room
/// for `capacity`.
class ParticleSlots {
 public:
  ParticleSlots(Device& on, Variables& of) : device(on), variables(of) {
    search.has_ghosts = ranks().are_several();
  }

  Device& device;
  Variables& variables;
  Sets sets;
  /// The frame and the domain hold even if no tool needs neighbours.
  SearchSpec search;
  FamilyStarts starts;
  /// So many more wait behind the others, in no order, for the next sort.
  std::uint32_t newborn = 0;
  std::uint32_t capacity = 0;

  [[nodiscard]] const Ranks& ranks() const { return device.ranks; }
  [[nodiscard]] std::uint32_t count() const { return starts.end(); }
  [[nodiscard]] std::uint32_t count(Family family) const;
  [[nodiscard]] std::uint32_t count(FamilySpan span) const {
    return starts.at[span.end] - starts.at[span.first];
  }

  /// Room for a value of this size for each particle, or for each of some families.
  [[nodiscard]] Buffer allocate(size_t element_bytes, std::optional<FamilySpan> home = {}) const;
  /// Raises the capacity to at least this. Every buffer may be replaced.
  void make_room(std::uint64_t particles);
  /// The slot whose value is the first in a field's buffer.
  [[nodiscard]] std::uint32_t first_slot(const Variable& field) const { return first_slot(field, starts); }
  /// For whatever reads a state field without having declared that: a buffer with a value in every slot. It
  /// is the field's own, unless that has a home.
  [[nodiscard]] Buffer whole(const Variable& field) const { return whole(field, starts); }
  /// The k-th array of 16-byte records, which all sweeps share. It has room for each particle of these
  /// families.
  Buffer& records(size_t k, FamilySpan span = {});

  [[nodiscard]] Points for_search() const;
  Permute& permute();

 protected:
  static std::uint32_t first_slot(const Variable& field, const FamilyStarts& slots);
  [[nodiscard]] Buffer whole(const Variable& field, const FamilyStarts& slots) const;
  /// The way back from `whole`.
  void take_home(Variable& field, const Buffer& all);
  /// Puts the state fields into the order of `starts`, from one in which the families started at `former`.
  void reorder(const Permutation& order, const FamilyStarts& former);
  /// Before the first search, which has to tell the families of new particles from their sets.
  void upload_families();

 private:
  std::optional<Permute> permute_;
  Buffer fluid_sets_, solid_sets_;
  /// What fields are sorted through, where the records are too small.
  Buffer staging_;
  /// Or what they change places with, in a small case.
  std::vector<Buffer> spares_;
  std::deque<Buffer> records_;
};

}  // namespace sphlume
